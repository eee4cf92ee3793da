// Each limit is enforced before the input has been taken in: these inputs are too large to hold.
import assert from 'node:assert/strict';
import { readFileSync, truncateSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { EXTENSION_ORIGIN, frame, header, repliesOf } from '../login/support/host.js';
import { writeBrowser } from '../profiles/support.js';
import { releaseBinDir, setUp } from '../support/index.js';

const MIB = 1024 * 1024;
const DEEP = '['.repeat(3 * MIB);

/** Starts a program that the system ends once it has used this much memory, or 5 s of CPU. */
const capped = (box, megabytes, program, args, options) => box.spawn('prlimit', [
  '--core=0', '--cpu=5', `--data=${megabytes * MIB}`, path.join(releaseBinDir, program), ...args,
], options);

async function assertRefused(running, code, limit) {
  const error = (await running.finished()).error(1);
  assert.equal(error.code, code);
  assert.match(error.message, limit);
}

test('a plugin or a cookie file that is huge, or too deep, is refused', async (t) => {
  const box = await setUp(t);
  const monosurf = (...args) => capped(box, 64, 'monosurf', [...args, '--json']);
  const deep = box.writePlugin('deep.test', DEEP);
  truncateSync(box.writePlugin('huge.test', ''), 100_000 * MIB);

  for (const words of [(site) => [site, 'top'], (site) => ['sites', 'sign', site]]) {
    await assertRefused(monosurf(...words('huge.test')), 'too_large', /4 MiB/);
    await assertRefused(monosurf(...words('deep.test')), 'too_deep', /200/);
  }
  await assertRefused(monosurf('cookies', 'import', 'a.test', '/dev/zero'), 'too_large', /16 MiB/);
  await assertRefused(monosurf('cookies', 'import', 'a.test', deep), 'too_deep', /200/);
});

test('a native message that is too long, or too deep, is refused', async (t) => {
  const box = await setUp(t);
  const host = capped(box, 32, 'monolex-native-host', [EXTENSION_ORIGIN], { input: null });
  host.child.stdin.write(Buffer.concat([frame(DEEP), header(16 * MIB + 1)]));
  const [deep, long] = (await repliesOf(host)).replies;
  assert.match(deep.error.message, /200/);
  assert.match(long.error.message, /16 MiB/);
});

test('a message from the browser that never ends is refused', async (t) => {
  const box = await setUp(t);
  const browser = writeBrowser(box, 'chromium', 'tr "\\0" x </dev/zero >&4');
  const args = ['browse', 'https://a.test/', '--browser', browser, '--json'];
  await assertRefused(capped(box, 600, 'monosurf', args), 'too_large', /256 MiB/);
});

test('100,000 rows are printed in four times the memory of their JSON', async (t) => {
  const box = await setUp(t);
  box.server.route('a.test/', 'ok');
  const row = '{ id: `${n}`, title: `Row number ${n}`, url: `https://a.test/${n}`, score: n % 97 }';
  const extract = `Array.from({ length: 100000 }, (_, n) => (${row}))`;
  const command = { url: '/', extract_js: extract, shape: { url: 'url' } };
  await box.installPlugin('a.test', { commands: { rows: command } });
  const usage = path.join(box.dir, 'usage');
  const peakOf = async (...args) => {
    const program = path.join(releaseBinDir, 'monosurf');
    const run = box.spawn('time', ['-o', usage, '-f', '%M', program, ...args]);
    return [(await run.finished()).text(), 1024 * readFileSync(usage, 'utf8')];
  };
  // The browser is then no child of the command, and is not counted.
  for (const words of [['profile', 'new', 'work'], ['grant', 'a.test'], ['start']]) {
    (await box.monosurf(words)).exits(0);
  }

  const [json, jsonPeak] = await peakOf('a.test', 'rows', '--json');
  const [, csvPeak] = await peakOf('a.test', 'rows', '--format', 'csv');
  assert.equal(JSON.parse(json).length, 100_000);
  assert.ok(Math.max(jsonPeak, csvPeak) < 4 * json.length, `${jsonPeak} and ${csvPeak} bytes`);
});
