// The inbox for people: one line a row, under whose move it is.
import stringWidth from 'string-width';
import type { InboxRow } from '../../core/results';
import { printable } from '../printable';
import { fitted, type Screen } from './screen';

const GROUPS = [['you', 'Your move'], ['others', 'Waiting for others']] as const;
const SHORTEST_TITLE = 16;
const GAP = '  ';

export function inboxText(rows: InboxRow[] | null, screen: Screen): string[] {
  const { bold, cyan, dim, green, red, yellow } = screen.colours;
  if (!rows) return screen.wrap(red('Your pull requests could not be read.'));
  if (rows.length === 0) return ['You have no open pull request, and none to review.'];

  const hasOneRepository = new Set(rows.map(({ repository }) => repository)).size === 1;
  const nameOf = ({ repository, number }: InboxRow): string => `${hasOneRepository ? '' : repository}#${number}`;
  const whyOf = ({ why, following, below }: InboxRow): string =>
    printable([why, below && `on #${below[0]}`, following && 'an agent follows'].filter(Boolean).join(' · '));
  const widest = (textOf: (row: InboxRow) => string): number => Math.max(...rows.map((row) => stringWidth(textOf(row))));
  const [nameWidth, roleWidth] = [widest(nameOf), widest(({ role }) => role)];
  const room = screen.width - 4 * GAP.length - nameWidth - roleWidth;
  const titleWidth = Math.min(widest(({ title }) => printable(title)), Math.max(room - widest(whyOf), SHORTEST_TITLE));
  const whyWidth = Math.max(room - titleWidth, SHORTEST_TITLE);

  const line = (row: InboxRow): string => {
    const colour = row.state === 'unknown' ? red : row.move !== 'you' ? dim : row.role === 'author' && row.state === 'ready' ? green : yellow;
    const cells = [cyan(fitted(nameOf(row), nameWidth)), dim(fitted(row.role, roleWidth)), fitted(printable(row.title), titleWidth)];
    return (row.news ? bold('* ') : GAP) + [...cells, colour(fitted(whyOf(row), whyWidth).trimEnd())].join(GAP);
  };
  return GROUPS.flatMap(([move, label]) => {
    const lines = rows.filter((row) => row.move === move).map(line);
    return lines.length > 0 ? ['', bold(label), ...lines] : [];
  }).slice(1);
}
