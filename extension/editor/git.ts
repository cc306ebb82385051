// The little that we use of VS Code's built-in Git extension. Everything works without it.
import * as vscode from 'vscode';

export interface GitRepository {
  rootUri: vscode.Uri;
  state: { HEAD?: { name?: string; commit?: string; ahead?: number; behind?: number; upstream?: { name: string; commit?: string } }; onDidChange: vscode.Event<void> };
  status(): Promise<void>;
}

interface GitApi {
  git: { path: string };
  repositories: GitRepository[];
  onDidOpenRepository: vscode.Event<GitRepository>;
  onDidCloseRepository: vscode.Event<GitRepository>;
}

interface GitExtension { enabled: boolean; getAPI(version: 1): GitApi }

export function gitApi(): GitApi | undefined {
  const extension = vscode.extensions.getExtension<GitExtension>('vscode.git');
  return extension?.isActive && extension.exports.enabled ? extension.exports.getAPI(1) : undefined;
}

/** `upstream` is a push or a fetch. `head` is another branch or commit, or a repository that has come or gone. */
export type GitChange = 'head' | 'upstream';

export async function onGitChange(listener: (change: GitChange) => void, disposables: vscode.Disposable[]): Promise<void> {
  await vscode.extensions.getExtension('vscode.git')?.activate();
  const watch = ({ state }: GitRepository): void => {
    let before = state.HEAD;
    state.onDidChange(() => {
      const [then, now] = [before, before = state.HEAD];
      const hasUpstreamMoved = then?.upstream?.name !== now?.upstream?.name || then?.upstream?.commit !== now?.upstream?.commit
        || then?.commit === now?.commit && then?.ahead !== now?.ahead;
      if (then?.name !== now?.name || then?.commit !== now?.commit) listener('head');
      if (then?.name === now?.name && (hasUpstreamMoved || Boolean(then?.ahead) && now?.ahead === 0)) listener('upstream');
    }, undefined, disposables);
    listener('head');
  };
  gitApi()?.repositories.forEach(watch);
  gitApi()?.onDidOpenRepository(watch, undefined, disposables);
  gitApi()?.onDidCloseRepository(() => { listener('head'); }, undefined, disposables);
}
