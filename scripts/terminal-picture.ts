// Draws docs/terminal.png from the program's real output against the GitHub stand-in. Build first, then: npx tsx scripts/terminal-picture.ts
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { runningNow } from '../extension/test/support/github-checks';
import { COPILOT_REVIEWER } from '../extension/test/support/github-data';
import { threadOn, withPull } from '../extension/test/support/scenarios';
import { cliIn } from '../extension/test/support/terminal';
import { suggest } from '../extension/test/support/text';

const COLUMNS = 96;
const CART = `export function total(items) {
  let sum = 0;
  for (let i = 0; i <= items.length; i++) {
    sum += items[i].price;
  }
  return sum;
}
`;

/** By the code that turns each on. Every other code that the program uses turns one off. */
const STYLES: Record<string, string> = {
  1: 'font-weight:bold', 2: 'color:#8b949e', 4: 'text-decoration:underline',
  31: 'color:#ff7b72', 32: 'color:#56d364', 33: 'color:#e3b341', 35: 'color:#d2a8ff', 36: 'color:#76c7f0',
};

function html(output: string): string {
  const [start = '', ...styled] = output.replaceAll('&', '&amp;').replaceAll('<', '&lt;').split('\u001b[');
  return start + styled.map((part) => part.replace(/^(\d+)m/, (_, code: string) => STYLES[code] ? `<span style="${STYLES[code]}">` : '</span>')).join('');
}

const cleanUps: (() => unknown)[] = [];
const t = { after: (cleanUp: () => unknown) => { cleanUps.push(cleanUp); } } as unknown as Parameters<typeof withPull>[0];
const minutesAgo = (minutes: number): string => new Date(Date.now() - minutes * 60_000).toISOString();

const world = await withPull(t, (r) => ({
  title: 'Add up the cart', headRefOid: r.head,
  reviewThreads: [
    threadOn(r, 'src/cart.js', 3, {
      author: COPILOT_REVIEWER, createdAt: minutesAgo(190), copilotCodeReviewSeverity: 'HIGH',
      body: suggest('The loop reads one element past the end of `items`, so `items[i].price` throws for every cart, even an empty one.', '  for (let i = 0; i < items.length; i++) {'),
    }),
    threadOn(r, 'src/cart.js', 4, { body: 'This ignores the quantity.', createdAt: minutesAgo(130) }, {
      replies: [{ author: 'sam', body: 'Agreed. It is in `item.count`.', createdAt: minutesAgo(25) }],
    }),
  ],
  comments: [{ body: 'Please add a test for an empty cart.', createdAt: minutesAgo(125) }],
}), { files: { 'src/cart.js': CART } });
world.github.setChecks(world.repository.head, [{ name: 'lint', conclusion: 'SUCCESS' }, runningNow('test')]);

const { stdout } = await (await cliIn(t, world))(['list'], { columns: COLUMNS });
for (const cleanUp of cleanUps) await cleanUp();

const executablePath = execFileSync('sh', ['-c', 'command -v google-chrome || command -v chromium']).toString().trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-background-networking'] });
const page = await browser.newPage({ deviceScaleFactor: 1.5 });
await page.setContent(`<pre style="width:${COLUMNS}ch;padding:16px;background:#0d1117;color:#e6edf3;font:14px/1.35 'DejaVu Sans Mono',Menlo,monospace">$ review-reader list\n${html(stdout)}</pre>`);
await page.locator('pre').screenshot({ path: 'docs/terminal.png' });
await browser.close();
