// Tells the loop of all that can make the view untrue.
import { unwatchFile, watchFile } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../core/protocol';
import type { Checkout } from '../../core/results';
import { commonDirOf, journalFolder } from '../../system/places';
import { isWriteOfOther } from '../../system/write-lock';
import type { Loop } from '../../view/loop';
import { onGitChange } from '../git';
import type { Window } from '../window';

/** Files in a git directory or its journal. The first say which review is the window's, and the others change what it holds. */
const OF_CHECKOUT = ['HEAD', 'config'];
const OF_REVIEW = /^(review-reader|marks|following|inherited|pull-.*)\.json$/;
const POLL_MS = 1000;

function watch(pattern: vscode.GlobPattern, listener: (uri: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  return vscode.Disposable.from(watcher, watcher.onDidChange(listener), watcher.onDidCreate(listener), watcher.onDidDelete(listener));
}

/** For a file whose folders may not exist yet, or be removed by git and made anew. */
function poll(file: string, listener: () => void): vscode.Disposable {
  const compare = (now: { mtimeMs: number }, before: { mtimeMs: number }): void => { if (now.mtimeMs !== before.mtimeMs) listener(); };
  watchFile(file, { interval: POLL_MS, persistent: false }, compare);
  return new vscode.Disposable(() => { unwatchFile(file, compare); });
}

export class Watchers implements vscode.Disposable {
  private readonly disposables: vscode.Disposable[] = [];
  private readonly gitDirs = new Map<string, vscode.Disposable>();
  private refs: vscode.Disposable[] = [];
  /** The files that have comments, and the folders above them, as only a folder is reported when it is renamed. */
  private commented = new Set<string>();
  private hadFocus = vscode.window.state.focused;
  private edited = new Set<string>();

  constructor(window: Window, private readonly loop: Loop, private readonly onWrite: () => void) {
    const look = (): void => void loop.look();
    const fileChanged = (uri: vscode.Uri): boolean => {
      const isCommented = uri.scheme === 'file' && this.commented.has(uri.fsPath);
      if (isCommented) loop.placeSoon();
      return isCommented;
    };
    window.onChange(() => {
      loop.placeSoon(0);
      this.afterWrite();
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
    onGitChange(() => {
      look();
      loop.placeSoon();
    }, this.disposables).catch((error: unknown) => { window.log(`Nested repositories are not watched: ${messageOf(error)}`); });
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
  watchRepositories({ gitDirs, pushedRefs }: Checkout): void {
    const commonDirs = gitDirs.map(commonDirOf);
    for (const disposable of this.refs) disposable.dispose();
    this.refs = gitDirs.flatMap((gitDir, i) => [
      poll(path.join(gitDir, 'logs', 'HEAD'), () => { this.afterCommit(); }),
      // A reftable has all refs in one place.
      ...[...pushedRefs[i] ?? [], 'reftable/tables.list'].map((ref) => poll(path.join(commonDirOf(gitDir), ref), () => { this.afterWrite(); })),
    ]);
    for (const dir of [...gitDirs, ...commonDirs, ...commonDirs.map(journalFolder)]) {
      if (this.gitDirs.has(dir)) continue;
      this.gitDirs.set(dir, watch(new vscode.RelativePattern(vscode.Uri.file(dir), '*'), ({ fsPath }) => {
        if (OF_CHECKOUT.includes(path.basename(fsPath))) void this.loop.look();
        if (OF_REVIEW.test(path.basename(fsPath)) || fsPath === journalFolder(path.dirname(fsPath))) this.loop.placeSoon();
        if (isWriteOfOther(fsPath)) this.afterWrite();
      }));
    }
  }

  dispose(): void {
    for (const disposable of [...this.disposables, ...this.gitDirs.values(), ...this.refs]) disposable.dispose();
  }

  private afterCommit(): void {
    this.loop.keepUp();
    this.loop.placeSoon();
  }

  /** A push is a write too. */
  private afterWrite(): void {
    this.loop.keepUp();
    this.loop.refresher.soon();
    this.onWrite();
  }
}
