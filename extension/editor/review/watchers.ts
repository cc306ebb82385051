// Tells the loop of all that can make the view untrue.
import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../core/protocol';
import { commonDirOf, journalFolder } from '../../system/places';
import type { Loop } from '../../view/loop';
import { onGitChange } from '../git';
import type { Window } from '../window';

/** Files in a git directory or its journal. The first say which review is the window's, and the others change what it holds. */
const OF_CHECKOUT = ['HEAD', 'config'];
const OF_REVIEW = ['review-reader.json', 'marks.json', 'following.json'];

function watch(pattern: vscode.GlobPattern, listener: (uri: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  return vscode.Disposable.from(watcher, watcher.onDidChange(listener), watcher.onDidCreate(listener), watcher.onDidDelete(listener));
}

export class Watchers implements vscode.Disposable {
  private readonly disposables: vscode.Disposable[] = [];
  private readonly gitDirs = new Map<string, vscode.Disposable>();
  /** The files that have comments, and the folders above them, as only a folder is reported when it is renamed. */
  private commented = new Set<string>();
  private hadFocus = vscode.window.state.focused;
  private edited = new Set<string>();

  constructor(window: Window, private readonly loop: Loop) {
    const look = (): void => void loop.look();
    const fileChanged = (uri: vscode.Uri): boolean => {
      const isCommented = uri.scheme === 'file' && this.commented.has(uri.fsPath);
      if (isCommented) loop.placeSoon();
      return isCommented;
    };
    window.onChange(() => {
      loop.placeSoon(0);
      loop.refresher.soon();
    });
    this.disposables.push(
      watch('**', fileChanged),
      vscode.workspace.onDidChangeTextDocument(({ document: { uri } }) => { if (fileChanged(uri)) this.edited.add(uri.toString()); }),
      vscode.window.onDidChangeWindowState(({ focused }) => {
        // A person who comes back may have mended the login or the network meanwhile.
        if (focused && !this.hadFocus && loop.view.problem) loop.refresher.soon();
        else loop.refresher.plan();
        this.hadFocus = focused;
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(look),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (!event.affectsConfiguration('reviewReader')) return;
        look();
        loop.refresher.soon();
      }),
    );
    onGitChange((change) => {
      if (change === 'upstream') return loop.refresher.soon();
      look();
      loop.placeSoon();
    }, this.disposables).catch((error: unknown) => { window.log(`Pushes are not watched: ${messageOf(error)}`); });
  }

  watchFiles(files: string[]): void {
    this.commented = new Set();
    for (const file of new Set(files)) {
      for (let at = vscode.Uri.file(file).fsPath; !this.commented.has(at); at = path.dirname(at)) this.commented.add(at);
    }
  }

  /** Gives the URIs of the documents that have changed since it was last called. */
  takeEdited(): string[] {
    const edited = [...this.edited];
    this.edited = new Set();
    return edited;
  }

  /** VS Code's Git extension looks only while the window has focus, and an agent often works in another. */
  watchRepositories(gitDirs: string[]): void {
    const commonDirs = gitDirs.map(commonDirOf);
    for (const dir of [...gitDirs, ...commonDirs, ...commonDirs.map(journalFolder)]) {
      if (this.gitDirs.has(dir)) continue;
      this.gitDirs.set(dir, watch(new vscode.RelativePattern(vscode.Uri.file(dir), '*'), ({ fsPath }) => {
        if (OF_CHECKOUT.includes(path.basename(fsPath))) void this.loop.look();
        if (OF_REVIEW.includes(path.basename(fsPath)) || fsPath === journalFolder(path.dirname(fsPath))) this.loop.placeSoon();
      }));
    }
  }

  dispose(): void {
    for (const disposable of [...this.disposables, ...this.gitDirs.values()]) disposable.dispose();
  }
}
