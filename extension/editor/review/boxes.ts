// Copies what is typed into a thread's boxes to the drafts. VS Code throws a box away with its thread or its window.
//
// There is no API for this. But each box is a document whose changes every extension is told of, and the name of a
// reply box ends in its thread's handle. Neither is promised. If they change, a reply is still kept from the moment
// that it is sent, and replies.test.js fails.
import * as vscode from 'vscode';
import type { Draft, Drafts } from '../../view/drafts';
import type { Item } from '../../core/results';
import { CONTROLLER, type Threads } from './threads';

const REPLY_BOX = new RegExp(`-${CONTROLLER}\\.(\\d+)\\.md`);
const EDIT_BOX = /^\/commentinput-\d+-\d+\.md$/;
const ECHO_COMMAND = 'review-reader.internal.echo';
/** Controllers are numbered as extensions make them, and ours is not told its number. */
const MOST_CONTROLLERS = 200;

interface Box { text: string; item?: Item; draft?: Draft; isClosed?: boolean }

export class Boxes implements vscode.Disposable {
  private readonly boxes = new Map<vscode.TextDocument, Box>();
  private readonly echoes = new Map<number, unknown[]>();
  private readonly disposables = [
    vscode.commands.registerCommand(ECHO_COMMAND, (handle: number, ...echo: unknown[]) => { this.echoes.set(handle, echo); }),
    vscode.workspace.onDidOpenTextDocument((document) => void this.notice(document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => void this.notice(document)),
    vscode.workspace.onDidCloseTextDocument((document) => { this.close(document); }),
  ];

  constructor(private readonly threads: Threads, private readonly drafts: Drafts, private readonly log: (line: string) => void) {}

  /** The text in an item's reply box is being sent. Gives its draft, which the box no longer holds. */
  release({ id }: Item, text: string): Draft | undefined {
    const box = [...this.boxes.values()].find(({ draft }) => draft?.box === 'reply' && draft.id === id && draft.text === text);
    const draft = box?.draft;
    if (box) box.draft = undefined;
    return draft;
  }

  dispose(): void {
    for (const disposable of this.disposables) disposable.dispose();
  }

  private async notice(document: vscode.TextDocument): Promise<void> {
    if (document.uri.scheme !== 'comment') return;
    const [, handle] = REPLY_BOX.exec(document.uri.path) ?? [];
    const text = document.getText();
    const known = this.boxes.get(document);
    if (!known && (!text || !handle && !EDIT_BOX.test(document.uri.path))) return;
    const box = Object.assign(known ?? {}, { text }) as Box;
    this.boxes.set(document, box);
    if (!known && handle) box.item = await this.itemWith(Number(handle));
    if (handle) this.keepReply(box);
    else if (!known) this.takeUp(box, 'edit', () => true);
    else if (box.draft?.box === 'edit') this.drafts.edit(box.draft, text);
  }

  private keepReply(box: Box): void {
    const { item, draft, text } = box;
    if (!item) return;
    if (!text.trim()) {
      if (draft) this.drafts.remove(draft);
      box.draft = undefined;
    } else if (draft) {
      this.drafts.change(draft, { text, typedAt: Date.now() });
    } else if (!this.takeUp(box, 'reply', ({ id, stage, box }) => id === item.id && stage === 'typed' && !box)) {
      box.draft = this.drafts.add(item, text, { box: box.isClosed ? undefined : 'reply' });
    }
  }

  /** When a person comes back to a file, VS Code puts their text into a new box. That box then holds the draft again. */
  private takeUp(box: Box, kind: Draft['box'], fits: (draft: Draft) => boolean): boolean {
    const candidates = this.drafts.all.filter((draft) => draft.text.replaceAll('\r', '') === box.text.replaceAll('\r', '') && draft.box !== 'reply' && fits(draft));
    const isHeld = (draft: Draft): boolean => [...this.boxes.values()].some((other) => other.draft === draft);
    const free = candidates.filter((draft) => !isHeld(draft)).sort((a, b) => b.typedAt - a.typedAt);
    box.draft = free.find((draft) => draft.box === kind) ?? free[0];
    if (box.draft && !box.isClosed) this.drafts.change(box.draft, { box: kind });
    return box.draft !== undefined;
  }

  private close(document: vscode.TextDocument): void {
    const box = this.boxes.get(document);
    if (!box) return;
    this.boxes.delete(document);
    box.isClosed = true;
    if (box.draft) this.drafts.change(box.draft, { box: undefined });
  }

  /** A command that the window runs is handed the thread in place of its handles, as the buttons on a thread are. */
  private async itemWith(handle: number): Promise<Item | undefined> {
    const guesses = Array.from({ length: MOST_CONTROLLERS }, (_, controller) => ({ $mid: 7, commentControlHandle: controller, commentThreadHandle: handle }));
    await vscode.commands.executeCommand('runCommands', { commands: [{ command: ECHO_COMMAND, args: [handle, ...guesses] }] }).then(undefined, () => undefined);
    const item = this.threads.itemOf(this.echoes.get(handle)?.find((echo) => !Object.hasOwn(echo as object, '$mid')));
    if (!item) this.log('The thread of a reply box was not found, so its text is kept only once it is sent.');
    return item;
  }
}
