// The replies that a person has typed and that are not posted. Each is a file, so that it outlasts the window, and
// two windows never write over each other's, as they could in a Memento, which is written lazily and as a whole.
// docs/reference.md has the format.
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../core/protocol';
import { Queue } from '../core/waiting';
import { errorCode } from '../system/bytes';
import { replaceFile } from '../system/replace';
import type { Item } from '../core/results';

const FORMAT_VERSION = 1;

/** `unsure` is what `posting` becomes if GitHub's answer does not tell, or the window closes first. */
export type Stage = 'typed' | 'posting' | 'failed' | 'unsure';

interface Stored {
  /** The pull request's link, and the id of the comment that is answered. */
  pull: string;
  id: string;
  /** The key of the checkout in which it was typed, by which it is found while GitHub cannot be read. */
  checkout: string;
  text: string;
  resolves: boolean;
  stage: Stage;
  typedAt: number;
  /** The statements of the thread that its writer has seen. */
  seen?: string[];
  /** The time of the thread's last post when it was first sent. The same text from then on is this reply. */
  after?: string;
}

export interface Draft extends Stored {
  readonly key: string;
  /** Set while a box on screen holds the text: the thread's own, or the one in which a draft is edited. */
  box?: 'reply' | 'edit';
  /** Since Edit was pressed: the text that Cancel brings back, and whether the box has been emptied. */
  edit?: { before: string; isEmptied?: boolean };
}

export class Drafts {
  checkout = '';

  private readonly drafts = new Map<string, Draft>();
  private readonly writes = new Queue(1);
  private readonly unwritten = new Set<string>();

  constructor(private readonly folder: string, private readonly onChange: () => void, private readonly onProblem: (message: string) => void) {}

  get all(): Draft[] {
    return [...this.drafts.values()];
  }

  get(key: string): Draft | undefined {
    return this.drafts.get(key);
  }

  /** A file that cannot be read is named, and left as it is. */
  async load(): Promise<void> {
    const names = await readdir(this.folder).catch((error: unknown) => {
      if (errorCode(error) !== 'ENOENT') this.onProblem(`Unsent replies could not be read (${messageOf(error)}).`);
      return [];
    });
    const loaded: Draft[] = [];
    for (const key of names.filter((name) => name.endsWith('.json')).map((name) => path.basename(name, '.json'))) {
      try {
        loaded.push({ ...parse(await readFile(this.fileOf(key), 'utf8')), key });
      } catch (error) {
        this.onProblem(`The unsent reply in ${this.fileOf(key)} could not be read (${messageOf(error)}). Copy its text from there, and delete the file.`);
      }
    }
    for (const draft of loaded.sort((a, b) => a.typedAt - b.typedAt)) {
      if (!this.drafts.has(draft.key)) this.drafts.set(draft.key, draft.stage === 'posting' ? { ...draft, stage: 'unsure' } : draft);
    }
    this.onChange();
  }

  add({ pull = '', id }: Pick<Item, 'pull' | 'id'>, text: string, more: Partial<Draft> = {}): Draft {
    const draft: Draft = { key: randomUUID(), pull, id, checkout: this.checkout, text, resolves: false, stage: 'typed', typedAt: Date.now(), ...more };
    this.drafts.set(draft.key, draft);
    this.keep(draft.key);
    return draft;
  }

  change(draft: Draft, changes: Partial<Draft>): void {
    Object.assign(draft, changes);
    this.keep(draft.key);
  }

  /** Takes what the Edit box holds. Emptying that deletes nothing, as only Discard does. */
  edit(draft: Draft, typed: string): void {
    const edit = { before: draft.edit?.before ?? draft.text, isEmptied: !typed.trim() };
    this.change(draft, { text: edit.isEmptied ? edit.before : typed, edit, typedAt: Date.now() });
  }

  remove({ key }: Draft): void {
    this.drafts.delete(key);
    this.keep(key);
  }

  /** Resolves when the disk has every change so far. */
  flush(): Promise<void> {
    return this.writes.run(() => Promise.resolve());
  }

  /** Keystrokes that come while a write waits share it. */
  private keep(key: string): void {
    this.onChange();
    if (this.unwritten.has(key)) return;
    this.unwritten.add(key);
    this.writes.run(async () => {
      this.unwritten.delete(key);
      const draft = this.drafts.get(key);
      if (!draft) return rm(this.fileOf(key), { force: true });
      await mkdir(this.folder, { recursive: true });
      await replaceFile(this.fileOf(key), JSON.stringify({ version: FORMAT_VERSION, ...draft, key: undefined, box: undefined, edit: undefined }, undefined, 2));
    }).catch((error: unknown) => { this.onProblem(`An unsent reply could not be saved in ${this.folder} (${errorCode(error) ?? messageOf(error)}), so it lasts only as long as this window.`); });
  }

  private fileOf(key: string): string {
    return path.join(this.folder, `${key}.json`);
  }
}

function parse(json: string): Stored {
  const { version, ...stored } = JSON.parse(json) as Stored & { version: unknown };
  if (version !== FORMAT_VERSION) throw new Error('its format is not known to this version');
  if (![stored.pull, stored.id, stored.text].every((field) => typeof field === 'string')) throw new Error('a field is missing');
  return stored;
}

const STAGES: Record<Stage, string> = { typed: 'not sent', posting: 'posting…', failed: 'not posted', unsure: 'may not be posted' };

export function labelOf({ stage, resolves }: Draft): string {
  return resolves ? `${STAGES[stage]} · resolves too` : STAGES[stage];
}
