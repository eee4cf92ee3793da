// A write that fails is reported, and leaves what was stored.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { findProgram, setUp } from '../support/index.js';
import { claimsSuccess, setUpChanges } from './changes.js';
import { mountDisk, needsMounts } from './disk.js';
import { Home } from './home.js';

const UNPRIVILEGED = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];

test('no change is claimed or half made', { concurrency: true }, async (t) => {
  const box = await setUp(t);
  const { used, changes } = await setUpChanges(box);
  const before = await used.things();

  /** `harm` resolves with the folder as the failing programs see it. */
  async function assertAllFail(home, harm, cause) {
    const wanted = changes.filter(({ from }) => from === used);
    const starts = await Promise.all(wanted.map(({ prepare }) => prepare(home)));
    const harmed = await harm();
    for (const start of starts) {
      const result = await start(harmed).finished();
      assert.ok(!claimsSuccess(result) && !result.signal, `${result.command}: ${result.signal}`);
      assert.match(result.stderr + result.stdout, cause, result.command);
    }
    assert.deepEqual(await harmed.things(), before);
  }

  await Promise.all([
    t.test('past a file-size limit', () => {
      const home = used.copy();
      const limited = home.under('env', '--ignore-signal=XFSZ', 'prlimit', '--fsize=10');
      return assertAllFail(home, () => limited, /too large/);
    }),
    t.test('in a read-only folder', async () => {
      const home = used.copy();
      box.defer(() => box.run('chmod', ['-R', 'u+w', home.dir]));
      await assertAllFail(home, async () => {
        const butSockets = [home.dir, '!', '-type', 's'];
        (await box.run('find', [...butSockets, '-exec', 'chmod', 'a-w', '{}', '+'])).exits(0);
        return home.under(...UNPRIVILEGED);
      }, /denied|readonly/);
    }),
    t.test('on a full disk', needsMounts, async () => {
      const disk = await mountDisk(box, 2);
      await disk.sh('cp -a "$1" home', used.dir);
      const home = new Home(box, path.join(disk.dir, 'home'), disk.wrapper);
      await assertAllFail(home, () => disk.fill().then(() => home), /No space|is full/);
    }),
  ]);
});

test('an output that cannot be written fails its command, and spoils no file', async (t) => {
  const box = await setUp(t);
  box.env.MONOSURF_BROWSER ??= findProgram('chromium-headless-shell');
  const home = new Home(box, box.home);
  await home.ok(['profile', 'new', 'work']);
  await home.ok(['start']);
  const rows = Array.from({ length: 40 }, (_, n) => `Row ${n}`);
  const url = box.server.route('a.test/', rows.map((row) => `<p>${row}`).join(''));
  const browse = ['browse', url, '--profile', 'work'];
  const limited = home.under('prlimit', '--fsize=200');
  async function fails(...args) {
    const result = await limited.start([...browse, ...args]).finished();
    assert.match(result.exits(1).stderr, /too large/);
  }

  const files = { '--screenshot': 'a.png', '--pdf': 'a.pdf', '--har': 'a.har' };
  for (const [option, name] of Object.entries(files)) {
    const file = box.writeFile(`out/${name}`, 'the last one');
    await fails(option, file);
    assert.equal(readFileSync(file, 'utf8'), 'the last one');
  }
  assert.deepEqual(readdirSync(path.join(box.dir, 'out')), ['a.har', 'a.pdf', 'a.png']);
  await fails('--network-log', 'log.jsonl');

  const harvest = ['--collect', 'p', '--field', 'text=', '--limit', '40', '--output', 'rows.jsonl'];
  const harvested = () => readFileSync(path.join(box.dir, 'rows.jsonl'), 'utf8')
    .trimEnd().split('\n').map((line) => JSON.parse(line).text);
  await fails(...harvest);
  assert.deepEqual(harvested(), rows.slice(0, 11));
  await home.ok([...browse, ...harvest, '--resume']);
  assert.deepEqual(harvested(), rows);
});
