// One Windows is shared, since wine is slow to make one. So these run in order, from install to
// uninstall.
import assert from 'node:assert/strict';
import {
  copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync,
} from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import {
  SECRET, accountPlugin, assertNoSecretStored, cookie, echo,
} from '../e2e/login/support/account.js';
import { Sandbox, until } from '../e2e/support/index.js';
import { buildDir, onZ, serveRelays, startWine } from './wine.js';

const INSTALLED = 'C:\\My Programs\\MonoSurf';
const HOME = 'C:\\dätä 日本';
const RELAY = 'C:\\Program Files\\Chromium\\Application\\chrome.exe';
const HOST_KEY = 'Software\\Chromium\\NativeMessagingHosts\\ai.monolex.monosurf';
const EXTENSION = 'chrome-extension://kkmafjogkniapklabbalejfoiinmkgeo/';
const SEED = '--seed=R02S0123456789abcdef0123456789abcdef';
/** Longer than an installer's strings, and with a variable that must stay one. */
const USER_PATH = `${'C:\\some\\folder;'.repeat(130)}%USERPROFILE%\\bin`;
const TEXT = 'naïve "日本語" 😀 a\\\\b\\';

let box;
let wine;
let browsers;

const start = (args, options) => wine.start(`${INSTALLED}\\bin\\monosurf.exe`, args, options);
const monosurf = (args, options) => start(args, options).finished();
const json = async (...args) => (await monosurf([...args, '--json'])).json();
const built = (file) => path.join(buildDir, file);
const withDlls = { env: { WINEPATH: onZ(built('bin')) } };
const me = async () => (await json('a.test', 'me', '--profile', 'work'))[0].sent;

/** NSIS reads its last option to the end of the line, unquoted. */
const runSilently = async (program, lastOption) =>
  (await wine.run(program, ['/S', ...lastOption.split(' ')])).exits(0);
const install = () =>
  runSilently(built(`dist/${readdirSync(built('dist')).at(-1)}`), `/D=${INSTALLED}`);

before(async () => {
  box = await Sandbox.create();
  wine = await startWine(box);
  browsers = await serveRelays(box);
  box.env.MONOSURF_HOME = HOME;
  box.home = wine.local(HOME);
  box.server.route('a.test/*', echo);
  mkdirSync(path.dirname(wine.local(RELAY)), { recursive: true });
  for (const name of readdirSync(built('bin')).filter((file) => file.endsWith('.dll'))) {
    symlinkSync(built(`bin/${name}`), wine.local(`${RELAY}\\..\\${name}`));
  }
  copyFileSync(built('tests/windows/relay.exe'), wine.local(RELAY));
});
after(() => box.close());

test('the unit tests pass', async (t) => {
  const programs = readdirSync(built('tests/unit')).filter((name) => name.endsWith('.exe'));
  assert.ok(programs.length > 0);
  for (const name of programs) {
    await t.test(name, async () => {
      (await wine.run(built(`tests/unit/${name}`), [SEED], withDlls)).exits(0);
    });
  }
});

test('the Windows layer keeps the contracts of its headers', async () => {
  const cwd = path.dirname(box.writeFile('layer/.keep', ''));
  const shell = async (command) => (await box.run('sh', ['-ec', command], { cwd })).exits(0);
  await shell(`
    openssl req -x509 -newkey rsa:2048 -nodes -subj '/CN=Test Browsers LLC' -days 2 \\
      -addext extendedKeyUsage=codeSigning -keyout key.pem -out signer.pem
    openssl x509 -in signer.pem -outform der -out signer.der
    osslsigncode sign -certs signer.pem -key key.pem -in '${wine.local(RELAY)}' -out signed.exe
    LC_ALL=C sed s/RELAY_PORT/RELAY_FORT/ signed.exe >altered.exe`);
  (await wine.run(built('tests/windows/test-windows.exe'), [SEED], { ...withDlls, cwd })).exits(0);
});

test('a silent install adds itself to a long PATH', async () => {
  const value = ['/v', 'Path', '/t', 'REG_EXPAND_SZ', '/d', USER_PATH];
  (await wine.run('reg', ['add', 'HKCU\\Environment', ...value, '/f'])).exits(0);
  await install();
  assert.equal(await wine.registry('Environment', 'Path'), `${USER_PATH};${INSTALLED}\\bin`);
  assert.match((await monosurf(['--version'])).text(), /^monosurf \d[^\r]*$/);
});

test('a browser is found, and its version read without starting it', async () => {
  const [{ kind, path: program, version }] = await json('browsers');
  assert.deepEqual([kind, program, version], ['chromium', RELAY, '1.2.3.4']);
  assert.equal(browsers.size, 0);
});

test('browse --cdp-url keeps Unicode, quotes and line breaks intact', async () => {
  const { browser, httpUrl } = await box.startChromium();
  const url = box.server.route('b.test/', '<h1>Grüße</h1>');
  const script = `document.querySelector('h1').textContent + '\\n' + ${JSON.stringify(TEXT)}`;
  const result = await monosurf(['browse', url, '--cdp-url', httpUrl, '--eval', script]);
  assert.equal(result.text(), `Grüße\n${TEXT}`);
  await browser.stop('SIGINT');
});

test('a throwaway browser carries megabytes over its pipes, and leaves nothing', async () => {
  const result = await monosurf(['browse', 'https://b.test/', '--eval', '"é".repeat(3e6)']);
  assert.ok(result.text() === 'é'.repeat(3e6));
  await until('the browser to end', () => browsers.size === 0);
  const left = readdirSync(wine.local('C:\\users'), { recursive: true });
  assert.deepEqual(left.filter((name) => name.includes('monosurf-run.')), []);
});

test('files with any name are written byte for byte, and a harvest resumes', async () => {
  const url = box.server.route('b.test/list', '<li>é</li><li>two</li><p id=end>End');
  const harvest = ['browse', url, '--collect', 'li', '--until', '#end', '--output', 'C:\\日本.jsonl'];
  (await monosurf(harvest)).exits(0);
  const file = wine.local('C:\\日本.jsonl');
  const whole = readFileSync(file, 'utf8');
  assert.match(whole, /^[^\r\n]*é[^\r\n]*\n[^\r\n]*two[^\r\n]*\n$/);
  assert.notEqual((await monosurf(harvest)).code, 0);

  box.writeFile(file, whole.slice(0, -4));
  (await monosurf([...harvest, '--resume'])).exits(0);
  assert.equal(readFileSync(file, 'utf8'), whole);

  (await monosurf(['browse', url, '--screenshot', 'C:\\é.png'])).exits(0);
  assert.equal(readFileSync(wine.local('C:\\é.png'), 'latin1').slice(1, 8), 'PNG\r\n\x1a\n');
});

test('the library runs a command', async () => {
  const result = await wine.run(built('app/library/websurf.exe'), ['browsers'], withDlls);
  assert.match(result.text(), /1\.2\.3\.4/);
});

test('an agent takes steps, and no spelling opens the data folder to it', async () => {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({
    command: 'wine',
    args: [`${INSTALLED}\\bin\\monosurf.exe`, 'mcp', '--files', 'C:\\'],
    env: box.env,
    stderr: 'ignore',
  }));
  const call = async (name, values) =>
    JSON.stringify((await client.callTool({ name, arguments: values })).content);
  try {
    await call('open', { url: 'https://b.test/' });
    assert.match(await call('snapshot', {}), /Grüße/);
    for (const folder of [HOME, HOME.toUpperCase().replace('C:\\', ''), `${HOME}.`]) {
      const answer = await call('upload', { target: 'input', file: [`${folder}/keys`] });
      assert.match(answer, /data folder is closed/);
    }
  } finally {
    await client.close();
  }
  await until('its browser to end', () => browsers.size === 0);
});

test('killing a command ends its throwaway browser', async () => {
  const url = box.server.route('b.test/slow', () => undefined);
  const command = start(['browse', url]);
  await box.server.requested('b.test/slow');
  command.child.kill('SIGKILL');
  await until('the browser to end', () => browsers.size === 0);
});

test('a saved login reaches a plugin through the keeper, and is sealed on disk', async () => {
  box.writePlugin('a.test', accountPlugin());
  await json('sites', 'sign', 'a.test');
  await json('profile', 'new', 'work');
  const input = JSON.stringify([cookie('sid', SECRET)], null, 2).replaceAll('\n', '\r\n');
  (await monosurf(['cookies', 'import', 'a.test', '-'], { input })).exits(0);
  await json('grant', 'a.test');

  assert.deepEqual(await Promise.all([me(), me(), me()]), Array(3).fill(`sid=${SECRET}`));
  assert.equal(browsers.size, 1);
  assertNoSecretStored(box);
  const files = readdirSync(box.home, { recursive: true });
  assert.deepEqual(files.filter((name) => /snapshots-.*\.key/.test(name)), []);
});

test('an upgrade leaves a running profile running', async () => {
  const { keeper_pid: keeper } = await json('profile', 'info');
  await install();
  assert.equal(await me(), `sid=${SECRET}`);
  assert.equal((await json('profile', 'info')).keeper_pid, keeper);
  assert.equal(await wine.registry('Environment', 'Path'), `${USER_PATH};${INSTALLED}\\bin`);
});

test('a snapshot taken from the browser goes back into an empty one', async () => {
  const url = box.server.route('a.test/renew', {
    headers: { 'set-cookie': `sid=${SECRET}2`, 'content-type': 'text/html' }, body: 'Renewed',
  });
  await json('browse', url, '--profile', 'work');
  await json('cookies', 'save', 'a.test');
  await json('stop');
  await until('the browser to end', () => browsers.size === 0);
  rmSync(path.join(box.dir, 'browsers'), { recursive: true });
  await json('cookies', 'restore', 'a.test');
  assert.equal(await me(), `sid=${SECRET}2`);
});

/** A request of exactly `size` bytes, behind its length. */
function frame(message, size) {
  const text = Buffer.from(JSON.stringify(message).padEnd(size));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(text.length);
  return Buffer.concat([length, text]);
}

/** Calls the host as a browser would: by the registry, and without the shell's variables. */
async function askHost(frames) {
  const manifest = JSON.parse(readFileSync(wine.local(await wine.registry(HOST_KEY))));
  const input = Buffer.concat(frames);
  const host = wine.start(manifest.path, [EXTENSION, '--parent-window=0'], {
    input, env: { MONOSURF_HOME: undefined },
  });
  host.child.stdout.setEncoding('latin1');
  const replies = [];
  let output = Buffer.from((await host.finished()).exits(0).stdout, 'latin1');
  while (output.length > 0) {
    const end = 4 + output.readUInt32LE();
    replies.push(JSON.parse(output.subarray(4, end)));
    output = output.subarray(end);
  }
  return replies;
}

test('the native host is registered, frames in binary, and takes a Sync', async () => {
  await json('bridge', 'install');
  const bridge = start(['bridge', 'a.test']);
  await until('the bridge to be armed', () => /Sync/.test(bridge.errors()));

  // These lengths hold a line feed, a carriage return, Ctrl-Z, and CR LF.
  const status = { version: 1, type: 'status', host: 'a.test' };
  const replies = await askHost([0x10a, 0x10d, 0x11a, 0xa0d].map((size) => frame(status, size)));
  assert.deepEqual(replies.map((reply) => reply.target?.profile), Array(4).fill('work'));

  const cookies = [cookie('sid', `${SECRET}3`, { hostOnly: true })];
  const sync = { ...status, type: 'import', target: replies[0].target, cookies };
  assert.equal((await askHost([frame(sync, 0)]))[0].stored.cookies, 1);
  (await bridge.finished()).exits(0);
  await json('cookies', 'restore', 'a.test', '--replace');
  assert.equal(await me(), `sid=${SECRET}3`);
});

test('the tray unpacks its icons, and a second one opens the window of the first', async () => {
  const program = `${INSTALLED}\\bin\\monosurf-tray.exe`;
  const tray = wine.start(program, ['--at-login']);
  const icon = path.join(box.home, 'icons/monosurf-attention.png');
  await until('the icons', () => existsSync(icon));
  assert.equal(readFileSync(icon, 'latin1').slice(1, 4), 'PNG');

  (await wine.run(program)).exits(0);
  await until('the window', async () =>
    (await box.run('xdotool', ['search', '--onlyvisible', '--name', '^MonoSurf'])).stdout);
  assert.doesNotMatch(tray.errors(), /(Gtk|GLib|GLib-GObject)-CRITICAL/);
  tray.child.kill('SIGKILL');
  await tray.finished();
});

test('a running profile can be removed', async () => {
  await json('profile', 'new', 'other');
  await json('start', 'other');
  await json('profile', 'rm', 'other', '--yes');
  assert.deepEqual(readdirSync(path.join(box.home, 'profiles')), ['work']);
});

test('uninstalling takes only what was installed', async () => {
  await json('stop', 'work');
  box.writeFile(wine.local(`${INSTALLED}\\bin\\mine.txt`), '');
  copyFileSync(wine.local(`${INSTALLED}\\uninstall.exe`), wine.local('C:\\uninstall.exe'));
  await runSilently('C:\\uninstall.exe', `_?=${INSTALLED}`);
  const left = readdirSync(wine.local(INSTALLED), { recursive: true });
  assert.deepEqual(left, ['bin', 'bin/mine.txt']);
  assert.equal(await wine.registry('Environment', 'Path'), USER_PATH);
  assert.equal(await wine.registry(HOST_KEY), undefined);
  assert.ok(existsSync(path.join(box.home, 'profiles/work')));
});
