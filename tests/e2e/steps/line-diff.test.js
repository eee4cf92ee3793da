import assert from 'node:assert/strict';
import test from 'node:test';
import { diffLines } from '../../../engine/page/js/line-diff.js';

test('a diff holds both texts, and marks nothing where they are the same', () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const text = () => Array.from({ length: below(12) }, () => `${below(6)}`);
  const without = (marked, other) =>
    marked.filter(({ sign }) => sign !== other).map(({ line }) => line);
  for (let round = 0; round < 2000; round++) {
    const [before, after] = [text(), text()];
    assert.deepEqual(without(diffLines(before, after), '+'), before);
    assert.deepEqual(without(diffLines(before, after), '-'), after);
    assert.deepEqual(without(diffLines(after, after), ' '), []);
  }
});
