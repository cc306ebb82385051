// Copilot Chat as VS Code shows it: its exports and its review commands.
import path from 'node:path';
import * as vscode from 'vscode';
import { isObject, ownValue } from '../copilot/describe';
import type { Copilot, ReviewService } from '../copilot/service';
import { copyThreads, type Entry, field, listAt, stringAt } from '../copilot/threads';
import { Failure, type Handlers, type ReviewEnd, type ReviewFile } from '../core/protocol';
import { untilAborted } from '../core/waiting';
import { openCurrent } from './documents';
import { gitApi } from './git';
import { isInWorkspace, urisForCopilot } from './review-uris';
import type { Texts } from './texts';

const COPILOT = 'github.copilot-chat';
const RUN_REVIEW = 'github.copilot.chat.codeReview.run';

export interface Reviewing {
  texts: Texts;
  /** The window's folders and repositories. */
  checkouts: () => string[];
  onSent: () => void;
}

function activeExports(id: string): unknown {
  const extension = vscode.extensions.getExtension<unknown>(id);
  return extension?.isActive ? extension.exports : undefined;
}

function apiOf(exports: unknown): unknown {
  try {
    return (exports as { getAPI(version: number): unknown }).getAPI(1);
  } catch {
    return undefined; // the other roots remain
  }
}

export function findCopilot(): Copilot | undefined {
  const extension = vscode.extensions.getExtension<unknown>(COPILOT);
  if (!extension?.isActive) return undefined;
  const folder = (extension.extensionPath + path.sep).toLowerCase();
  return {
    version: stringAt(extension.packageJSON, 'version') ?? '',
    roots: () => ({
      'getAPI(1)': apiOf(extension.exports),
      exports: extension.exports,
      'require.cache': Object.entries(require.cache)
        .flatMap(([file, loaded]) => file.toLowerCase().startsWith(folder) && isObject(loaded) ? [ownValue(loaded, 'exports')] : []),
      pullRequestsExtension: activeExports('github.vscode-pull-request-github'),
    }),
  };
}

export function discardHandler(service: ReviewService): Handlers['discard'] {
  return async ({ handle }) => {
    const thread = service.threadOf(handle);
    if (thread !== undefined) await vscode.commands.executeCommand('github.copilot.chat.review.discard', thread);
    if (service.threadOf(handle) !== undefined) throw new Error('Copilot kept the comment; discard it in the Comments panel');
    return true as const;
  };
}

async function requireCommand(command: string): Promise<void> {
  const extension = vscode.extensions.getExtension(COPILOT);
  if (!extension) throw new Failure('missing', 'Copilot Chat is not installed');
  await extension.activate();
  if (!(await vscode.commands.getCommands(true)).includes(command)) throw new Failure('unsupported', `there is no command ${command}`);
}

/** The file's own document, if it holds the text to review. */
async function documentOf(file: ReviewFile): Promise<vscode.TextDocument | undefined> {
  // The core cannot read another encoding's letters, but the editor may.
  const comparable = (text: string): string => text.replace(file.lossy ? /[^\n -~]/g : /\r/g, '');
  const wanted = comparable(file.text);
  const isCurrent = (text: string): boolean => comparable(text) === wanted;
  const document = file.onDisk ? await openCurrent(file.path, isCurrent).catch(() => undefined) : undefined;
  return document && (document.isDirty || isCurrent(document.getText())) ? document : undefined;
}

async function endOf(result: unknown, entryOf: (comment: unknown) => Entry): Promise<ReviewEnd> {
  const comments = listAt(result, 'comments');
  if (stringAt(result, 'type') === 'success' && !comments) throw new Error('its result has a shape that is not known; update Review Reader');
  return { type: stringAt(result, 'type'), reason: stringAt(result, 'reason'), dump: await copyThreads((comments ?? []).map(entryOf)) };
}

async function review(files: ReviewFile[], { texts, checkouts, onSent }: Reviewing): Promise<ReviewEnd> {
  await requireCommand(RUN_REVIEW);
  const offered: vscode.Uri[] = [];
  const offer = (uri: vscode.Uri, text: string): vscode.Uri => {
    const offering = texts.offer(uri, text);
    offered.push(offering);
    return offering;
  };
  try {
    const opened = await Promise.all(files.map(async (file) => {
      const uri = vscode.Uri.file(file.path);
      // VS Code watches no file outside the workspace, so such a document would lag. It is needed only for its encoding.
      const document = isInWorkspace(uri) || file.lossy ? await documentOf(file) : undefined;
      const text = document?.getText() ?? file.text;
      const source = document && isInWorkspace(uri) ? uri : offer(uri, text);
      return { file, uri, text, source, baseUri: file.base === undefined ? undefined : offer(uri, file.base) };
    }));
    const uris = urisForCopilot(opened, checkouts());
    onSent();
    const result = await vscode.commands.executeCommand(RUN_REVIEW, { files: opened.map(({ baseUri }, i) => ({ currentUri: uris[i], baseUri })) });
    return await endOf(result, (comment) => {
      const file = opened.find(({ uri }) => uri.path === field(comment, 'uri', 'path'));
      return { comment, uri: file?.uri, text: file?.text };
    });
  } finally {
    for (const uri of offered) texts.withdraw(uri);
  }
}

async function reviewInPanel(command: string, files: ReviewFile[]): Promise<ReviewEnd> {
  await requireCommand(command);
  // These commands take their files from the Git extension, whose list lags too.
  await Promise.all([...files.map(documentOf), ...gitApi()?.repositories.map((repository) => repository.status()) ?? []]);
  return endOf(await vscode.commands.executeCommand(command), (comment) => ({ comment }));
}

/** Handlers for one operation. Copilot's commands cannot be cancelled, so at the deadline they are left to themselves. */
export function reviewHandlers(reviewing: Reviewing, timeoutSeconds: number): Handlers {
  let firstDeadline: AbortSignal | undefined;
  const inTime = (work: () => Promise<ReviewEnd>, signal: AbortSignal): Promise<ReviewEnd> => {
    const deadline = firstDeadline ??= AbortSignal.timeout(timeoutSeconds * 1000);
    return untilAborted(deadline.aborted ? Promise.reject(deadline.reason as Error) : untilAborted(work(), deadline), signal).catch((error: unknown) => {
      throw error === deadline.reason ? new Failure('timeout', `no result in ${timeoutSeconds} seconds`) : error;
    });
  };
  return {
    review: ({ files }, signal) => inTime(() => review(files, reviewing), signal),
    panelReview: ({ command, files }, signal) => inTime(() => {
      reviewing.onSent();
      return reviewInPanel(command, files ?? []);
    }, signal),
  };
}
