// What has happened to the code since a comment, in real histories. How texts are compared is tested in core/anchor/change.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';
import { Repository, temporaryFolder } from '../support/repository.ts';
import { MENDED, SPLIT, SplitBill } from '../support/split-bill.ts';

const changeIn = async (scene) => (await scene.read())[0].change;
const withRate = (text) => text.replace('rate15 = compute(15)', 'rate15 = 0');

/** main gets src/split.js too, so that the base can change the commented file. */
function stackOnSplit(scene) {
  scene.git('branch', '-f', 'main', 'HEAD');
  scene.pull.baseRefOid = scene.repository.head;
  scene.commit({ 'src/split.js': SPLIT.replace('Math.floor', 'Math.trunc') });
  scene.push();
}

test('a change is at the lines, in the file, elsewhere or nowhere, committed or not', async (t) => {
  const scene = await SplitBill.open(t);
  scene.ask();
  assert.deepEqual(await changeIn(scene), { where: 'none' });
  scene.repository.write({ 'docs/split.md': 'New.\n' });
  assert.deepEqual(await changeIn(scene), { where: 'elsewhere', files: ['docs/split.md'] });
  scene.commit({ 'src/split.js': withRate(SPLIT) });
  assert.deepEqual(await changeIn(scene), { where: 'inFile' });
  scene.repository.write({ 'src/split.js': MENDED.replaceAll('\n', '\r\n') });
  assert.deepEqual(await changeIn(scene), { where: 'atLines' });
  scene.git('checkout', '--', '.');
  scene.git('revert', '--no-edit', 'HEAD');
  assert.deepEqual(await changeIn(scene), { where: 'none' });
  assert.equal((await scene.read({}))[0].change, undefined);
});

for (const how of ['merge', 'rebase']) {
  test(`a ${how} of the base is no change, even beside the commented lines`, async (t) => {
    const scene = await SplitBill.open(t);
    stackOnSplit(scene);
    scene.ask(3);
    scene.moveBase({ 'src/split.js': withRate(SPLIT).replace('export', '// In cents.\nexport'), 'README.md': 'Other.\n' });
    scene.git(how, '-q', 'main');
    assert.deepEqual(await changeIn(scene), { where: 'none' });
    scene.push();
    scene.git('mv', 'src/split.js', 'src/share.js');
    assert.deepEqual(await changeIn(scene), { where: 'elsewhere', files: ['src/share.js'] });
    scene.repository.edit('src/share.js', (text) => text.replace('Math.trunc', 'Math.round'));
    assert.deepEqual(await changeIn(scene), { where: 'atLines' });
  });
}

test('a comment in the conversation counts from the head at which it was first read, also after a squash', async (t) => {
  const scene = await SplitBill.open(t);
  scene.commit({ 'before.js': 'earlier();\n' });
  scene.push();
  scene.github.addComment(scene.pull, { body: 'Please document this.' });
  assert.deepEqual(await changeIn(scene), { where: 'none' });
  scene.repository.write({ 'README.md': 'Splits.\n' });
  scene.git('reset', '-q', '--soft', 'main');
  scene.commit();
  scene.push();
  assert.deepEqual(await changeIn(scene), { where: 'elsewhere', files: ['README.md'] });
});

test('a checkout from before the comment has changed nothing', async (t) => {
  const scene = await SplitBill.open(t);
  scene.commit({ 'src/split.js': MENDED });
  scene.push();
  scene.ask();
  scene.git('reset', '-q', '--hard', 'HEAD~');
  assert.deepEqual(await changeIn(scene), { where: 'none' });
});

test('a shallow clone after a force push goes by GitHub\'s copies, and says nothing without them', async (t) => {
  const scene = await SplitBill.open(t);
  const [fixed, untouched] = [scene.ask(), scene.ask(20, 'Is this rate right?')];
  scene.moveBase({ 'README.md': 'Other.\n' });
  scene.git('rebase', '-q', 'main');
  scene.commit({ 'src/split.js': MENDED });
  scene.push();

  const read = async () => {
    const clone = new Repository(path.join(temporaryFolder(), 'shallow'));
    scene.git('clone', '-q', '--depth=1', '--no-local', '--template=', '.', clone.root);
    clone.git('remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');
    const { value } = await new Headless(t, [clone.root], { env: scene.github.env }).run('read', { context: true });
    return value.map(({ id, change }) => [id, change?.where]);
  };
  assert.deepEqual(await read(), [[fixed, 'atLines'], [untouched, 'inFile']]);
  scene.github.intercept = ({ url }) => url.includes('/compare/') ? { status: 404, body: { message: 'Not Found' } } : undefined;
  assert.deepEqual(await read(), [[fixed, undefined], [untouched, undefined]]);
});
