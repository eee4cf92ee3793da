// Each change to the data folder is struck at every system call that writes, one call at a time.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rehearse, setUpChanges } from '../e2e/faults/changes.js';
import { setUp } from '../e2e/support/index.js';

const WRITES = '/^(p?write(64)?|f(data)?sync|fallocate|ftruncate|(rename|unlink|mkdir)(at2?)?)$';

/** The `[name, nth]` of each call in a trace that touches `folder`. */
function pointsOf(trace, folder) {
  const counts = {};
  return trace.split('\n').flatMap((line) => {
    const [name] = line.split('(');
    counts[name] = (counts[name] ?? 0) + 1;
    return line.includes(folder) ? [[name, counts[name]]] : [];
  });
}

test('every stored thing is its old or its new self', { concurrency: 2 }, async (t) => {
  const box = await setUp(t);
  const { changes } = await setUpChanges(box);
  let total = 0;

  await Promise.all(changes.map((change, index) => t.test(`in ${change.name}`, async () => {
    const trial = await rehearse(change);
    const log = path.join(box.dir, `trace-${index}`);
    const traced = (...options) => trial((start, home) =>
      start(home.under('strace', '-y', '-o', log, `--trace=${WRITES}`, ...options)).finished());
    await traced();
    const points = pointsOf(readFileSync(log, 'utf8'), `${box.dir}/home-`);
    assert.ok(points.length > 0);

    for (const [name, nth] of points) {
      assert.equal((await traced(`--inject=${name}:signal=KILL:when=${nth}`)).signal, 'SIGKILL');
      assert.equal((await traced(`--inject=${name}:error=ENOSPC:when=${nth}`)).signal, null);
    }
    total += points.length;
  })));
  t.diagnostic(`${total} calls, each once killed and once failed`);
});
