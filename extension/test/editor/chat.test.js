// What the model receives in real Copilot Chat, which replaces a long part of a result by the path of a file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL_TOOLS } from '../../toolbox/tools.ts';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { numbered, Repository } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';

const COUNT = 120;

test('every tool reaches the model whole, however long its result', async (t) => {
  const repository = Repository.create({ 'a.js': numbered(COUNT), 'b.js': numbered(COUNT, 'other') });
  const [copilot, github] = await Promise.all([CopilotService.start(), GitHub.start()]);
  t.after(copilot.stop);
  t.after(github.stop);
  const bodies = Array.from({ length: 60 }, (_, i) => `Point ${i}: ${'😀 é "quoted" <b> '.repeat(12)}end.`);
  github.addPull({ number: 7, headRefName: 'topic', headRefOid: repository.head, reviewThreads: bodies.map((body, i) => threadOn(repository, 'a.js', i + 1, body)), comments: [{ body: '@codex review' }] });
  repository.edit('b.js', (text) => `${text}more();\n`);
  copilot.review = () => Array.from({ length: COUNT }, (_, i) => ({ path: 'b.js', line: i + 1, body: `Local point ${i}.` }));
  const editor = await Editor.start({ folder: repository.root, env: { ...copilot.env, ...github.env }, settings: { ...copilot.settings, 'reviewReader.confirmWrites': false } });
  t.after(editor.stop);
  await editor.enableCopilot();

  const received = {};
  function* call(name, input) {
    const text = yield { name: `review-reader_${name}`, input };
    const [json, note] = text.split('\n\n');
    return received[name] = { value: JSON.parse(json), note, length: text.length };
  }
  function* model() {
    yield* call('getReviewComments', { pr: 7, limit: null, source: 'pr' });
    const ids = (yield* call('startReview', {})).value.comments.map(({ id }) => id);
    yield* call('getStatus', { pr: null, waitSeconds: null });
    yield* call('applySuggestions', { ids });
    yield* call('resolveComments', { items: ids.map((id) => ({ id })) });
    return 'Done.';
  }
  const script = model();
  copilot.chat = ({ messages }) => script.next(messages.findLast(({ role }) => role === 'tool')?.content).value;
  await editor.chat('Read #reviewComments and fix all the issues');

  assert.deepEqual(Object.keys(received).sort(), ALL_TOOLS.map(([, { name }]) => name.replace('review-reader_', '')).sort());
  assert.deepEqual(received.getReviewComments.value.map(({ body }) => body), bodies);
  assert.deepEqual(received.getStatus.value.comments, { unanswered: 60 + COUNT, answered: 0 });
  assert.match(received.getReviewComments.note, /1 bot command/);
  assert.deepEqual([received.startReview.value.comments, received.applySuggestions.value, received.resolveComments.value].map(({ length }) => length), [100, 100, 100]);
  for (const name of ['getReviewComments', 'startReview', 'applySuggestions', 'resolveComments']) assert.ok(received[name].length > 8192, name);
  assert.equal((await editor.tool('getReviewComments', { source: 'pr' })).value.length, 60, 'a direct call has its JSON in one part');
});
