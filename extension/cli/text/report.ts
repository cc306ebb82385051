// The report for people. The core has chosen its words.
import type { Report } from '../../core/results';
import { printable, printableLines } from '../printable';
import { diffLine } from './markdown';
import { indented, type Screen } from './screen';
import { clockTime } from './words';

export function reportText({ pr, ended, digest, sinceReview }: Report, screen: Screen): string[] {
  const { bold, cyan } = screen.colours;
  const { facts = [], ending = '', sections = [] } = digest ?? {};
  const heading = screen.facts([
    pr && bold(printable(`#${pr.number} ${pr.title}`)), ...facts.map(printable), ended && printable(`the agent stopped ${clockTime(ended.at)}: ${ending}`),
  ]);
  const width = Math.max(...sections.map(({ label }) => label.length)) + 2;
  const coloured = (diff = ''): string[] => diff ? printableLines(diff).map((line) => diffLine(line, screen)) : [];
  const body = sections.flatMap(({ label, lines }) => ['', ...lines.flatMap(({ text, place, diff }, i) => [
    ...screen.wrap(`${place ? `${cyan(printable(place))} ` : ''}${printable(text)}`, `${bold((i === 0 ? label : '').padEnd(width))}• `),
    ...indented(coloured(diff), ' '.repeat(width + 2)),
  ])]);
  return [...heading, ...body, ...sinceReview?.diff ? ['', ...coloured(sinceReview.diff)] : []];
}
