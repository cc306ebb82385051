// What bots and people write, in the bots' layouts and with made-up prose.

let seed = 11;
/** The same sequence in every run. */
function below(count: number): number {
  seed = seed * 48271 % 0x7fffffff;
  return seed % count;
}
const oneOf = (choices: string): string => choices.split('|')[below(choices.split('|').length)] ?? '';

function sentence(): string {
  const name = (): string => `\`${oneOf('load|save|merge|parse|flush|retry|render')}${oneOf('Order|Cart|Session|Invoice|Token|Page')}\``;
  return `When ${name()} ${oneOf('times out|is called twice|gets an empty list|runs during a migration|loses its connection')}, ${name()} ${
    oneOf('keeps the stale value|skips the last row|writes before it validates|holds the lock|reports success')}, so ${
    oneOf('the total is wrong|a later request fails|the user sees old data|the error is never logged')}.`;
}

/** Lengthens all prose alike, so that version 0.1.0 returns about 280 KB, as it did for the real pull request. */
const SCALE = 1.88;

export function prose(bytes: number): string {
  let text = sentence();
  while (text.length < SCALE * bytes - 50) text += ` ${sentence()}`;
  return text;
}

const fold = (title: string, text: string): string => `<details>\n<summary>${title}</summary><blockquote>\n\n${text}\n\n</blockquote></details>`;
const diff = (): string => ['```diff', ...Array.from({ length: 8 }, (_, i) =>
  `${i < 3 ? '-' : '+'}  const result${i} = await ${oneOf('store|cache|client')}.${oneOf('get|put|list')}(request.id, options);`), '```'].join('\n');

export const codeRabbitFinding = (): string => `_⚠️ Potential issue_ | _🟠 Major_\n\n**${sentence()}**\n\n${prose(450)}\n\n${
  fold('Proposed fix', diff())}\n\n${fold('🤖 Prompt for AI Agents', `\`\`\`\n${prose(500)}\n\`\`\``)}`;

export const codexFinding = (): string =>
  `**<sub><sub>![P2 Badge](https://img.shields.io/badge/P2-yellow?style=flat)</sub></sub>  ${sentence()}**\n\n${prose(550)}\n\nUseful? React with 👍 / 👎.`;

export const codeRabbitReview = (path: string, line: number): string => `**Actionable comments posted: 3**\n\n${
  fold('🧹 Nitpick comments (1)', fold(`${path} (1)`, `\`${line}-${line}\`: **${sentence()}**\n\n${prose(350)}\n\n${diff()}`))}\n\n${fold('📜 Review details', prose(1500))}`;

/** Written afresh after each push, so that no two are the same. */
export const longReview = (run: number): string => `**Claude finished @viewer's task in 2m ${run}s** —— [View job](https://github.com/acme/widgets/actions/runs/${9000 + run})\n\n---\n### Code review\n\n${
  ['Correctness', 'Security', 'Performance', 'Tests', 'Recommendations'].map((title) => `#### ${title}\n\n- ${prose(550)}\n- ${prose(550)}`).join('\n\n')}`;

/** Some of its words vary from run to run, and not only its numbers. */
export const deployment = (run: number, commit: string): string => `## 🚀 Deployment complete

| Service | Status | URL |
|---|---|---|
${['web', 'api', oneOf('billing|search|worker')].map((name) => `| ${name} | ✅ Deployed | https://${name}-pr-7-${run}.preview.example.com |`).join('\n')}

**Commit:** \`${commit}\`
**Duration:** ${2 + below(5)}m ${below(60)}s
**Triggered by:** @viewer

[View logs](https://github.com/acme/widgets/actions/runs/${7000 + run})`;

export const taskSummary = (commit: string): string => `### Summary\n${['a guard for empty carts', 'a test for the retry', 'the lock around the flush'].map((what) =>
  `* ${oneOf('Added|Updated|Reworked')} ${what}. [src/part1.jsL3-L9](https://github.com/acme/widgets/blob/${commit}/src/part1.js#L3-L9)`).join('\n')
}\n\n**Testing**\n* ✅ \`npm test\`\n\n [View task →](https://chatgpt.com/s/${commit})`;

export const requestToBots = (commit: string): string =>
  `@codex @claude @coderabbitai please review the latest changes at ${commit.slice(0, 7)}. Look at correctness, security and missing tests, and say which of your earlier findings are still open.`;
