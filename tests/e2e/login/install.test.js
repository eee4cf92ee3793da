import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync }
  from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binDir, setUp } from '../support/index.js';
import { EXTENSION_ORIGIN } from './support/host.js';

const MANIFEST = 'NativeMessagingHosts/ai.monolex.monosurf.json';

/** A user who has no browser on PATH, and just these folders. */
async function setUpHome(t, ...folders) {
  const box = await setUp(t);
  box.env.PATH = binDir;
  const inHome = (...names) => path.join(box.env.HOME, ...names);
  for (const folder of folders) mkdirSync(inHome(folder), { recursive: true });
  return Object.assign(box, { inHome });
}

test('install registers with each browser found, and uninstall undoes it', async (t) => {
  const folders = ['moved/BraveSoftware/Brave-Browser', 'moved/microsoft-edge'];
  const { env, inHome, monosurf } = await setUpHome(t, ...folders);
  env.XDG_CONFIG_HOME = inHome('moved');

  const { stdout } = (await monosurf(['bridge', 'install'])).exits(0);
  const status = async () => (await monosurf(['bridge', 'status', '--json'])).json();
  const { installed, extension, browsers } = await status();
  assert.ok(installed && stdout.includes(`pick ${extension}`));
  assert.deepEqual(browsers.map(({ registered }) => registered), [true, true]);
  for (const folder of folders) {
    assert.ok(stdout.includes(inHome(folder, MANIFEST)));
    const manifest = JSON.parse(readFileSync(inHome(folder, MANIFEST)));
    assert.deepEqual(manifest.allowed_origins, [EXTENSION_ORIGIN]);
  }

  (await monosurf(['bridge', 'uninstall'])).exits(0);
  assert.ok(![extension, ...folders.map((folder) => inHome(folder, MANIFEST))].some(existsSync));
  assert.equal((await status()).installed, false);
});

test('a browser with a data folder of its own is remembered', async (t) => {
  const { inHome, monosurf } = await setUpHome(t);
  const status = async () => (await monosurf(['bridge', 'status', '--json'])).json();
  const install = async (...args) => (await monosurf(['bridge', 'install', ...args])).exits(0);
  await install('--user-data-dir', inHome('my browser'));
  writeFileSync(inHome('my browser', MANIFEST), '{}');
  assert.match((await status()).problem, /no browser has a manifest/);

  await install();
  assert.equal((await status()).installed, true);
  (await monosurf(['bridge', 'uninstall'])).exits(0);
  assert.ok(!existsSync(inHome('my browser', MANIFEST)));
  assert.match((await monosurf(['bridge', 'instal', '--json'])).error(2).hint, /bridge install/);
});

test('with no browser to register with, install fails and names the option', async (t) => {
  const { monosurf } = await setUpHome(t);
  assert.match((await monosurf(['bridge', 'install', '--json'])).error(8).hint, /--user-data-dir/);
});

test('a sandboxed browser gets a warning and the way round it', async (t) => {
  const { monosurf } = await setUpHome(
    t, 'snap/chromium/common/chromium', '.var/app/com.google.Chrome/config/google-chrome');
  const { stderr } = (await monosurf(['bridge', 'install'])).exits(0);
  assert.match(stderr, /may not work in the snap of Chromium.*monosurf login/);
  assert.match(stderr, /may not work in the flatpak of Chrome/);
});

test('doctor notices that the programs have moved, and install mends it', async (t) => {
  const { inHome, run, monosurf } = await setUpHome(t, '.config/vivaldi', 'old');
  for (const program of ['monosurf', 'monolex-native-host']) {
    copyFileSync(path.join(binDir, program), inHome('old', program));
  }
  (await run(inHome('old', 'monosurf'), ['bridge', 'install'])).exits(0);
  renameSync(inHome('old'), inHome('new'));
  const finding = async () => JSON.parse((await monosurf(['doctor', '--json'])).stdout)
    .find(({ check }) => check === 'bridge');

  assert.match((await finding()).fix, /monosurf bridge install/);
  (await monosurf(['bridge', 'install'])).exits(0);
  assert.match((await finding()).detail, /starts, and is registered with Vivaldi/);
});
