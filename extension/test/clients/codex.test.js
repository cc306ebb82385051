// What a model receives through the real Codex CLI, which cuts a result at 12,000 bytes for a model that it does not know.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { SKILL } from '../../toolbox/skill.ts';
import { runCodex } from '../support/codex.ts';
import { cursorIn } from '../support/mcp.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';

const bodyOf = (i) => `Point ${i}: ${`"name${i}" is not \\escaped, 列 `.repeat(i === 79 ? 1200 : 12)}end.`;

function* call(name, input) {
  const received = yield [name, input];
  assert.doesNotMatch(received, /truncated|omitted/);
  return { value: JSON.parse(/^[[{].*/m.exec(received)[0]), cursor: cursorIn(received) };
}

function* pages(input) {
  const all = [yield* call('reviewComments', input)];
  while (all.at(-1).cursor) all.push(yield* call('reviewComments', { ...input, cursor: all.at(-1).cursor }));
  assert.ok(all.length > 3);
  return all.flatMap(({ value }) => value);
}

test('Codex reads 80 comments over pages, applies, resolves and reads the status', async (t) => {
  const { repository, github, pull } = await withPull(t, (r) => ({
    headRefOid: r.head,
    reviewThreads: Array.from({ length: 80 }, (_, i) => threadOn(r, 'a.js', i + 1, bodyOf(i) + (i < 3 ? `\n\n\`\`\`suggestion\nfixed${i}();\n\`\`\`` : ''))),
  }), { files: { 'a.js': numbered(90) } });
  fs.cpSync(path.dirname(SKILL.path), path.join(repository.root, '.agents/skills', SKILL.name), { recursive: true });

  function* script() {
    const comments = yield* pages({ unanswered: true });
    assert.deepEqual(comments.slice(0, 79).map(({ body }) => body), Array.from({ length: 79 }, (_, i) => bodyOf(i)));
    assert.equal((yield* pages({ ids: [comments[79].id] })).map(({ body }) => body).join(''), bodyOf(79));
    const ids = comments.filter(({ suggestion }) => suggestion).map(({ id }) => id);
    assert.deepEqual((yield* call('applySuggestions', { ids })).value.map(({ status }) => status), Array(3).fill('applied'));
    const { value: outcomes } = yield* call('resolveComments', { items: ids.map((id) => ({ id, reply: 'Fixed, not pushed yet.' })) });
    assert.deepEqual(outcomes.map(({ status }) => status), Array(3).fill('resolved'));
    const { value: status } = yield* call('reviewStatus', {});
    assert.deepEqual([status.state, status.comments.unanswered], ['needsWork', 77]);
  }
  const first = JSON.stringify(await runCodex(repository.root, github.env, script()));

  assert.ok(first.includes('Only the state `ready` from reviewStatus means done'), 'the model has the instructions');
  assert.ok(first.includes('review-resolver/SKILL.md'), 'the model is told of the skill');
  assert.match(repository.read('a.js'), /^fixed0\(\);\nfixed1\(\);\nfixed2\(\);\n/);
  assert.equal(pull.reviewThreads.filter(({ isResolved }) => isResolved).length, 3);
});
