// Serves the texts that are in no file: a review's base, the staged form of a file, and a file with a suggestion applied.
import * as vscode from 'vscode';

export const TEXT_SCHEME = 'review-reader';

function readOnly(): never {
  throw vscode.FileSystemError.NoPermissions();
}

export class Texts implements vscode.FileSystemProvider {
  readonly onDidChangeFile = new vscode.EventEmitter<vscode.FileChangeEvent[]>().event;
  readonly createDirectory = readOnly;
  readonly writeFile = readOnly;
  readonly delete = readOnly;
  readonly rename = readOnly;

  private readonly contents = new Map<string, Uint8Array>();
  private count = 0;

  /** The URI keeps the file's path, from which Copilot takes the language. */
  offer(file: vscode.Uri, text: string): vscode.Uri {
    const query = String(++this.count);
    this.contents.set(query, Buffer.from(text));
    return file.with({ scheme: TEXT_SCHEME, query });
  }

  withdraw(uri: vscode.Uri): void {
    if (uri.scheme === TEXT_SCHEME) this.contents.delete(uri.query);
  }

  readFile(uri: vscode.Uri): Uint8Array {
    const content = this.contents.get(uri.query);
    if (!content) throw vscode.FileSystemError.FileNotFound(uri);
    return content;
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    return { type: vscode.FileType.File, ctime: 0, mtime: 0, size: this.readFile(uri).length };
  }

  readDirectory(): [] {
    return [];
  }

  watch(): vscode.Disposable {
    return new vscode.Disposable(() => undefined);
  }
}
