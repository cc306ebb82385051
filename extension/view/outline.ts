// Arranges a view as the rows of a tree. All of it is plain text.
import { type Draft, labelOf } from './drafts';
import type { FollowingRow, Item, Row, View } from '../core/results';

export interface TreeRow extends Partial<Row> {
  /** Stays the same from one view to the next, so that what a person has folded stays so. */
  id: string;
  label: string;
  tooltip?: string;
  /** The names of the buttons that apply. */
  actions?: string[];
  children?: TreeRow[];
  startsFolded?: boolean;
  /** What the row stands for. */
  itemId?: string;
  draftKey?: string;
  link?: string;
  filePath?: string;
}

const FOLDED = ['settled', 'resolved'];
/** With more, the files start folded, as VS Code would ask for every row at once. */
const MOST_UNFOLDED = 100;
/** As many words as a side bar of the usual width has room for, or one that is longer. */
const FITTING = /\S.{0,33}(?=\s|$)|\S+/gu;

export function countUnanswered({ items }: View): number {
  return items.filter(({ groupCode }) => groupCode === 'unanswered').length;
}

export function outlineOf(view: View, drafts: Draft[]): TreeRow[] {
  const groups = [...groupBy(view.items, ({ groupCode }) => groupCode)].map(([code, items]): TreeRow => {
    const row = { id: code, label: items[0]?.group ?? '', startsFolded: FOLDED.includes(code) };
    return code === 'checks' ? { ...row, children: byCheck(items) } : { ...row, detail: String(items.length), children: byFile(code, items) };
  });
  const reviewers = (view.outlines ?? []).flatMap((outline, _, all) =>
    outline.reviewers.map((row) => all.length > 1 ? { ...row, detail: `${row.detail ?? ''} · ${outline.label}` } : row));
  return [
    ...pullRows(view),
    ...heading('Unsent replies', drafts.map(draftRow)),
    ...groups.filter(({ startsFolded }) => !startsFolded),
    ...heading('Reviewers', plainRows('Reviewers', reviewers)),
    ...groups.filter(({ startsFolded }) => startsFolded),
  ];
}

function heading(label: string, children: TreeRow[]): TreeRow[] {
  return children.length > 0 ? [{ id: label, label, detail: String(children.length), children }] : [];
}

function plainRows(parent: string, rows: Row[]): TreeRow[] {
  return rows.map(({ icon, label, detail }, i) => ({ id: `${parent} ${i} ${label}`, icon, label, detail }));
}

/** A tree cannot wrap a row, so a long sentence unfolds into rows that fit. */
function withWholeText(row: TreeRow): TreeRow {
  const lines = row.label.match(FITTING) ?? [];
  return lines.length < 2 ? row : { ...row, startsFolded: true, children: lines.map((label, i) => ({ id: `${row.id} ${i}`, label, tooltip: row.label })) };
}

/** A following whose pull request could not be read goes under the first heading. */
function pullRows({ outlines = [], following }: View): TreeRow[] {
  const followingRow = ({ icon, label, detail, link, isFollowed }: FollowingRow): TreeRow =>
    ({ id: `following ${link}`, icon, label, detail, link, actions: isFollowed ? ['unfollow'] : [] });
  const strays = following.filter(({ link }) => !outlines.some((outline) => outline.link === link));
  return outlines.map(({ icon, label, detail, link, rows }, i) => {
    const id = link ?? 'no pull request';
    const own = [...following.filter((one) => one.link === link), ...i === 0 ? strays : []];
    return { id, icon, label, detail, link, actions: link ? ['github'] : [], children: [...plainRows(id, rows).map(withWholeText), ...own.map(followingRow)] };
  });
}

function byFile(group: string, items: Item[]): TreeRow[] {
  return [...groupBy(items, ({ file }) => file ?? '')].map(([file, onFile]) => {
    const slash = file.lastIndexOf('/');
    const name = file ? { label: file.slice(slash + 1), detail: file.slice(0, Math.max(slash, 0)), tooltip: file } : { label: 'General', icon: 'comment-discussion' };
    return { id: `${group} /${file}`, ...name, filePath: onFile[0]?.filePath, startsFolded: items.length > MOST_UNFOLDED, children: onFile.map(rowOf) };
  });
}

/** An annotation goes under its check, unless that has not failed and so has no row. */
function byCheck(items: Item[]): TreeRow[] {
  const checks = items.filter(({ isAnnotation }) => !isAnnotation);
  const annotations = groupBy(items.filter(({ isAnnotation }) => isAnnotation), (annotation) =>
    checks.find((check) => check.checks?.includes(annotation.checks?.[0] ?? ''))?.id ?? '');
  const rowsUnder = (id: string): TreeRow[] => annotations.get(id)?.map(rowOf) ?? [];
  return [...checks.map((check) => ({ ...rowOf(check), startsFolded: items.length > MOST_UNFOLDED, children: rowsUnder(check.id) })), ...rowsUnder('')];
}

export function actionsOf({ actions, link, isResolved }: Item): string[] {
  return [...actions, ...link ? ['github'] : [], ...isResolved ? [] : ['fix']];
}

function rowOf(item: Item): TreeRow {
  const { id, groupCode, file = '', icon, summary, detail, label } = item;
  // VS Code refuses an id that it still knows under another parent.
  return { id: `${groupCode} /${file} ${id}`, itemId: id, icon, label: summary, detail, tooltip: `${summary}\n${detail}\n${label}`, actions: actionsOf(item) };
}

function draftRow(draft: Draft): TreeRow {
  const { key, id, text, stage } = draft;
  return {
    id: key, draftKey: key, itemId: id, icon: 'edit', label: text.slice(0, 200).replace(/\s+/g, ' '), detail: labelOf(draft),
    tooltip: `${text}\n${labelOf(draft)}`, actions: stage === 'posting' ? [] : ['draft'],
  };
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
