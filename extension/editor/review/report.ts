// The report as a document. It is plain text, so nothing that a stranger wrote can load or run.
import * as vscode from 'vscode';
import { printable } from '../../cli/printable';
import { reportText } from '../../cli/text/report';
import { Screen } from '../../cli/text/screen';
import { messageOf } from '../../core/protocol';
import type { Report } from '../../core/results';
import type { Toolbox } from '../../toolbox/toolbox';
import { TOOLS } from '../../toolbox/tools';
import { clockTime } from '../../view/clock';
import { notify, whileSaying } from '../notify';
import { byClick } from './writes';

const SCHEME = 'review-reader-report';
const COLUMNS = 80;

export class Reports implements vscode.TextDocumentContentProvider, vscode.DocumentLinkProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly reports = new Map<string, { text: string; report: Report }>();
  private readonly disposables = [
    this.changes, vscode.workspace.registerTextDocumentContentProvider(SCHEME, this), vscode.languages.registerDocumentLinkProvider({ scheme: SCHEME }, this),
  ];

  /** `isListed` tells the comments and waivers that the side bar can open. */
  constructor(private readonly toolbox: Toolbox, private readonly isListed: (id: string) => boolean) {}

  /** Without a link, it is the report of the branch's pull request. `mine` makes it a reviewer's. */
  async show(link?: string, mine = false): Promise<void> {
    try {
      const { value: report, notes } = await whileSaying('Reading the report', () =>
        this.toolbox.run<Report>(TOOLS.reviewReport, { pr: link, mine }, byClick({ unbounded: true })));
      const screen = new Screen(COLUMNS);
      const remarks = [...notes, `This was read at ${clockTime(Date.now())}.`].flatMap((note) => ['', ...screen.wrap(printable(note))]);
      const withoutDiff = { ...report, sinceReview: undefined }; // the editor has a better one
      const name = report.pr ? `Report of #${report.pr.number}` : 'Report';
      const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: report.pr?.link });
      this.reports.set(uri.toString(), { text: `${[...reportText(withoutDiff, screen), ...remarks].join('\n')}\n`, report });
      this.changes.fire(uri);
      await vscode.window.showTextDocument(uri, { preview: false }); // or a click on one of its links would replace it
    } catch (error) {
      notify(true, messageOf(error));
    }
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.reports.get(uri.toString())?.text ?? 'This report is from before the window was reloaded. Run "Review Reader: Show the Report" again.\n';
  }

  /** Each place leads to its comment and its diff. */
  provideDocumentLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
    const text = document.getText();
    let done = 0;
    return (this.reports.get(document.uri.toString())?.report.digest?.sections ?? []).flatMap(({ lines }) => lines).flatMap(({ id, place }) => {
      const start = place ? text.indexOf(`• ${printable(place)}`, done) : -1;
      if (!place || start < 0) return [];
      done = start + `• ${printable(place)}`.length;
      if (!id || !this.isListed(id)) return [];
      const target = vscode.Uri.from({ scheme: 'command', path: 'review-reader.showChanges', query: JSON.stringify([{ itemId: id }]) });
      return { range: new vscode.Range(document.positionAt(start + '• '.length), document.positionAt(done)), target, tooltip: 'Show what has changed' };
    });
  }

  dispose(): void {
    for (const disposable of this.disposables) disposable.dispose();
  }
}
