import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inChatParts } from '../../toolbox/texts.ts';

test('parts for chat are short enough, join to the whole, and cut no character in two', () => {
  const text = `x${'😀'.repeat(10_000)}`;
  const parts = inChatParts(text);
  assert.deepEqual(parts.map(({ length }) => length), [7999, 8000, 4002]);
  assert.equal(parts.map((part) => Buffer.from(part).toString()).join(''), text);
});
