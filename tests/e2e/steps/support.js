import assert from 'node:assert/strict';
import { setUp } from '../support/index.js';

/** The ref of the one control whose entry in a snapshot begins with `start`. */
export function refOf(snapshot, start) {
  const entries = snapshot.split(`[${start} @`).slice(1);
  assert.equal(entries.length, 1, `one [${start} @…] in:\n${snapshot}`);
  return `@${parseInt(entries[0])}`;
}

/** A sandbox whose steps share one session, with time enough for a busy machine. */
export async function setUpSteps(t) {
  const box = await setUp(t);
  const run = (...args) =>
    box.monosurf(args.includes('--timeout') ? args : [...args, '--timeout', '50']);
  const step = async (...args) => (await run(...args)).text();
  box.defer(() => run('close', '--ephemeral'));
  let pages = 0;
  return Object.assign(box, {
    step,
    /** The message of a step that must end with this exit code and reason. */
    async fails(exit, reason, ...args) {
      const { code, message } = (await run(...args, '--json')).error(exit);
      assert.equal(code, reason, message);
      return message;
    },
    /** Opens a new page of a.test with this HTML, and returns its snapshot without the heading. */
    async show(body) {
      await step('open', box.server.route(`a.test/page-${++pages}`, `<!doctype html>${body}`));
      return (await step('snapshot')).split('\n').slice(1).join('\n');
    },
  });
}
