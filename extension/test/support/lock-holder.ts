// A process that says "waiting", takes the lock of a file, says "holding", and lets go when its input ends.
// It fails if another process holds the lock at the same time.
import { mkdirSync, rmdirSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { withLock } from '../../system/lock';

const [file = '', evidence] = process.argv.slice(2);
console.log('waiting');
void withLock(file, async () => {
  if (evidence) mkdirSync(evidence);
  console.log('holding');
  await text(process.stdin);
  await sleep(20);
  if (evidence) rmdirSync(evidence);
});
