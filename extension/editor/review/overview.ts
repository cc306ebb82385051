// A document with a line for each item that has no place in a text file, because the editor shows comments only on documents.
import * as vscode from 'vscode';
import type { Item } from '../../core/results';

const SCHEME = 'review-reader-pull';
const HEADER_LINES = 2;
const LINES_PER_ITEM = 2;
/** The editor cuts a range off where its line ends. */
export const LINE_END = 10_000;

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

  show(title: string, items: Item[]): void {
    const text = [title, ...items.map(({ place, posts, summary }) => `${place}, ${posts[0]?.author ?? ''}: ${summary}`)].map((line) => line.replace(/\s+/g, ' ')).join('\n\n') + '\n';
    this.lines = new Map(items.map(({ id }, i) => [id, HEADER_LINES + i * LINES_PER_ITEM]));
    if (text === this.text) return;
    this.text = text;
    this.changes.fire(this.uri);
  }

  /** An empty range marks no code. */
  locationOf({ id, path, line, endLine, hasLines }: Item): vscode.Location {
    const own = this.lines.get(id) ?? 0;
    return path
      ? new vscode.Location(vscode.Uri.file(path), new vscode.Range(line - 1, 0, endLine - 1, hasLines ? LINE_END : 0))
      : new vscode.Location(this.uri, new vscode.Range(own, 0, own, 0));
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }
}
