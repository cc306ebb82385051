// The rows of a tree in the side bar. All of it is plain text.
import type { Row } from '../core/results';

/**
 * A row with children has none that has children itself. VS Code asks for the rows of a level in one batch, and mixes up
 * the answers if it asks about a deeper level meanwhile.
 */
export interface TreeRow extends Partial<Row> {
  /** Stays the same from one view to the next, so that what a person has folded stays so. */
  id: string;
  label: string;
  tooltip?: string;
  /** The names of the buttons that apply. */
  actions?: string[];
  /** The name of the command that a click runs. */
  click?: string;
  children?: TreeRow[];
  startsFolded?: boolean;
  /** What the row stands for. */
  itemId?: string;
  draftKey?: string;
  link?: string;
  /** The fingerprint of the waiver that it shows. */
  shown?: string;
}

export function heading(label: string, children: TreeRow[]): TreeRow[] {
  return children.length > 0 ? [{ id: label, label, detail: String(children.length), children }] : [];
}

/**
 * Brings the rows of `shown` up to date in place, and returns those that have changed. VS Code forgets all that is below
 * a row which it is told of, and a click there is lost until it has asked again.
 */
export function update(shown: TreeRow, now: TreeRow): TreeRow[] {
  const face = (row: TreeRow): string => JSON.stringify({ ...row, children: row.children?.map(({ id }) => id) });
  if (face(shown) === face(now)) return (shown.children ?? []).flatMap((child, i) => update(child, now.children?.[i] ?? child));
  for (const key of Object.keys(shown)) Reflect.deleteProperty(shown, key);
  return [Object.assign(shown, now)];
}

export function groupBy<T>(all: T[], keyOf: (one: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const one of all) {
    const group = groups.get(keyOf(one)) ?? [];
    groups.set(keyOf(one), group);
    group.push(one);
  }
  return groups;
}
