// A program's output, read in pieces.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Programs } from '../../system/programs.ts';

/** Node stands in for gh. */
function start(script, { signal = new AbortController().signal, ...options } = {}) {
  const programs = new Programs({ ghPath: () => process.execPath, ...options });
  const next = (piece) => programs.ghPiece({ rest: piece.rest }, signal);
  const first = programs.ghPiece({ dir: '.', args: ['-e', script] }, signal);
  const read = async (take) => {
    for (let piece = await first; ; piece = await next(piece)) {
      take(piece.stdout);
      if (!piece.rest) return piece;
    }
  };
  return { first, next, read };
}

const ENDLESS = 'const block = Buffer.alloc(1 << 20, 97); for (;;) try { fs.writeSync(1, block); } catch (error) { if (error.code !== "EAGAIN") throw error; }';

test('no character is split or lost between pieces, and the last one says how the program ended', async () => {
  const pieces = [];
  const last = await start('process.stdout.write("✓".repeat(3e6)); console.error("oops"); process.exitCode = 3').read((piece) => pieces.push(piece));
  assert.ok(pieces.length > 2 && pieces.join('') === '✓'.repeat(3e6));
  assert.deepEqual([last.exitCode, last.stderr], [3, 'oops\n']);
});

test('output without end stops at the limit', async () => {
  await assert.rejects(start(ENDLESS).read(() => undefined), { code: 'tooLarge', message: /256 MiB/ });
});

test('a program that falls silent times out', async () => {
  await assert.rejects(start('console.log(1); setTimeout(() => {}, 60_000)', { timeoutMs: 300 }).read(() => undefined), { code: 'timeout' });
});

test('cancelling forgets an output that was half read', async () => {
  const ending = new AbortController();
  const { first, next } = start(ENDLESS, { signal: ending.signal });
  const piece = await first;
  ending.abort();
  await assert.rejects(next(piece), { code: 'missing' });
});
