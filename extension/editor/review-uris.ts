// The URIs by which Copilot is given the files to review.
//
// Copilot takes three things from one URI: the text, the path that it sends to its service, and the path to which it
// applies .copilotignore and an organisation's content exclusions. For any URI but that of a file in the workspace, it
// sends the absolute path. A URI with a relative path would cure that, but no exclusion would match it.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { ReviewFile } from '../core/protocol';
import { worktreeAround } from '../system/places';

/** `source` is the document with the text to review: the file itself, or a text that we serve. */
interface Opened { file: ReviewFile; uri: vscode.Uri; source: vscode.Uri }

export function isInWorkspace(uri: vscode.Uri): boolean {
  return vscode.workspace.getWorkspaceFolder(uri) !== undefined;
}

/** Each opens as its source, and is for all else the file's own URI in the window's checkout. */
export function urisForCopilot(files: Opened[], checkouts: string[]): vscode.Uri[] {
  const places = files.map((opened) => ({ source: opened.source, name: opened.file.name, uri: placeInWindow(opened, checkouts) }));
  // Copilot finds a comment's file by the path that it sent, so no two may be the same.
  const taken = new Set(places.filter(({ uri }) => isInWorkspace(uri)).map(({ uri }) => vscode.workspace.asRelativePath(uri)));
  return places.map(({ uri, source, name }) => {
    if (source.scheme === 'file') return source;
    // VS Code opens a document by these two methods alone.
    const standIn = Object.assign(vscode.Uri.file(uri.fsPath), { toString: () => source.toString(), toJSON: (): unknown => source.toJSON() });
    if (isInWorkspace(uri)) return standIn;
    while (taken.has(name)) name = `./${name}`;
    taken.add(name);
    // Outside the workspace, Copilot reads this once for the path to send, and after that for the exclusions.
    const first = [name];
    return Object.defineProperty(standIn, 'fsPath', { get: () => first.pop() ?? uri.fsPath });
  });
}

/** Where the window has a file that may be in another worktree. */
function placeInWindow({ file, uri }: Opened, checkouts: string[]): vscode.Uri {
  const repository = worktreeAround(file.root)?.commonDir;
  const places = checkouts.flatMap((folder) => {
    const own = worktreeAround(folder);
    if (!own || own.commonDir !== repository) return [];
    // By way of the folder, as the window may have opened it through a link.
    return vscode.Uri.file(path.join(folder, path.relative(realpathSync.native(folder), path.join(own.root, file.name))));
  });
  return [uri, ...places].find(isInWorkspace) ?? uri;
}
