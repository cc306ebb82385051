// Serves the texts that are in no file: a review's base, the staged form of a file, and the sides of a diff.
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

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

  constructor(private readonly scheme: string) {}

  register(): vscode.Disposable {
    return vscode.workspace.registerFileSystemProvider(this.scheme, this, { isCaseSensitive: true, isReadonly: true });
  }

  /** The URI keeps the file's path, from which Copilot takes the language. */
  offer(file: vscode.Uri, text: string): vscode.Uri {
    const query = randomUUID(); // a tab from before a reload must not show another text
    this.contents.set(query, Buffer.from(text));
    return file.with({ scheme: this.scheme, query });
  }

  withdraw(uri: vscode.Uri): void {
    if (uri.scheme === this.scheme) this.contents.delete(uri.query);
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
