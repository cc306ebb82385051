// A root with two names. A link stands in for a mapped drive, which only Windows has.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { readSource } from '../../system/files.ts';
import { temporaryFolder } from '../support/repository.ts';

test('a file is read and named under the root as the core spells it, and links still cannot lead out', async () => {
  const folder = temporaryFolder();
  const [share, drive, outside] = ['share', 'drive', 'outside'].map((name) => path.join(folder, name));
  for (const dir of [share, outside]) {
    fs.mkdirSync(dir);
    fs.writeFileSync(path.join(dir, 'a.js'), 'a();\n');
  }
  fs.symlinkSync(share, drive, 'junction');
  fs.symlinkSync(outside, path.join(share, 'out'), 'junction');
  const file = path.join(drive, 'a.js');
  assert.deepEqual(await readSource(drive, file), { content: 'a();\n', realPath: file, isLink: undefined });
  await assert.rejects(readSource(drive, path.join(drive, 'out', 'a.js')), /leads out/);
});
