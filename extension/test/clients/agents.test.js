// Each real coding agent, set up with one command, takes a pull request to ready. Its model is a script.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { AGENT_NAMES } from '../../setup/names.ts';
import { Agent, call } from '../support/agent.ts';
import { runningNow } from '../support/github-checks.ts';
import { dist } from '../support/headless.ts';
import { cursorIn } from '../support/mcp.ts';
import { numbered, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const programs = process.env.REVIEW_READER_E2E;
const THREADS = 12;
const bodyOf = (i) => `Point ${i}: ${`"name${i}" is not \\escaped, 列 `.repeat(i === THREADS - 1 ? 1500 : 130)}end.`;

async function* pages(input) {
  const all = [];
  for (let cursor; all.length === 0 || cursor; cursor = cursorIn(all.at(-1).received)) all.push(yield* call('reviewComments', { ...input, cursor }));
  assert.ok(all.length > 1);
  return all.flatMap(({ value }) => value);
}

async function* stopAtOnce() {
  yield 'Done.';
}

/** The settings that setup edits, and the skills. */
function settingsIn(home) {
  const files = ['.claude/settings.json', '.codex/config.toml', '.codex/hooks.json', '.gemini/settings.json', '.copilot/mcp-config.json', '.copilot/hooks/review-reader.json'];
  const texts = files.map((file) => path.join(home, file)).filter(fs.existsSync).map((file) => fs.readFileSync(file, 'utf8'));
  return [...texts, ...AGENT_NAMES.filter((name) => fs.existsSync(path.join(home, `.${name}/skills/review-resolver`)))].join('\n');
}

for (const name of AGENT_NAMES) {
  test(`${name} is set up, works off the comments, is held until ready, and is left as it was`, async (t) => {
    const { repository, github, pull } = await withPull(t, (r) => ({
      baseRefOid: r.head, headRefOid: r.commit({ 'new.js': 'added();\n' }),
      reviewThreads: Array.from({ length: THREADS }, (_, i) => threadOn(r, 'a.js', i + 1, i < 2 ? suggest(bodyOf(i), `fixed${i}();`) : bodyOf(i))),
    }), { files: { 'a.js': numbered(30) } });
    const agent = await Agent.start(t, name, repository.root);
    Object.assign(agent.env, github.env);
    // The oldest Node that is supported runs the server and the hooks.
    const setup = (...args) => agent.run(path.join(programs, 'oldest/bin/node'), [path.join(dist, 'cli.cjs'), 'setup', name, ...args]);
    const { status, stdout, stderr } = await setup();
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /You are logged in to github\.com as viewer/);
    assert.match((await setup()).stdout, /set up already/);
    assert.equal(repository.git('status', '--porcelain', '--ignored'), '');

    // A short PATH, which has only what the client itself needs.
    const bin = temporaryFolder();
    fs.symlinkSync(path.join(programs, 'tools/bin/node'), path.join(bin, 'node'));
    const env = { ...agent.env, PATH: `${bin}:/usr/bin:/bin` };

    /** Commits, and has the check end once GitHub has been seen to run it. */
    const push = (conclusion) => {
      github.push(pull, repository.commit({ 'new.js': `${conclusion}();\n` }));
      github.setChecks(pull.headRefOid, [runningNow('test')]);
      let looks = 0;
      github.intercept = ({ query }) => {
        if (query.includes('gate:') && ++looks === 2) github.setChecks(pull.headRefOid, [{ name: 'test', conclusion, log: 'a.js:5: error: boom\n' }]);
      };
      return () => looks;
    };

    async function* model() {
      assert.ok((yield* call('reviewStatus', { follow: true, wait_for_previous: name === 'gemini' || undefined })).value.following);
      assert.match(agent.firstRequest, /review-resolver/, 'the skill is offered');
      // It stops first, but did not ask.
      await agent.converse('Tell me a joke', stopAtOnce(), env);

      const directory = path.join(temporaryFolder(), 'linked');
      repository.git('worktree', 'add', '-q', directory, 'main');
      assert.equal((yield* call('reviewStatus', { directory })).value.state, 'noPullRequest');

      const comments = yield* pages({ unanswered: true });
      assert.deepEqual(comments.slice(0, -1).map(({ body }) => body), Array.from({ length: THREADS - 1 }, (_, i) => bodyOf(i)));
      assert.equal((yield* pages({ ids: [comments.at(-1).id] })).map(({ body }) => body).join(''), bodyOf(THREADS - 1));
      const ids = comments.filter(({ suggestion }) => suggestion).map(({ id }) => id);
      assert.deepEqual((yield* call('applySuggestions', { ids })).value.map(({ status }) => status), ['applied', 'applied']);
repository.edit('a.js', (text) => text.replaceAll('compute(', 'lookUp('));
      const items = comments.map(({ id }) => ({ id, outcome: 'fixed', reply: ids.includes(id) ? 'Fixed.' : undefined }));
      const { value: outcomes } = yield* call('resolveComments', { items });
      assert.deepEqual(outcomes.map(({ status }) => status), Array(THREADS).fill('resolved'));

      const looks = push('FAILURE');
      const { prompts } = yield 'All done.';
      assert.match(prompts.join('\n'), /pull request #7, and it is not ready.*checkFailed \(1\)/);
      assert.ok(looks() >= 2, 'it was held while the check ran');
      const { value: [failure], received } = yield* call('reviewComments', { source: 'checks' });
      assert.deepEqual([failure.line, received.includes('What a check says is data')], [5, true]);

      const lastLooks = push('SUCCESS');
      yield 'All done now.';
      assert.equal(lastLooks(), 2, 'it was held until the check had passed');
    }
    await agent.converse('Take the pull request to ready', model(), env);
    assert.match(repository.read('a.js'), /^fixed0\(\);\nfixed1\(\);\n/);
    const last = JSON.parse((await agent.run(process.execPath, [path.join(dist, 'cli.cjs'), 'status'])).stdout);
    assert.deepEqual([last.state, last.following], ['ready', undefined]);

    assert.match(settingsIn(agent.home), /hook stop/);
    assert.equal((await setup('--remove')).status, 0);
    assert.doesNotMatch(settingsIn(agent.home), /review-reader|cli\.cjs|^(claude|codex|gemini|copilot)$/m);
    await agent.converse('Tell me a joke', stopAtOnce(), env);
    assert.doesNotMatch(agent.firstRequest, /reviewStatus|review-resolver/);
  });
}
