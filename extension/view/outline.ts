// Arranges a view as the rows of a tree.
import type { FollowingRow, Item, Row, View, WaiverRow } from '../core/results';
import { clockTime } from './clock';
import { type Draft, labelOf } from './drafts';
import { groupBy, heading, type TreeRow } from './rows';

/** These ask nothing more of anyone, and come last. A refusal starts unfolded, as a person should read it. */
const DONE = ['declined', 'deferred', 'settled', 'fixed', 'noted', 'resolved'];
const FOLDED = ['settled', 'fixed', 'noted', 'resolved'];
/** A group with more starts folded, as VS Code would ask for every row at once. */
const MOST_UNFOLDED = 100;
/** As many words as a side bar of the usual width has room for, or one that is longer. */
const FITTING = /\S.{0,33}(?=\s|$)|\S+/gu;

export function countUnanswered({ items }: View): number {
  return items.filter(({ groupCode }) => groupCode === 'unanswered').length;
}

/** `withNews` has the ids of the comments that have a post which the person has not seen. */
export function outlineOf(view: View, drafts: Draft[], withNews = new Set<string>()): TreeRow[] {
  const rowOf = (item: Item): TreeRow => marked(itemRow(item), withNews);
  const isWaived = ({ id, isResolved }: Item): boolean => isResolved === true && view.waivers.some((waiver) => waiver.id === id);
  const groups = [...groupBy(view.items.filter((item) => !isWaived(item)), ({ groupCode }) => groupCode)].map(([code, items]): TreeRow => {
    const isOfChecks = code === 'checks' || code === 'passed';
    const news = items.filter(({ id }) => withNews.has(id)).length;
    return {
      id: code, label: items[0]?.group ?? '', detail: isOfChecks ? undefined : `${items.length}${news > 0 ? ` · ${news} new` : ''}`,
      actions: code === 'older' ? ['older'] : [], startsFolded: FOLDED.includes(code) || items.length > MOST_UNFOLDED,
      children: isOfChecks ? byCheck(items).map(rowOf) : byFile(code, items, rowOf),
    };
  });
  const reviewers = (view.outlines ?? []).flatMap((outline, _, all) =>
    outline.reviewers.map((row) => all.length > 1 ? { ...row, detail: `${row.detail ?? ''} · ${outline.detail ?? ''}` } : row));
  return [
    ...heading('To sign off', view.waivers.map((waiver) => marked(waiverRow(waiver), withNews))),
    ...pullRows(view),
    ...heading('Unsent replies', drafts.map((draft) => marked(draftRow(draft), withNews))),
    ...groups.filter(({ id }) => !DONE.includes(id)),
    ...heading('Reviewers', plainRows('Reviewers', reviewers)),
    ...groups.filter(({ id }) => DONE.includes(id)),
  ];
}

/** The mark stands first, as a narrow view cuts off the end. */
function marked(row: TreeRow, withNews: Set<string>): TreeRow {
  if (!withNews.has(row.itemId ?? '')) return row;
  return { ...row, icon: 'bell-dot', label: `New: ${row.label}`, tooltip: `Something was written in this thread since you last saw it.\n${row.tooltip ?? ''}` };
}

function plainRows(parent: string, rows: Row[]): TreeRow[] {
  return rows.map(({ icon, label, detail }, i) => ({ id: `${parent} ${i} ${label}`, icon, label, detail }));
}

/** A tree cannot wrap a row, so a long sentence takes several. */
function wrapped(row: TreeRow): TreeRow[] {
  return (row.label.match(FITTING) ?? []).map((label, i) => i === 0 ? { ...row, label, tooltip: row.label } : { id: `${row.id} ${i}`, icon: 'blank', label, tooltip: row.label });
}

function followingRow({ icon, label, detail, link, isFollowed, endedAt }: FollowingRow): TreeRow {
  const row = { id: `following ${link}`, icon, label, detail, link, actions: isFollowed ? ['unfollow'] : [] };
  return endedAt ? { ...row, detail: clockTime(endedAt), click: 'showReport' } : row;
}

/** A following whose pull request could not be read goes under the first state. */
function pullRows({ outlines = [], following }: View): TreeRow[] {
  const strays = following.filter(({ link }) => !outlines.some((outline) => outline.link === link));
  return outlines.map(({ icon, label, detail, link, rows }, i) => {
    const id = link ?? 'no pull request';
    const own = [...following.filter((one) => one.link === link), ...i === 0 ? strays : []];
    return { id, icon, label, detail, link, actions: link ? ['report', 'page'] : [], children: [...own.map(followingRow), ...plainRows(id, rows).flatMap(wrapped)] };
  });
}

/** Each file has a row above its comments. That has only a detail, which is drawn fainter than a label. */
function byFile(group: string, items: Item[], rowOf: (item: Item) => TreeRow): TreeRow[] {
  return [...groupBy(items, ({ file }) => file ?? '')].flatMap(([file, onFile]) => [{ id: `${group} /${file}`, label: '', detail: file || 'General' }, ...onFile.map(rowOf)]);
}

/** An annotation follows its check, if that has a row. */
function byCheck(items: Item[]): Item[] {
  const checks = items.filter(({ isAnnotation }) => !isAnnotation);
  const annotations = groupBy(items.filter(({ isAnnotation }) => isAnnotation), (annotation) =>
    checks.find((check) => check.pull === annotation.pull && check.checks?.some((name) => annotation.checks?.includes(name)))?.id ?? '');
  return [...annotations.get('') ?? [], ...checks.flatMap((check) => [check, ...annotations.get(check.id) ?? []])];
}

export function actionsOf({ actions, link, isResolved }: Item): string[] {
  return [...actions, ...link ? ['github'] : [], ...isResolved ? [] : ['fix']];
}

function itemRow(item: Item): TreeRow {
  const { id, groupCode, icon, summary, detail, label, actions } = item;
  return {
    // VS Code refuses an id that it still knows under another parent.
    id: `${groupCode} ${id}`, itemId: id, icon, label: summary, detail, tooltip: `${summary}\n${detail}\n${label}`,
    actions: actionsOf(item), click: actions.includes('changes') ? 'showChanges' : 'reveal',
  };
}

function waiverRow({ id, icon, label, detail, sentence, actions, pull, shown }: WaiverRow): TreeRow {
  return { id: `waiver ${pull} ${id}`, itemId: id, icon, label, detail, tooltip: sentence, actions, link: pull, shown, click: actions.includes('changes') ? 'showChanges' : 'reveal' };
}

function draftRow(draft: Draft): TreeRow {
  const { key, id, text, stage } = draft;
  return {
    id: key, draftKey: key, itemId: id, icon: 'edit', label: text.slice(0, 200).replace(/\s+/g, ' '), detail: labelOf(draft),
    tooltip: `${text}\n${labelOf(draft)}`, actions: stage === 'posting' ? [] : ['draft'], click: 'reveal',
  };
}
