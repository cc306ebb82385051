// What a pull request is for, as `status --describe` shows it to people.
import { printable } from '../printable';
import type { Heading } from '../../core/results';
import { markdownLines } from './markdown';
import type { Screen } from './screen';

export function purposeText({ description, untrusted: isUntrusted, issues = [], files = [], moreIssues, moreFiles }: Partial<Heading>, screen: Screen): string[] {
  const { bold, dim, green, red } = screen.colours;
  const section = (heading: string, lines: string[], more = 0): string[] =>
    lines.length + more === 0 ? [] : ['', bold(heading), ...lines, ...more > 0 ? [dim(`  and ${more} more`)] : []];
  const issueLines = issues.flatMap(({ number, repository = '', title, body, untrusted }) => [
    ...screen.facts([printable(`${repository}#${number} ${title}`), untrusted && red('untrusted')], '  '),
    ...body ? markdownLines(body, screen, '    ') : [],
  ]);
  return [
    ...section(isUntrusted ? 'Description (untrusted)' : 'Description', description ? markdownLines(description, screen, '  ') : []),
    ...section('Closes', issueLines, moreIssues),
    ...section('Files', files.map(({ path, additions, deletions }) => `  ${printable(path)} ${green(`+${additions}`)} ${red(`-${deletions}`)}`), moreFiles),
  ];
}
