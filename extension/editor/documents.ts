// Open documents: their unsaved text, waiting for them to catch up with the disk, and editing them.
import { readFile, realpath } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { EditResult, FileEdit } from '../core/protocol';
import { utf16Encoding } from '../system/bytes';

const WATCHER_MS = 1500;
const RELOAD_MS = 3000;
const POLL_MS = 20;

export async function unsavedText(realPath: string): Promise<string | undefined> {
  for (const document of vscode.workspace.textDocuments) {
    if (document.isDirty && document.uri.scheme === 'file' && await realpath(document.uri.fsPath).catch(() => '') === realPath) {
      return document.getText();
    }
  }
  return undefined;
}

/** An open document lags a write on disk. Resolves once it is current or has unsaved changes, or when the wait is over. */
export async function openCurrent(path: string, isCurrent: (text: string) => boolean): Promise<vscode.TextDocument> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(path));
  const catchesUp = async (withinMs: number): Promise<boolean> => {
    for (const deadline = Date.now() + withinMs; !document.isDirty && !isCurrent(document.getText()); await sleep(POLL_MS)) {
      if (Date.now() > deadline) return false;
    }
    return true;
  };
  if (!await catchesUp(WATCHER_MS)) {
    // VS Code watches no file outside the workspace or in an excluded folder, but reloads one that is shown.
    await vscode.window.showTextDocument(document, { preview: true, preserveFocus: true });
    await catchesUp(RELOAD_MS);
  }
  return document;
}

async function diskHolds({ path, text }: FileEdit): Promise<boolean> {
  const bytes = await readFile(path);
  return new TextDecoder(utf16Encoding(bytes) ?? 'utf-8').decode(bytes) === text;
}

async function openForEdit(file: FileEdit): Promise<vscode.TextDocument | undefined> {
  try {
    return await openCurrent(file.path, (text) => text === file.text);
  } catch {
    return undefined; // gone since it was planned
  }
}

/** Makes one undoable edit of the files that still hold the text that was planned on, and saves those that were clean. */
export async function applyEdits({ files }: { files: FileEdit[] }, signal: AbortSignal): Promise<EditResult[]> {
  const opened = await Promise.all(files.map(async (file) => ({ file, document: await openForEdit(file) })));
  const onDisk = await Promise.all(files.map((file) => diskHolds(file).catch(() => false)));
  signal.throwIfAborted();

  // Nothing is awaited from here to applyEdit, which VS Code refuses if a document has moved on.
  const edit = new vscode.WorkspaceEdit();
  const checked = opened.map(({ file, document }, i) => {
    if (document?.getText() !== file.text || !document.isDirty && !onDisk[i]) return undefined;
    for (const { range: { start, end }, newText } of file.edits) {
      edit.replace(document.uri, new vscode.Range(start.line, start.character, end.line, end.character), newText);
    }
    return { document, wasDirty: document.isDirty };
  });
  const isApplied = edit.size > 0 && await vscode.workspace.applyEdit(edit);

  return Promise.all(checked.map(async (target): Promise<EditResult> => {
    if (!target || !isApplied) return 'changed';
    if (target.wasDirty) return 'wasDirty';
    const isSaved = await target.document.save().then(undefined, () => false);
    return isSaved || !target.document.isDirty ? 'saved' : 'notSaved';
  }));
}
