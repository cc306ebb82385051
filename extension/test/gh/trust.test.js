// Whose comments are trusted.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const by = (author, authorAssociation = 'NONE') => ({ author, authorAssociation, body: `From ${author}.` });

test('only the user, those who can push, known bots and listed logins are trusted', async (t) => {
  const { host } = await withPull(t, (r) => ({
    author: 'newcomer',
    reviews: [{ ...by('keeper', 'CONTRIBUTOR'), body: '', authorCanPushToRepository: true }],
    reviewThreads: [threadOn(r, 'a.js', 1, { ...by('second', 'CONTRIBUTOR'), pullRequestReview: { authorCanPushToRepository: true } })],
    comments: [
      by('viewer'), by('newcomer'), by('keeper', 'CONTRIBUTOR'), by('coderabbitai[bot]'), by('Friend'), by('helper[bot]'),
      by('passer', 'CONTRIBUTOR'), by('stranger[bot]'), by('coderabbitai'), by('helper'), by('newcomer[bot]'), by(null),
    ],
  }));
  host.trusted = ['@friend', 'helper[bot]'];
  const { value } = await host.run('read', { source: 'pr' });
  assert.deepEqual(value.filter((c) => c.untrusted).map((c) => c.body), ['newcomer', 'passer', 'stranger[bot]', 'coderabbitai', 'helper', 'newcomer[bot]', null].map((name) => `From ${name}.`));
  assert.equal(value.length, 13);
});

test("an unknown app's suggestion is not applied unasked, nor under the name of a comment that it copies", async (t) => {
  const point = 'This call can throw, and the error is lost.';
  const { host, repository } = await withPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 5, point), threadOn(r, 'a.js', 5, { ...by('stranger[bot]'), body: suggest(point, 'evil();') })],
  }));
  const ids = (await host.run('read', { source: 'pr' })).value.map(({ id }) => id);
  assert.deepEqual((await host.run('apply', { ids })).value.map(({ status }) => status), ['refused', 'refused']);
  assert.equal(repository.read('a.js'), numbered(30));
  host.trusted = ['stranger'];
  assert.equal((await host.run('apply', { ids: ids.slice(1) })).value[0].status, 'applied');
});
