// A document with a line for each item that has no place in a file, because the editor shows comments only on documents.
import * as vscode from 'vscode';
import type { Item } from './view';

const SCHEME = 'review-reader-pull';
const HEADER_LINES = 2;
const LINES_PER_ITEM = 2;

export class Overview implements vscode.TextDocumentContentProvider, vscode.Disposable {
  readonly uri = vscode.Uri.from({ scheme: SCHEME, path: '/Pull request' });

  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);
  private text = '';
  private lines = new Map<string, number>();

  provideTextDocumentContent(): string {
    return this.text;
  }

  /** Resolves when an open document has the new text, as its edit would move the threads that are put on it before. */
  async show(title: string, items: Item[]): Promise<boolean> {
    const text = [title, ...items.map(({ place, posts, summary }) => `${place}, ${posts[0]?.author ?? ''}: ${summary}`)].map((line) => line.replace(/\s+/g, ' ')).join('\n\n') + '\n';
    this.lines = new Map(items.map(({ id }, i) => [id, HEADER_LINES + i * LINES_PER_ITEM]));
    if (text === this.text) return false;
    this.text = text;
    const isOpen = vscode.workspace.textDocuments.some(({ uri }) => uri.scheme === SCHEME);
    const updated = isOpen && new Promise<void>((resolve) => {
      const done = (): void => { listener.dispose(); resolve(); };
      const listener = vscode.workspace.onDidChangeTextDocument(({ document }) => { if (document.uri.scheme === SCHEME) done(); });
      setTimeout(done, 1000);
    });
    this.changes.fire(this.uri);
    await updated;
    return true;
  }

  locationOf(item: Item): vscode.Location {
    const line = this.lines.get(item.id) ?? 0;
    return item.path
      ? new vscode.Location(vscode.Uri.file(item.path), new vscode.Range(item.line - 1, 0, item.endLine - 1, 0))
      : new vscode.Location(this.uri, new vscode.Range(line, 0, line, 0));
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }
}
