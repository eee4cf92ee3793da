import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { ended, isAlive, openTerminal, setUp, startSilentListener, takeTurnAt }
  from '../support/index.js';
import { setUpProfile, writeBrowser } from './support.js';

const USER_VERSION_OFFSET = 60;

const list = async ({ monosurf }) => (await monosurf(['profile', 'list', '--json'])).json();
const names = async (sandbox) => (await list(sandbox)).map(({ name }) => name).sort();

test('a new profile is stopped, has no port, and is for its owner only', async (t) => {
  const sandbox = await setUpProfile(t);
  const { name, running, pid, keeper_pid, port, data_dir } = await sandbox.info();
  assert.deepEqual([name, running, pid, keeper_pid, port], ['work', false, null, null, null]);
  assert.ok(data_dir.startsWith(`${sandbox.home}/profiles/work/`), data_dir);
  for (const file of ['.', 'monosurf.db', 'profiles/work']) {
    assert.equal(statSync(path.join(sandbox.home, file)).mode & 0o077, 0, file);
  }
  assert.match((await sandbox.monosurf(['profile'])).text(), /^work /m);
});

test('profile set changes only what it is given', async (t) => {
  const sandbox = await setUpProfile(t, ['--idle', '90']);
  const { monosurf, info } = sandbox;
  const set = (...args) => monosurf(['profile', 'set', 'work', ...args]);
  const settings = async () => {
    const { headed, starts_headed, idle_seconds } = await info();
    return [headed, starts_headed, idle_seconds];
  };
  (await set('--headed')).exits(0);
  assert.deepEqual(await settings(), [true, true, 90]);
  (await set('--idle', 'never')).exits(0);
  for (const args of [[], ['--headed', '--headless'], ['--headless', '--idle', 'soon']]) {
    (await set(...args)).exits(2);
  }
  assert.deepEqual(await settings(), [true, true, 0]);
  (await set('--headless')).exits(0);
  assert.deepEqual(await settings(), [false, false, 0]);

  const shell = writeBrowser(sandbox, 'chrome-headless-shell', 'exit 1');
  (await monosurf(['profile', 'new', 'shell', '--browser', shell])).exits(0);
  const refusal = (await monosurf(['profile', 'set', 'shell', '--headed'])).exits(8);
  assert.match(refusal.stderr, /has no window/);
});

test('a name cannot leave the data folder, or differ by case alone', async (t) => {
  const sandbox = await setUpProfile(t);
  const { monosurf, home } = sandbox;
  for (const name of [
    'work', 'WORK', '', '.', '..', '../out', 'a/b', 'a\\b', '/tmp/x', 'work ', 'work.', '-x',
    'a\nb', 'NUL', 'com1.x', 'x'.repeat(300),
  ]) {
    (await monosurf(['profile', 'new', '--', name])).exits(2);
  }
  (await monosurf(['profile', 'rm', '..', '--yes'])).exits(2);
  (await monosurf(['profile', 'new', 'work 2'])).exits(0);
  assert.deepEqual(await names(sandbox), ['work', 'work 2']);
  assert.deepEqual(readdirSync(path.join(home, 'profiles')).sort(), ['work', 'work 2']);
  assert.equal((await sandbox.info('Work')).name, 'work');
});

test('eight profiles made at once on a new store all exist, with distinct ports', async (t) => {
  const sandbox = await setUp(t);
  const wanted = Array.from({ length: 8 }, (_, index) => `p${index}`);
  const results = await Promise.all(
    wanted.map((name) => sandbox.monosurf(['profile', 'new', name, '--port', 'auto'])));
  for (const result of results) result.exits(0);
  assert.deepEqual(await names(sandbox), wanted);
  assert.equal(new Set((await list(sandbox)).map(({ port }) => port)).size, 8);
});

test('a busy port is skipped by auto, and refused by number', async (t) => {
  const { monosurf } = await setUp(t);
  await takeTurnAt(t, 'the automatic ports');
  const create = (port) => monosurf(['profile', 'new', 'work', '--port', `${port}`, '--json']);
  const { port } = (await create('auto')).json();
  (await monosurf(['profile', 'new', 'other', '--port', `${port}`])).exits(2);
  (await monosurf(['profile', 'rm', 'work', '--yes'])).exits(0);

  const stranger = await startSilentListener(t, port);
  (await create(port)).exits(5);
  for (const nonsense of [0, 65536, 'any']) (await create(nonsense)).exits(2);
  assert.notEqual((await create('auto')).json().port, port);
  assert.equal(stranger.sockets.length, 0);
});

test('rm needs a yes, stops the browser, and leaves the next of that name nothing', async (t) => {
  const sandbox = await setUpProfile(t);
  const { monosurf, info, home } = sandbox;
  (await monosurf(['profile', 'use', 'work'])).exits(0);
  await sandbox.setCookies('sid=1; Max-Age=999');
  const { pid, keeper_pid } = await info();
  (await monosurf(['profile', 'rm', 'work'], { input: 'y\n' })).exits(2);
  assert.equal((await info()).pid, pid);

  (await monosurf(['profile', 'rm', 'work', '--yes'])).exits(0);
  assert.deepEqual([isAlive(pid), isAlive(keeper_pid)], [false, false]);
  assert.equal(existsSync(path.join(home, 'profiles/work')), false);
  (await monosurf(['profile', 'new', 'work'])).exits(0);
  assert.equal((await info()).default, false);
  assert.deepEqual(await sandbox.cookies(), ['none']);
});

test('on a terminal rm asks, and takes silence as no', async (t) => {
  const sandbox = await setUpProfile(t);
  for (const [answer, left] of [['', ['work']], ['y', []]]) {
    const terminal = await openTerminal(sandbox,
      ['sh', '-c', 'monosurf profile rm work; echo "ended $?"; cat']);
    await terminal.shows(/work.*\?/);
    await terminal.type(`${answer}\n`);
    await terminal.shows(/ended \d/);
    assert.deepEqual(await names(sandbox), left);
  }
});

test('a newer or damaged store is named, and left as it is', async (t) => {
  const { monosurf, home } = await setUpProfile(t);
  const file = path.join(home, 'monosurf.db');
  const sound = readFileSync(file);
  const newer = Buffer.from(sound);
  newer.writeUInt32BE(999, USER_VERSION_OFFSET);

  for (const [bytes, cause] of [
    [newer, /newer/],
    [Buffer.from('Not a database. '.repeat(300)), /damaged/],
    [sound.subarray(0, 5000), /damaged/],
    [Buffer.alloc(0), /damaged: it is empty/],
  ]) {
    writeFileSync(file, bytes);
    for (const args of [['profile', 'list'], ['profile', 'new', 'other'], ['start', 'work']]) {
      const { stderr } = (await monosurf(args)).exits(1);
      assert.match(stderr, cause);
      assert.ok(stderr.includes(file), stderr);
    }
    assert.ok(readFileSync(file).equals(bytes));
  }
  rmSync(file);
  assert.match((await monosurf(['start'])).exits(1).stderr, /damaged: it is missing/);
  assert.equal(existsSync(file), false);
});

test('a profile whose record is lost can be stopped, and is never inherited', async (t) => {
  const sandbox = await setUpProfile(t);
  const { monosurf, home, startProfile, stopProfile } = sandbox;
  const file = path.join(home, 'monosurf.db');
  (await monosurf(['profile', 'rm', 'work', '--yes'])).exits(0);
  const withoutWork = readFileSync(file);
  (await monosurf(['profile', 'new', 'work'])).exits(0);
  (await startProfile()).exits(0);
  const { pid, data_dir } = await sandbox.info();

  writeFileSync(file, 'Not a database. '.repeat(300));
  assert.match((await monosurf(['stop'])).exits(1).stderr, /stop --profile NAME/);
  assert.match((await stopProfile()).exits(0).stdout, /Stopped/);
  await ended(pid);

  writeFileSync(file, withoutWork);
  assert.match((await monosurf(['profile', 'new', 'work'])).exits(1).stderr, /earlier profile/);
  assert.deepEqual(await names(sandbox), []);
  assert.ok(existsSync(data_dir));
  (await stopProfile()).exits(0);
});

test('doctor passes a sound set-up, and gives a fix for each fault', async (t) => {
  const { monosurf, writePlugin, writeFile, pluginPath, run, home } = await setUpProfile(t);
  const env = { MONOSURF_BROWSER: '/bin/false' };
  const checks = ({ stdout }) => JSON.parse(stdout);
  const sound = checks(await monosurf(['doctor', '--json']));
  for (const topic of [/browser/, /folder/, /store/, /profile work/, /plugins/]) {
    assert.ok(sound.some(({ check, ok }) => topic.test(check) && ok), `${topic}`);
  }

  (await monosurf(['profile', 'new', 'visible', '--headed'])).exits(0);
  const noScreen = checks(await monosurf(['doctor', '--json'], { env }));
  assert.match(noScreen.find(({ check }) => check === 'profile visible').fix, /desktop/);

  writePlugin('a.test', { commands: { top: { url: '/' } } });
  (await run('mkfifo', [pluginPath('pipe.test')])).exits(0);
  writeFile(path.join(home, 'monosurf.db'), 'Not a database. '.repeat(300));
  const faults = checks((await monosurf(['doctor', '--json'], { env })).exits(3))
    .filter(({ ok }) => !ok);
  for (const topic of [/browser/, /store/, /a\.test/, /pipe\.test/]) {
    assert.ok(faults.some(({ check, fix }) => topic.test(check) && fix), `${topic}`);
  }
});
