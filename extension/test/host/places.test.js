import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { Journal } from '../../system/journal.ts';

test('the journal works although the other worktrees cannot be listed', async (t) => {
  const gitDir = mkdtempSync(path.join(tmpdir(), 'git-dir-'));
  t.after(() => rmSync(gitDir, { recursive: true, force: true }));
  writeFileSync(path.join(gitDir, 'worktrees'), '');
  const place = { gitDir, table: 'marks', isJournal: true, isShared: true, isStrict: true };
  await new Journal().remember(place, { 'pr:c1': ['done'] });
  assert.deepEqual(JSON.parse(await new Journal().recall(place)), { 'pr:c1': ['done'] });
});
