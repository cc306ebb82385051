// The packaged extension in real VS Code, beside the real Copilot Chat and gh.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as VSCode from 'vscode';
import { CopilotService } from '../../extension/test/support/copilot-service';
import { Editor, until } from '../../extension/test/support/editor';
import { cursorIn } from '../../extension/test/support/mcp';
import { BARE_QUERY, editedPull, threadsOn } from './pull';
import { heading, median, report } from './report';

const RUNS = 21;
const [copilot, { repository, github }] = await Promise.all([CopilotService.start(), editedPull()]);
copilot.review = () => [4, 54, 104, 154, 204].map((line) => ({ path: 'f0.js', line, body: `A local comment on line ${line}.` }));

const SHOW = 'reviewReader.showPullRequestComments';
const editor = await Editor.start({ folder: repository.root, env: { ...copilot.env, ...github.env }, settings: { ...copilot.settings, [SHOW]: 'never' } });
await editor.enableCopilot();
await until('git', () => editor.run((vscode) =>
  (vscode.extensions.getExtension('vscode.git')?.exports as { getAPI(version: 1): { repositories: { state: { workingTreeChanges: [] } }[] } }).getAPI(1).repositories[0]?.state.workingTreeChanges.length));
await editor.command('github.copilot.chat.review.changes');
await editor.command('workbench.action.closeAllEditors');
await sleep(15_000); // lets VS Code's own start-up finish

/** Times one call from inside the extension host, with the longest that its thread was blocked meanwhile. */
function timeTool(input: object): Promise<{ ms: number; blocked: number; count: number; note: string }> {
  return editor.run(async (vscode, input) => {
    let [last, blocked] = [performance.now(), 0];
    const watch = setInterval(() => { [last, blocked] = [performance.now(), Math.max(blocked, performance.now() - last)]; }, 2);
    const started = performance.now();
    const { content } = await vscode.lm.invokeTool('review-reader_getReviewComments', { input, toolInvocationToken: undefined });
    const ms = performance.now() - started;
    clearInterval(watch);
    const [json = '', note = ''] = content.map((part) => (part as VSCode.LanguageModelTextPart).value);
    return { ms, blocked, count: (JSON.parse(json) as []).length, note };
  }, input);
}

async function timeAllPages(cursor?: string): Promise<{ ms: number; count: number; pages: number }> {
  const { ms, count, note } = await timeTool({ cursor });
  const next = cursorIn(note);
  const rest = next ? await timeAllPages(next) : { ms: 0, count: 0, pages: 0 };
  return { ms: ms + rest.ms, count: count + rest.count, pages: 1 + rest.pages };
}

function timeGh(body: object): Promise<number> {
  return editor.run((_, stdin) => new Promise<number>((resolve, reject) => {
    const started = performance.now();
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- this function runs in the extension host
    const { execFile } = require('node:child_process') as typeof import('node:child_process');
    execFile('gh', ['api', 'graphql', '--input', '-'], (error) => { if (error) reject(new Error(error.message)); else resolve(performance.now() - started); }).stdin?.end(stdin);
  }), JSON.stringify(body));
}

/** The extension's own account of each read, which leaves out VS Code's round trip to its window. */
async function ownTimes(): Promise<number[]> {
  await editor.command('review-reader.showComments');
  const output = await until('the log', () => editor.run((vscode) => vscode.workspace.textDocuments.map((d) => d.getText()).find((text) => text.includes('Debug log'))));
  return [...output.matchAll(/read took (\d+) ms/g)].map(([, ms]) => Number(ms));
}

/** The longest block while another branch is checked out, and a file is then edited. */
function blockedOnBranch(branch: string): Promise<number> {
  repository.git('checkout', '-qb', branch);
  return editor.run(async (vscode) => {
    let [last, blocked] = [performance.now(), 0];
    const watch = setInterval(() => { [last, blocked] = [performance.now(), Math.max(blocked, performance.now() - last)]; }, 2);
    const pause = (seconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    await vscode.commands.executeCommand('git.refresh');
    await pause(15);
    await vscode.window.activeTextEditor?.edit((edit) => { edit.insert(new vscode.Position(0, 0), '// moved\n'); });
    await pause(10);
    clearInterval(watch);
    return blocked;
  });
}

/** With a thousand threads in the editor and the side bar, and then, as other extensions share the thread, with none. */
async function blockedByThousandThreads(): Promise<{ shown: number; hidden: number }> {
  const show = (value: string): Promise<void> => editor.run((vscode, setting, value) => vscode.workspace.getConfiguration().update(setting, value, true), SHOW, value);
  // A change of a setting and the first comment on show each set other extensions to work, so they come first.
  await show('always');
  await editor.page.getByText(/\d+ unanswered ·/).waitFor();
  await editor.arrangeSideBar();
  await editor.run((vscode, file) => vscode.window.showTextDocument(vscode.Uri.file(file)).then(() => undefined), `${repository.root}/f1.js`);
  repository.git('commit', '-qam', 'Edit');
  github.intercept = () => undefined;
  github.addPull({ number: 8, headRefName: 'large', headRefOid: repository.head, reviewThreads: threadsOn(repository, 1000) });
  await sleep(15_000);
  const [shown] = await Promise.all([blockedOnBranch('large'), editor.page.getByText(/100\d unanswered ·/).waitFor()]);
  await show('never');
  await sleep(15_000);
  return { shown, hidden: await blockedOnBranch('hidden') };
}

const locals = [];
for (let i = 0; i <= RUNS; i++) locals.push(await timeTool({ source: 'local' }));
const first = await timeTool({});
const firstRequests = github.requests.length;
const [repeats, bare] = [[first], [] as number[]];
for (let i = 0; i < RUNS; i++) {
  repeats.push(await timeTool({}));
  bare.push(await timeGh({ query: BARE_QUERY }));
}
const own = await ownTimes();
const wholes = [];
for (let i = 0; i < RUNS; i++) wholes.push(await timeAllPages());
if (locals.some(({ count }) => count !== 5) || wholes.some(({ count }) => count !== 55)) throw new Error('comments are missing');
const contextRatios = [];
for (let i = 0; i < RUNS; i++) contextRatios.push((await timeTool({ context: true })).ms / (await timeTool({})).ms);
const laterMs = (calls: { ms: number }[]): number => median(calls.slice(1).map(({ ms }) => ms));

heading("Local reads on the real Copilot's objects, 5 comments");
report('the first', own[0] ?? NaN, 'ms', 400);
report('  through vscode.lm.invokeTool', locals[0]?.ms ?? NaN, 'ms');
report('later ones', median(own.slice(1, RUNS + 1)), 'ms', 30);
report('  through vscode.lm.invokeTool', laterMs(locals), 'ms');
heading('#reviewComments with 50 threads on 10 edited files, at 150 ms a request');
report('requests in a first read', firstRequests, '', 2);
report('one bare `gh api graphql` for paths, lines and bodies', median(bare), 'ms');
report('the first page of a repeat read, against that', median(own.slice(RUNS + 3, 2 * RUNS + 3)) / median(bare), 'x', 1.2);
report('  through vscode.lm.invokeTool', laterMs(repeats) / median(bare), 'x', 1.2);
report(`all its ${wholes[0]?.pages ?? NaN} pages, against that`, median(wholes.map(({ ms }) => ms)) / median(bare), 'x');
report('a read with `context`, against one without', median(contextRatios), 'x', 1.2);
heading('Footprint');
report("longest block of the extension host's thread in all of these", Math.max(...[...locals, ...repeats].map(({ blocked }) => blocked)), 'ms', 50);
const { shown, hidden } = await blockedByThousandThreads();
report('  and with 1,000 threads on show', shown, 'ms', 50);
report('  the same steps with the pull request hidden', hidden, 'ms');
report('the .vsix', Math.max(...fs.readdirSync('.').filter((name) => name.endsWith('.vsix')).map((name) => fs.statSync(name).size)) / 1e6, 'MB', 4);

await editor.stop();
copilot.stop();
github.stop();
