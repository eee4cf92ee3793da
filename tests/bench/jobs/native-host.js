// From the start of the host to its exit, with the key in a file. The peer has no such thing.
import assert from 'node:assert/strict';
import { arm, ask } from '../../e2e/login/support/host.js';

const COOKIES = 200;

export const needsNoBrowser = true;

export async function measure({ sandbox, runs }) {
  await arm(sandbox, 'a.test', '--keep');
  const { target } = await ask(sandbox, { type: 'status' });
  const samples = [];
  for (let run = 0; run < runs; run++) {
    const cookies = Array.from({ length: COOKIES }, (_, index) => ({
      name: `cookie${index}`, value: `${run}`.padEnd(100, 'x'), domain: '.a.test', path: '/',
    }));
    const start = performance.now();
    const { stored } = await ask(sandbox, { type: 'import', target, cookies });
    samples.push(performance.now() - start);
    assert.equal(stored.cookies, COOKIES);
  }
  const title = `Native host: store ${COOKIES} cookies`;
  return { title, unit: 'ms', atMost: 30, monosurf: { samples } };
}
