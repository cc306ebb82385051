// What a review holds back from Copilot, and which earlier comments it replaces.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { Failure } from '../../core/protocol.ts';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository } from '../support/repository.ts';
import { brief } from '../support/text.ts';

function setUp(t) {
  const repository = Repository.create({ 'a.js': numbered(30) });
  repository.git('remote', 'remove', 'origin');
  const copilot = new FakeCopilot();
  const host = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  return {
    repository, copilot,
    review: async () => (await host.run('review')).value,
    open: async () => brief((await host.run('read', { source: 'local' })).value),
  };
}

test('a file over 1 MiB is named instead of sent', async (t) => {
  const { repository, copilot, review } = setUp(t);
  const mebibyte = `${'x'.repeat(1023)}\n`.repeat(1024);
  repository.write({ 'fits.js': mebibyte, 'over.js': `${mebibyte}\n` });
  const { message } = await review();
  assert.deepEqual(copilot.reviewed.flat().map((file) => path.basename(file.path)), ['fits.js']);
  assert.match(message, /over 1 MiB: over\.js/);
});

test('after a timeout, the batches that have not begun are not sent', async (t) => {
  const { repository, copilot, review } = setUp(t);
  // Five batches of twenty files, of which three begin at once.
  repository.write(Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`f${i}.js`, `step${i}();\n`])));
  copilot.review = () => { throw new Failure('timeout', 'No answer.'); };
  assert.deepEqual([(await review()).status, copilot.reviewed.length], ['timedOut', 3]);
});

test('a review of a renamed file replaces the comments made under its old name', async (t) => {
  const { repository, copilot, review, open } = setUp(t);
  const commentOn = (line, body) => ([file]) => [agentComment(file.path, line, body)];
  repository.edit('a.js', (text) => text.replace('compute(3)', 'changed(3)'));
  copilot.review = commentOn(3, 'Earlier.');
  await review();
  assert.deepEqual(await open(), ['a.js:3 exact Earlier.']);

  repository.git('mv', 'a.js', 'renamed.js');
  copilot.review = commentOn(9, 'Later.');
  await review();
  assert.deepEqual(await open(), ['renamed.js:9 exact Later.']);
});
