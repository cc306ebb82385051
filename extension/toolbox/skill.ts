// The Review Resolver for agents outside VS Code, made from example-agent.md. After a change, run `npm run manifest`.
import { ALL_TOOLS, referenceNameOf } from './tools';

export const SKILL = {
  name: 'review-resolver',
  description: 'Settles the review comments on the current branch\'s GitHub pull request and, if pushing is allowed, takes it to ready to merge. '
    + 'Use when asked to address, fix or resolve review comments or failed checks, or to get one or all of the user\'s pull requests ready.',
  /** The specification wants the folder to have the skill's name. */
  path: 'skills/review-resolver/SKILL.md',
};

const OWN_REVIEW = `6. **Review your own diff** with \`git diff\`, and take what you find through steps 4 and 5.
`;

const TOOLS_SECTION = `## Tools

The tools are those of the MCP server \`review-reader\`, perhaps with a prefix. When a note says to call again, do so.
Without the server, run the command line, which prints the same JSON. An input is a flag, as in \`--follow\` and \`--no-follow\`.

| Tool | Command |
|---|---|
| \`reviewComments\` | \`review-reader list --unanswered --context\` |
| \`applySuggestions\` | \`review-reader apply ID...\` |
| \`resolveComments\` | \`review-reader resolve --items FILE\`, with the items as a JSON array in a file outside the repository |
| \`startReview\` | \`review-reader review --reviewer LOGIN\` |
| \`reviewStatus\` | \`review-reader status --settle\`, which exits with 0 only for \`ready\` and \`merged\` |
| \`reviewReport\` | \`review-reader report --markdown\` |
| \`reviewInbox\` | \`review-reader inbox --wait SECONDS\` |

`;

/** Where the text is true only in VS Code, what stands in its place. */
const OUTSIDE_THE_EDITOR: [RegExp, string][] = [
  [/^---\n[^]*?\n---\n+/, ''],
  [/^(?=## Rules$)/m, TOOLS_SECTION],
  [/^6\. \*\*Review again\*\*.*\n(?: .*\n)*/m, OWN_REVIEW],
  [/ The bots' reviews take the place of step 6\./, ''],
  [/^ +If you have `listComments`.*\n(?: .*\n)*/m, ''],
  ...ALL_TOOLS.map(([name]): [RegExp, string] => [new RegExp(`#tool:[\\w.-]+/${referenceNameOf(name)}\\b`, 'g'), `\`${name}\``]),
];

/** The agent's instructions, as a reader outside VS Code needs them. */
export function resolverInstructions(agent: string): string {
  return OUTSIDE_THE_EDITOR.reduce((text, [pattern, replacement]) => {
    if (text.search(pattern) < 0) throw new Error(`The agent no longer has ${String(pattern)}; bring extension/toolbox/skill.ts up to date.`);
    return text.replace(pattern, replacement);
  }, agent.replaceAll('\r\n', '\n'));
}

export function skillFile(agent: string): string {
  const needs = 'Needs git, a logged-in GitHub CLI (gh), and review-reader as an MCP server or on the PATH.';
  return `---\nname: ${SKILL.name}\ndescription: ${SKILL.description}\nlicense: MIT\ncompatibility: ${needs}\n---\n\n${resolverInstructions(agent)}`;
}
