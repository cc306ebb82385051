// Editing files on disk, as every client but the editor does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { whileBusy } from '../../system/busy.ts';
import { editOnDisk } from '../../system/edit.ts';
import { span } from '../support/fake-copilot.ts';
import { temporaryFolder } from '../support/repository.ts';

const { signal } = new AbortController();
const onPosix = { skip: process.platform === 'win32' && 'needs file modes and links' };

function fileWith(content) {
  const file = path.join(temporaryFolder(), 'a.js');
  fs.writeFileSync(file, content);
  return file;
}
const edit = (file, text) => ({ path: file, text, edits: [{ range: span(0, 3, 0, 4), newText: 'é' }, { range: span(1, 0, 1, 3), newText: 'a\nb' }] });

const encodings = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a byte order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};
for (const [name, encode] of Object.entries(encodings)) {
  test(`${name} is kept, with either line end`, async () => {
    for (const end of ['\n', '\r\n']) {
      const text = `😀 x${end}old${end}last`;
      const file = fileWith(encode(text));
      assert.deepEqual(await editOnDisk({ files: [edit(file, text)] }, signal), ['saved']);
      assert.deepEqual(fs.readFileSync(file), encode(`😀 é${end}a${end}b${end}last`));
    }
  });
}

test('the file is replaced in one step, and keeps its mode and the links to it', onPosix, async () => {
  const file = fileWith('one x\nold\n');
  fs.chmodSync(file, 0o775);
  fs.symlinkSync(file, `${file}.link`);
  const reader = fs.openSync(file);
  await editOnDisk({ files: [edit(`${file}.link`, 'one x\nold\n')] }, signal);
  assert.equal(fs.readFileSync(reader, 'utf8'), 'one x\nold\n');
  assert.deepEqual([fs.readFileSync(file, 'utf8'), fs.statSync(file).mode & 0o777], ['oneéx\na\nb\n', 0o775]);
  assert.deepEqual([fs.lstatSync(`${file}.link`).isSymbolicLink(), fs.readdirSync(path.dirname(file)).length], [true, 2]);
});

test('a file that changed, is gone or would not survive decoding is left alone, and the others are edited', async () => {
  const [changed, latin, fine] = [fileWith('other\nold\n'), fileWith(Buffer.from('caf\xe9\nold\n', 'latin1')), fileWith('text\nold\n')];
  const files = [edit(changed, 'text\nold\n'), edit(`${changed}.gone`, ''), edit(latin, 'caf\uFFFD\nold\n'), edit(fine, 'text\nold\n')];
  const results = await editOnDisk({ files }, signal);
  assert.deepEqual(results.map((result) => result.failure?.slice(0, 6) ?? result), ['changed', 'ENOENT', 'changed', 'saved']);
  assert.equal(fs.readFileSync(changed, 'utf8'), 'other\nold\n');
});

test('a file that Windows holds for a moment is tried again', async () => {
  const failing = (...codes) => async () => { if (codes.length > 0) throw Object.assign(new Error('busy'), { code: codes.shift() }); return 'done'; };
  assert.equal(await whileBusy(failing('EPERM', 'EACCES', 'EBUSY'), 'win32'), 'done');
  await assert.rejects(whileBusy(failing('EACCES'), 'linux'), { code: 'EACCES' });
  await assert.rejects(whileBusy(failing('ENOSPC'), 'win32'), { code: 'ENOSPC' });
});
