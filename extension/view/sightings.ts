// What a person has seen of each comment. A row shows only a comment's first words, so a reply that a refresh has fetched
// is not seen until its thread is opened.
import type { Item } from '../core/results';

/** The statements of each comment's posts, by its id, with the oldest entry first. */
export type Seen = [id: string, statements: string[]][];

const MOST_KEPT = 5000;

export function statementsOf({ posts }: Item): string[] {
  return posts.flatMap(({ statement }) => statement ?? []);
}

export class Sightings {
  private readonly seen: Map<string, string[]>;

  constructor(stored: Seen, private readonly store: (seen: Seen) => void) {
    this.seen = new Map(stored);
  }

  /** A comment that appears for the first time has a new row, and so nothing to mark. */
  notice(items: Item[]): void {
    this.see(items.filter(({ id, actions }) => actions.includes('reply') && !this.seen.has(id)));
  }

  see(items: Item[]): void {
    for (const item of items) {
      this.seen.delete(item.id);
      this.seen.set(item.id, statementsOf(item));
    }
    if (items.length > 0) this.store([...this.seen].slice(-MOST_KEPT));
  }

  /** The index of the first post that is new, or -1. An unsent reply knows what was seen when it was written, in any window. */
  firstNew({ id, posts }: Item, drafts: { seen?: string[] }[] = []): number {
    const lists = [this.seen.get(id), ...drafts.map(({ seen }) => seen)];
    return posts.findIndex(({ statement }) => statement && lists.some((seen) => seen && !seen.includes(statement)));
  }
}
