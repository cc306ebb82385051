// The little that we use of VS Code's built-in Git extension. Everything works without it.
import * as vscode from 'vscode';

export interface GitRepository {
  rootUri: vscode.Uri;
  state: { HEAD?: { name?: string }; onDidChange: vscode.Event<void> };
  status(): Promise<void>;
}

interface GitApi {
  git: { path: string };
  repositories: GitRepository[];
  onDidOpenRepository: vscode.Event<GitRepository>;
}

interface GitExtension { enabled: boolean; getAPI(version: 1): GitApi }

export function gitApi(): GitApi | undefined {
  const extension = vscode.extensions.getExtension<GitExtension>('vscode.git');
  return extension?.isActive && extension.exports.enabled ? extension.exports.getAPI(1) : undefined;
}

/** Calls listener when a repository is found, and whenever one is on another branch. */
export async function onBranchChange(listener: () => void, disposables: vscode.Disposable[]): Promise<void> {
  await vscode.extensions.getExtension('vscode.git')?.activate();
  const watch = ({ state }: GitRepository): void => {
    let branch = state.HEAD?.name;
    state.onDidChange(() => {
      if (branch !== state.HEAD?.name) listener();
      branch = state.HEAD?.name;
    }, undefined, disposables);
    listener();
  };
  gitApi()?.repositories.forEach(watch);
  gitApi()?.onDidOpenRepository(watch, undefined, disposables);
}
