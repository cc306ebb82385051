// The little that we use of VS Code's built-in Git extension. Everything works without it.
import * as vscode from 'vscode';

export interface GitRepository {
  rootUri: vscode.Uri;
  state: { HEAD?: { name?: string; commit?: string }; onDidChange: vscode.Event<void> };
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

/** Calls the listener for another branch or commit, and for a repository that has come or gone. */
export async function onGitChange(listener: () => void, disposables: vscode.Disposable[]): Promise<void> {
  await vscode.extensions.getExtension('vscode.git')?.activate();
  const watch = ({ state }: GitRepository): void => {
    let before = state.HEAD;
    state.onDidChange(() => {
      const [then, now] = [before, before = state.HEAD];
      if (then?.name !== now?.name || then?.commit !== now?.commit) listener();
    }, undefined, disposables);
    listener();
  };
  gitApi()?.repositories.forEach(watch);
  gitApi()?.onDidOpenRepository(watch, undefined, disposables);
  gitApi()?.onDidCloseRepository(listener, undefined, disposables);
}
