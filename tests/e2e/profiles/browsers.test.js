import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { startKeyring } from '../login/support/keyring.js';
import { chromiumPath, setUp } from '../support/index.js';
import { setUpProfile, writeBrowser } from './support.js';

/** The real browser under another name and version. Each launch leaves NAME.launched. */
const disguise = (sandbox, name, version) => writeBrowser(sandbox, name, `
  [ "$1" = --version ] && { echo '${version}'; exit; }
  : >"$0.launched"
  exec "${chromiumPath}" "$@"`);

function wasLaunched(browser) {
  const marked = existsSync(`${browser}.launched`);
  rmSync(`${browser}.launched`, { force: true });
  return marked;
}

test('browsers are listed with versions, and chosen by number, kind or path', async (t) => {
  const sandbox = await setUp(t);
  const { server, monosurf, env, dir } = sandbox;
  env.PATH = path.join(dir, 'bin') + path.delimiter + env.PATH;
  const places = {
    edge: 'bin/microsoft-edge-stable',
    brave: 'bin/brave-browser',
    playwright: 'home/.cache/ms-playwright/chromium-1200/chrome-linux64/chrome',
    puppeteer: 'home/.cache/puppeteer/chrome/linux-150.0.1.2/chrome-linux64/chrome',
  };
  for (const place of Object.values(places)) disguise(sandbox, place, 'Some Browser 150.0.1.2');

  const listed = (await monosurf(['browsers', '--json'])).json();
  const entry = (kind) => listed.find((browser) => browser.path === path.join(dir, places[kind]));
  assert.deepEqual(listed.map(({ number }) => number), listed.map((_, index) => index + 1));
  for (const kind of Object.keys(places)) {
    assert.deepEqual([entry(kind).kind, entry(kind).version], [kind, '150.0.1.2']);
  }

  const url = server.route('a.test/', 'ok');
  const browse = (choice) => monosurf(['browse', url, '--browser', choice]);
  for (const [kind, field] of [['edge', 'number'], ['brave', 'kind'], ['playwright', 'path']]) {
    (await browse(`${entry(kind)[field]}`)).exits(0);
    assert.ok(wasLaunched(entry(kind).path), field);
  }
  for (const choice of ['0', '99', 'netscape']) (await browse(choice)).exits(8);
});

test('a snap is passed over, and says why when it is chosen and fails', async (t) => {
  const sandbox = await setUpProfile(t);
  const { env, dir, startProfile, info } = sandbox;
  env.PATH = path.join(dir, 'bin') + path.delimiter + env.PATH;
  const snap = writeBrowser(sandbox, 'bin/google-chrome-stable', `# exec /snap/bin/chromium "$@"
    echo 'Failed to create SingletonLock: Permission denied (13)' >&2; exit 21`);
  disguise(sandbox, 'bin/brave-browser', 'Brave Browser 150.0.1.2');

  const { stderr } = (await startProfile(['--browser', snap])).exits(8);
  assert.match(stderr, /Permission denied[^]*snap/);
  (await startProfile([], { env: { MONOSURF_BROWSER: undefined } })).exits(0);
  assert.notEqual((await info()).browser_path, snap);
});

test('another kind of browser is refused before launch, but an update is not', async (t) => {
  const sandbox = await setUpProfile(t);
  const { startProfile, stopProfile, browse, info, env } = sandbox;
  delete env.MONOSURF_BROWSER;
  const edge = disguise(sandbox, 'microsoft-edge', 'Microsoft Edge 150.0.1.2');
  const brave = disguise(sandbox, 'v1/brave-browser', 'Brave Browser 150.0.1.2');
  const updated = disguise(sandbox, 'v2/brave-browser', 'Brave Browser 151.0.3.4');
  (await startProfile(['--browser', brave])).exits(0);
  (await browse('https://a.test/echo', ['--browser', edge])).exits(5);
  (await stopProfile()).exits(0);
  assert.match((await startProfile(['--browser', edge])).exits(5).stderr, /--allow-binary-change/);
  assert.equal(wasLaunched(edge), false);

  (await startProfile(['--browser', updated])).exits(0);
  (await stopProfile()).exits(0);
  assert.ok(wasLaunched(updated));
  (await startProfile()).exits(0);
  assert.ok(wasLaunched(updated), 'the profile remembers its browser');

  (await startProfile(['--browser', edge, '--allow-binary-change'])).exits(0);
  assert.deepEqual([(await info()).browser, wasLaunched(edge)], ['edge', true]);
});

test('a profile whose cookies are under the keyring does not start without it', async (t) => {
  const sandbox = await setUpProfile(t);
  const { startProfile, stopProfile, setCookies, cookies, monosurf, env } = sandbox;
  const withoutKeyring = { env: { ...env } };
  const keyring = await startKeyring(sandbox);
  Object.assign(env, keyring.env);
  await setCookies('sid=1; Max-Age=999');
  (await stopProfile()).exits(0);
  assert.notDeepEqual(await keyring.items(), []);

  assert.match((await startProfile([], withoutKeyring)).exits(5).stderr, /keyring/);
  await keyring.lock();
  const locked = await startProfile();
  assert.notEqual(locked.code, 0);
  assert.match(locked.stderr, /keyring[^]*[Uu]nlock/);
  const throwaway = await monosurf(['browse', 'https://a.test/echo', '--browser', chromiumPath]);
  assert.equal(throwaway.text(), 'none', 'a throwaway browser needs no keyring');

  await keyring.unlock();
  assert.deepEqual(await cookies(), ['sid=1']);
});
