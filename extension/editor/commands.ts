// The commands in the Command Palette.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { messageOf } from '../core/protocol';
import type { Comment, ReviewResult } from '../core/results';
import { CHORES } from '../toolbox/job';
import { TOOLS } from '../toolbox/tools';
import { notify, whileSaying } from './notify';
import { cancellable } from './tools';
import { BY_CLICK, type Window } from './window';

const CHANNEL = 'Review Reader';
const OUTPUT_MS = 3000;
const POLL_MS = 100;

const SCOPES = [
  { scope: 'all', label: 'Uncommitted changes', description: 'staged, unstaged and new files' },
  { scope: 'staged', label: 'Staged changes' },
  { scope: 'unstaged', label: 'Unstaged changes' },
  { scope: 'branch', label: 'Whole branch', description: 'everything since it left its base' },
];

function format(c: Comment): string {
  const indent = (text: string): string => text.replace(/^/gm, '    ');
  const lines = c.line === 0 ? '' : `:${c.line}${c.endLine > c.line ? `-${c.endLine}` : ''}`;
  const facts = [c.id, c.severity, c.anchor !== 'exact' && c.anchor, c.untrusted && 'untrusted'].filter(Boolean).join(', ');
  return [
    `${c.file || 'General'}${lines}  ${c.author} (${facts})`,
    indent(c.body),
    ...c.suggestion === undefined ? [] : [indent(c.suggestion === '' ? 'Suggestion: delete these lines.' : `Suggestion:\n${indent(c.suggestion)}`)],
    ...(c.replies ?? []).map((reply) => indent(`↳ ${reply.author}: ${reply.body}`)),
  ].join('\n');
}

/** An Output channel scrolls to its end, which is the debug log, when its text arrives. No event says that it has. */
async function revealStart(text: string): Promise<void> {
  const lineCount = text.split(/\r\n?|\n/).length;
  for (const deadline = Date.now() + OUTPUT_MS; Date.now() < deadline;) {
    await sleep(POLL_MS);
    const shown = vscode.window.visibleTextEditors.find(({ document }) =>
      document.uri.scheme === 'output' && document.uri.path.includes(CHANNEL) && document.lineCount === lineCount);
    if (!shown) continue;
    shown.selection = new vscode.Selection(0, 0, 0, 0);
    shown.revealRange(shown.selection, vscode.TextEditorRevealType.AtTop);
    return;
  }
}

function headingOf(count: number, hasFailed: boolean): string {
  if (!hasFailed) return `Open comments: ${count}`;
  return count === 0 ? 'The comments could not be read.' : `Open comments: ${count}, and perhaps more, as not all could be read.`;
}

/** Reports whether all could be read. */
async function showComments(window: Window, output: vscode.OutputChannel): Promise<boolean> {
  const { value, notes, failed } = await whileSaying('Reading review comments', () =>
    window.toolbox.run<Comment[]>(TOOLS.reviewComments, {}, { options: { ...BY_CLICK, unbounded: true } })
      .catch((error: unknown) => ({ value: [], notes: [messageOf(error)], failed: true })));
  const report = [[headingOf(value.length, failed), ...notes].join('\n'), ...value.map(format)];
  const text = `${[...report, ['Debug log', ...window.debugLog].join('\n')].join('\n\n')}\n`;
  output.replace(text);
  output.show(true);
  await revealStart(text);
  return !failed;
}

async function dumpComments(window: Window): Promise<void> {
  const { value: count, notes, failed } = await window.toolbox.run<number>(CHORES.dump, {}, { options: BY_CLICK });
  notify(failed, [...count > 0 ? [`Wrote ${count} ${count === 1 ? 'comment' : 'comments'} to .review-comments.json.`] : [], ...notes].join(' '));
}

async function requestReview(window: Window): Promise<void> {
  const choice = await vscode.window.showQuickPick(SCOPES, { title: 'Request Copilot Review', placeHolder: 'What should Copilot review?' });
  if (!choice) return;
  const { value } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: `Copilot is reviewing: ${choice.label.toLowerCase()}`, cancellable: true },
    (_progress, token) => cancellable(token, (signal) => window.toolbox.run<ReviewResult>(TOOLS.startReview, { scope: choice.scope }, { signal, options: BY_CLICK })),
  );
  if (value.status !== 'cancelled') notify(!value.success, [value.error, value.message].filter(Boolean).join(' '));
  if (value.commentsFound) await vscode.commands.executeCommand('workbench.action.focusCommentsPanel');
}

export function registerCommands(window: Window): vscode.Disposable[] {
  const output = vscode.window.createOutputChannel(CHANNEL);
  return [
    output,
    vscode.commands.registerCommand('review-reader.showComments', () => showComments(window, output)),
    vscode.commands.registerCommand('review-reader.dumpComments', () => dumpComments(window)),
    vscode.commands.registerCommand('review-reader.requestReview', () => requestReview(window)),
  ];
}
