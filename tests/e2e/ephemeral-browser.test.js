import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import {
  chromiumPath, crashPagesOf, descendantsOf, html, isAlive, processesNaming, setUp, until,
} from './support/index.js';

const browsersOf = ({ tmp }) => processesNaming(`--user-data-dir=${tmp}/`);
const foldersOf = ({ tmp }) => readdirSync(tmp).filter((name) => name.startsWith('monosurf-'));
const hasEnded = ({ pid }) => !isAlive(pid);

/** Starts a command that waits for ever, and resolves once its page is running. */
async function startWaiting(sandbox, options) {
  const url = sandbox.server.route('a.test/wait', '<script>onload = () => fetch("/up")</script>');
  const command = sandbox.start(['browse', url, '--wait', '.never', '--timeout', '5m'], options);
  await sandbox.server.requested('a.test/up');
  const family = descendantsOf(command.child.pid);
  // Launch scripts come before the browser, and the browser's helpers have a --type.
  const browser = family.findLast(({ commandLine }) =>
    commandLine.includes('--user-data-dir=') && !commandLine.includes('--type='));
  return { command, browser, family };
}

const fakeBrowser = ({ writeFile }, script) => ({
  env: { MONOSURF_BROWSER: writeFile('fake browser', `#!/bin/sh\n${script}\n`, { mode: 0o755 }) },
});

for (const [name, env] of [['default', {}], ['full', { MONOSURF_BROWSER: chromiumPath }]]) {
  test(`the ${name} browser leaves no file, process or cookie behind`, async (t) => {
    const sandbox = await setUp(t);
    const { server, monosurf, tmp } = sandbox;
    const url = server.route('a.test/', ({ headers }) =>
      html(`cookie: ${headers.cookie}`, { headers: { 'set-cookie': 'id=1; Max-Age=999' } }));
    for (let visit = 0; visit < 2; visit++) {
      assert.equal((await monosurf(['browse', url], { env })).text(), 'cookie: undefined');
    }
    (await monosurf(['browse', 'https://a.test/missing'], { env })).exits(7);
    await until('the browser to end', () => browsersOf(sandbox).length === 0);
    assert.deepEqual(readdirSync(tmp), []);
  });
}

test('the browser has a private folder, no port, and its sandbox unless run by root', async (t) => {
  const sandbox = await setUp(t);
  const { browser } = await startWaiting(sandbox);
  assert.match(browser.commandLine, /--remote-debugging-pipe/);
  assert.match(browser.commandLine, /--password-store=basic/, 'it asks no keyring');
  assert.doesNotMatch(browser.commandLine,
    /--remote-debugging-port|--remote-allow-origins|--disable-web-security|site-isolation/);
  assert.equal(browser.commandLine.includes('--no-sandbox'), process.getuid() === 0);
  const [folder] = foldersOf(sandbox);
  assert.equal(statSync(path.join(sandbox.tmp, folder)).mode & 0o777, 0o700);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  test(`${signal} takes the browser and its folder along`, async (t) => {
    const sandbox = await setUp(t);
    const { command, family } = await startWaiting(sandbox);
    command.child.kill(signal);
    assert.notEqual((await command.finished()).code, 0);
    await until('the browser to end', () => family.every(hasEnded));
    assert.deepEqual(foldersOf(sandbox), []);
  });
}

test('after kill -9 the browser ends, and the next run removes its folder', async (t) => {
  const sandbox = await setUp(t);
  const { command, family } = await startWaiting(sandbox);
  const url = sandbox.server.route('a.test/', 'ok');
  const [folder] = foldersOf(sandbox);
  (await sandbox.monosurf(['browse', url])).exits(0);
  assert.deepEqual(foldersOf(sandbox), [folder], 'a folder in use is left alone');

  await command.stop('SIGKILL');
  await until('the browser to end', () => family.every(hasEnded));
  (await sandbox.monosurf(['browse', url])).exits(0);
  assert.deepEqual(foldersOf(sandbox), []);
});

test('removing old folders follows no link', async (t) => {
  const { server, monosurf, writeFile, tmp } = await setUp(t);
  const precious = writeFile('precious/file', 'keep me');
  symlinkSync(path.dirname(precious), path.join(tmp, 'monosurf-AAAAAA'));
  (await monosurf(['browse', server.route('a.test/', 'ok')])).exits(0);
  assert.ok(existsSync(precious));
});

test('a reader that closes the pipe early leaves nothing behind', async (t) => {
  const sandbox = await setUp(t);
  // A list is printed while its browser still runs, and this one is more than a pipe holds.
  const rows = Array.from({ length: 900 }, (_, n) => `<p>${n} ${'word '.repeat(200)}`);
  const url = sandbox.server.route('a.test/', rows.join(''));
  const result = await sandbox.run('sh', ['-c', `monosurf browse ${url} --collect p | head -1`]);
  assert.match(result.json().text, /^0 word/);
  await until('the browser to end', () => browsersOf(sandbox).length === 0);
  assert.deepEqual(foldersOf(sandbox), []);
});

test('a noisy wrapper that forks the browser and exits still works, and is ended', async (t) => {
  const sandbox = await setUp(t);
  const options = fakeBrowser(sandbox,
    `yes chatter | head -c 1000000 | tee /dev/stderr\n"${chromiumPath}" "$@" &`);
  const result = await sandbox.monosurf(['browse', sandbox.server.route('a.test/', 'ok')], options);
  assert.deepEqual([result.text(), result.stderr], ['ok', '']);
  await until('the browser to end', () => browsersOf(sandbox).length === 0);
});

test("the browser gets none of the caller's descriptors", async (t) => {
  const sandbox = await setUp(t);
  const options = fakeBrowser(sandbox, `ls -l /proc/$$/fd/ >"${sandbox.dir}/descriptors"`);
  const script = 'monosurf browse https://a.test/ </dev/zero >callers-out 9>callers-lock';
  (await sandbox.run('sh', ['-c', script], options)).exits(8);
  const listing = readFileSync(path.join(sandbox.dir, 'descriptors'), 'utf8');
  assert.match(listing, / 3 -> /);
  assert.doesNotMatch(listing, /callers-|\/dev\/zero/);
});

test('a browser that has no sandbox is reported, and not retried without one', async (t) => {
  const sandbox = await setUp(t);
  const options = fakeBrowser(sandbox, `case "$*" in *--user-data-dir*) ;; *) exit ;; esac
    echo launch >>"${sandbox.dir}/launches"
    echo '[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! AppArmor' >&2
    exit 134`);
  const args = ['browse', 'https://a.test/', '--timeout', '5m', '--json'];
  const { message, hint } = (await sandbox.monosurf(args, options)).error(8);
  assert.match(message, /No usable sandbox/);
  assert.match(hint, /Chrom/);
  assert.equal(readFileSync(path.join(sandbox.dir, 'launches'), 'utf8'), 'launch\n');
  assert.deepEqual(foldersOf(sandbox), []);
});

test('a browser that never answers is given up on, and ended', async (t) => {
  const sandbox = await setUp(t);
  const options = fakeBrowser(sandbox, 'trap "" TERM; tail -f /dev/null');
  const args = ['browse', 'https://a.test/', '--timeout', '0.5'];
  const { code } = await sandbox.monosurf(args, options);
  assert.ok([4, 8].includes(code), `exit ${code}`);
  await until('the browser to end', () => browsersOf(sandbox).length === 0);
  assert.deepEqual(foldersOf(sandbox), []);
});

test('a browser that dies fails the command without waiting for the deadline', async (t) => {
  const sandbox = await setUp(t);
  const { command, browser } = await startWaiting(sandbox);
  process.kill(browser.pid, 'SIGKILL');
  (await command.finished()).exits(8);
  assert.deepEqual(foldersOf(sandbox), []);
});

test('a page that crashes fails the command without waiting for the deadline', async (t) => {
  const sandbox = await setUp(t);
  const { command } = await startWaiting(sandbox);
  crashPagesOf(command.child.pid);
  assert.match((await command.finished()).exits(8).stderr, /crash/i);
});

test('browser flags that are badly quoted are named', async (t) => {
  const { monosurf } = await setUp(t);
  const env = { MONOSURF_BROWSER_ARGS: "'--unclosed", MONOSURF_BROWSER: '/bin/false' };
  const { stderr } = (await monosurf(['browse', 'https://a.test/'], { env })).exits(2);
  assert.match(stderr, /MONOSURF_BROWSER_ARGS/);
});

test("the browser gets the user's proxy, and never the user's own data folder", async (t) => {
  const { monosurf, writeFile } = await setUp(t);
  const script = '#!/bin/sh\necho "proxy: $https_proxy" >&2\n';
  const browser = writeFile('browser', script, { mode: 0o755 });
  const browse = ['browse', 'https://a.test/', '--browser', browser];
  const proxied = await monosurf(browse, { env: { https_proxy: 'http://proxy.test' } });
  assert.match(proxied.exits(8).stderr, /proxy: http:\/\/proxy\.test/);
  const env = { MONOSURF_BROWSER_ARGS: '--user-data-dir=everyday' };
  assert.match((await monosurf(browse, { env })).exits(2).stderr, /--user-data-dir/);
});
