import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { chromium } from 'playwright-core';
import { chromiumPath, freePort, isAlive, setUp, startSilentListener } from '../support/index.js';
import { connectPlaywright, kill, setUpPortProfile, writeBrowser } from './support.js';

const hasIpv6 = Object.values(networkInterfaces()).flat().some(({ address }) => address === '::1');

/** Asserts that neither a command, `start` nor `stop` goes ahead, and returns the error. */
async function refusal({ browse, startProfile, stopProfile, server }) {
  const error = (await browse('https://a.test/echo', ['--json'])).error(5);
  (await startProfile()).exits(5);
  (await stopProfile()).exits(5);
  assert.deepEqual(server.requestsTo('a.test/echo'), []);
  return error;
}

test('Playwright drives a profile through its port, and shares its logins', async (t) => {
  const { port, setCookies, cookies, info } = await setUpPortProfile(t);
  await setCookies('ours=1');
  assert.equal((await info()).port, port);
  const page = await (await connectPlaywright(t, port)).newPage();
  await page.goto('https://a.test/set?cookie=theirs=2');
  await page.goto('https://a.test/echo');
  assert.equal(await page.textContent('pre'), 'ours=1; theirs=2');
  assert.deepEqual(await cookies(), ['ours=1', 'theirs=2']);
});

test('we drive a browser that Playwright launched, and leave its page alone', async (t) => {
  const { server, monosurf, env, dir, defer } = await setUp(t);
  const port = await freePort();
  const context = await chromium.launchPersistentContext(path.join(dir, 'playwright'), {
    executablePath: chromiumPath,
    args: [`--remote-debugging-port=${port}`, ...server.browserFlags()],
    env,
  });
  defer(() => context.close());
  const [page] = context.pages();
  await page.goto(server.route('a.test/theirs', '<script>document.cookie = "by=them"</script>'));

  const url = server.route('a.test/', ({ headers }) => headers.cookie);
  const result = await monosurf(['browse', url, '--cdp-url', `http://127.0.0.1:${port}`]);
  assert.equal(result.text(), 'by=them');
  assert.equal(await page.evaluate(() => location.pathname), '/theirs');
});

for (const host of ['127.0.0.1', '::1']) {
  const skip = host === '::1' && !hasIpv6 && 'this machine has no IPv6 loopback';
  test(`a stranger on the port at ${host} is named, and gets no byte`, { skip }, async (t) => {
    const sandbox = await setUpPortProfile(t);
    const stranger = await startSilentListener(t, sandbox.port, host);
    const { message, hint } = await refusal(sandbox);
    assert.match(message, new RegExp(`${process.pid}.*node`));
    assert.match(hint, /--cdp-url/);
    assert.equal(stranger.sockets.length, 0);

    stranger.close();
    assert.deepEqual(await sandbox.cookies(), ['none']);
  });
}

for (const suffix of ['2', ' 2', '/inner']) {
  test(`a real browser whose folder is ours plus "${suffix}" is foreign`, async (t) => {
    const sandbox = await setUpPortProfile(t);
    const { browser } = await sandbox.startChromium({
      userDataDir: (await sandbox.info()).data_dir + suffix,
      flags: [`--remote-debugging-port=${sandbox.port}`],
    });
    assert.equal((await refusal(sandbox)).code, 'foreign_listener');
    assert.ok(isAlive(browser.child.pid));
  });
}

test('a listener that merely names our folder proves nothing, and gets no byte', async (t) => {
  const sandbox = await setUpPortProfile(t);
  const flag = `--user-data-dir=${(await sandbox.info()).data_dir}`;
  const listen = `require('net').createServer(() => console.log('connected'))
    .listen(${sandbox.port}, '127.0.0.1', () => console.log('listening'))`;
  for (const [argument, code] of [
    [`a note on ${flag} --and more`, 'foreign_listener'],
    [flag, 'unknown_listener'],
  ]) {
    const stranger = sandbox.spawn(process.execPath, ['-e', listen, '--', argument]);
    await stranger.printed('stdout', /listening/);
    assert.equal((await refusal(sandbox)).code, code);
    assert.ok(isAlive(stranger.child.pid));
    assert.equal(stranger.stdout, 'listening\n');
    await stranger.stop();
  }
});

test('our own browser is taken back after its keeper dies, whoever is connected', async (t) => {
  const { port, setCookies, cookies, info, stopProfile } = await setUpPortProfile(t);
  await setCookies('sid=1');
  await connectPlaywright(t, port);
  const { pid } = await info();
  await kill((await info()).keeper_pid);
  assert.deepEqual(await cookies(), ['sid=1']);
  assert.equal((await info()).pid, pid);

  await kill((await info()).keeper_pid);
  (await stopProfile()).exits(0);
  assert.equal(isAlive(pid), false);
  assert.deepEqual(await cookies(), ['sid=1']);
});

test('a recorded process number that was recycled is dropped, and never signalled', async (t) => {
  const { spawn, writeFile, stopProfile, info, home } = await setUpPortProfile(t);
  const { child } = spawn('cat', [], { input: null });
  const record = writeFile(path.join(home, 'profiles/work/browser.pid'), `${child.pid}\n`);
  (await stopProfile()).exits(0);
  assert.equal((await info()).running, false);
  assert.deepEqual([isAlive(child.pid), existsSync(record)], [true, false]);
});

test('a browser that never opens its port is ended, and its last words are shown', async (t) => {
  const sandbox = await setUpPortProfile(t);
  const browser = writeBrowser(sandbox, 'deaf-chromium',
    'echo "pid $$ requires a non-default data directory" >&2; exec tail -f /dev/null');
  const result = await sandbox.startProfile(['--browser', browser, '--timeout', '3']);
  const [, pid] = result.exits(8).stderr.match(/pid (\d+) requires a non-default data directory/);
  assert.equal(isAlive(pid), false);
  assert.deepEqual(await sandbox.cookies(), ['none'], 'a failed launch pins nothing');
});
