// Faults that take a while to get over.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { mountDisk, needsMounts } from '../e2e/faults/disk.js';
import { Home } from '../e2e/faults/home.js';
import { accountPlugin, cookie, echo } from '../e2e/login/support/account.js';
import { startDesktop } from '../e2e/login/support/desktop.js';
import { kill, setUpPortProfile, setUpProfile } from '../e2e/profiles/support.js';
import { setUp, until } from '../e2e/support/index.js';
import { browsersOf } from './support/processes.js';

test('the tabs of a killed keeper do not keep its browser from stopping when idle', async (t) => {
  const box = await setUpPortProfile(t, ['--idle', '2']);
  const url = box.server.route('a.test/lent', '<img src=/up>');
  box.start(['browse', url, '--profile', 'work', '--wait', '.no', '--timeout', '5m']);
  await box.server.requested('a.test/up');
  const { pid, keeper_pid: keeper } = await box.info();
  await kill(keeper);

  assert.equal((await box.startProfile(['--json'])).json().pid, pid);
  await until('the browser to end', () => browsersOf(box).length === 0);
});

test("a profile whose keeper's socket was deleted is reached again, with its login", async (t) => {
  const box = await setUpProfile(t);
  await box.setCookies('sid=1');
  rmSync(path.join(box.home, 'profiles/work/keeper.sock'));
  assert.deepEqual(await box.cookies(), ['sid=1']);
  assert.equal(browsersOf(box).length, 1);
});

test('a sign-in window is ended even if its killed command never recorded it', async (t) => {
  const box = await setUpProfile(t);
  const { env } = await startDesktop(box);
  const login = box.start(['login', 'a.test'], { env, input: null });
  await box.server.requested('a.test/');
  await login.stop();
  rmSync(path.join(box.home, 'profiles/work/browser.pid'));
  assert.deepEqual(await box.cookies(), ['none']);
});

test('a result past the limit of one message is refused, and the profile goes on', async (t) => {
  const box = await setUpProfile(t);
  const script = ['--eval', '"x".repeat(270 * 1024 * 1024)', '--timeout', '55', '--json'];
  await box.setCookies('sid=1');
  const { pid } = await box.info();
  for (const where of ['--ephemeral', '--profile=work']) {
    const result = await box.monosurf(['browse', 'https://a.test/echo', where, ...script]);
    assert.match(result.error(1).message, /256 MiB/);
  }
  assert.deepEqual([await box.cookies(), (await box.info()).pid], [['sid=1'], pid]);
});

test('a login outlives a disk that fills under its browser', needsMounts, async (t) => {
  const box = await setUp(t);
  const disk = await mountDisk(box, 64);
  const home = new Home(box, path.join(disk.dir, 'home'), disk.wrapper);
  box.defer(() => home.ok(['stop']));
  box.server.route('a.test/me', echo);
  const plugin = box.writePlugin('a.test', accountPlugin());
  await disk.sh('mkdir -p home/sites && cp "$1" home/sites', plugin);
  await home.ok(['sites', 'sign', 'a.test']);
  const login = box.writeFile('login.json', JSON.stringify([cookie('sid', '1')]));
  await home.ok(['cookies', 'import', 'a.test', login]);
  await home.ok(['grant', 'a.test']);
  const me = () => home.start(['a.test', 'me', '--json']).finished();
  assert.deepEqual((await me()).json(), [{ sent: 'sid=1' }]);

  await disk.fill();
  assert.deepEqual((await me()).json(), [{ sent: 'sid=1' }]);
  await home.ok(['stop']);
  await disk.fill();
  // A profile may or may not start on a full disk, but it must never run signed out.
  const cramped = await me();
  if (cramped.code === 0) assert.deepEqual(cramped.json(), [{ sent: 'sid=1' }]);
  else assert.match(cramped.exits(1).stderr, /No space|is full/);
  await disk.free();
  assert.deepEqual((await me()).json(), [{ sent: 'sid=1' }]);
});
