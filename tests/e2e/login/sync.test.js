import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { html, repoRoot } from '../support/index.js';
import { SECRET, accountPlugin, assertNoSecretStored, echo, setCookies, setUpAccount }
  from './support/account.js';
import { startDesktop } from './support/desktop.js';
import { EverydayBrowser } from './support/everyday-browser.js';
import { EXTENSION_ORIGIN, arm } from './support/host.js';

/** Installs the bridge and loads its extension. The browser has no MONOSURF_HOME of its own. */
async function connectBrowser(box, { env, ...options } = {}) {
  const userDataDir = path.join(box.dir, 'everyday');
  const { extension } = await box.json('bridge', 'install', '--user-data-dir', userDataDir);
  env = { ...env, MONOSURF_HOME: undefined };
  return EverydayBrowser.start(box, { extension, userDataDir, env, ...options });
}

test('Sync in the real popup signs a fresh profile in', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  await box.installPlugin('app.a.test', accountPlugin());
  box.server.route('app.a.test/*', echo);
  const browser = await connectBrowser(box);
  assert.equal(`chrome-extension://${browser.extensionId}/`, EXTENSION_ORIGIN);
  await browser.allow('*://*.app.a.test/*', '*://a.test/*');

  const partitioned = (pair) => `${pair}; Secure; SameSite=None; Partitioned`;
  const frame = box.server.route('app.a.test/frame', setCookies(partitioned('embedded=1')));
  await browser.visit(box.server.route('b.test/', html(`<iframe src=${frame}></iframe>`)));
  await browser.visit(box.server.route('mail.a.test/', setCookies('sibling=1')));
  await browser.visit(box.server.route('app.a.test/login', setCookies(
    `sid=${SECRET}; Domain=a.test; Secure; HttpOnly`, 'deep=1; Path=/deep',
    partitioned('p=1'), 'p=2',
  )));

  const unarmed = await browser.sync();
  assert.match(unarmed.text, /monosurf bridge app\.a\.test/);
  assert.deepEqual(await box.json('cookies', 'list'), []);

  const bridge = await arm(box, 'app.a.test');
  const popup = await browser.openPopup();
  assert.match((await popup.settled()).text, /Site\napp\.a\.test\nProfile\nwork\n/);
  assert.match((await popup.sync()).text, /4 cookies copied/);
  assert.deepEqual((await popup.page.evaluate('chrome.permissions.getAll()')).origins, []);
  assert.match((await bridge.finished()).text(), /Saved 4 cookies of app\.a\.test.*granted read/);

  assert.deepEqual(await box.json('app.a.test', 'me'), [{ sent: `p=1; p=2; sid=${SECRET}` }]);
  assert.equal(await box.visit('http://app.a.test/deep'), 'deep=1; p=2');
  assertNoSecretStored(box);

  await browser.closePopup(popup);
  const again = await arm(box, 'app.a.test');
  assert.equal((await browser.sync()).state, 'done');
  assert.match((await again.finished()).stderr, /cookies restore app\.a\.test --replace/);
});

test('the popup names the cause and the fix when it cannot Sync', async (t) => {
  const box = await setUpAccount(t);
  const browser = await EverydayBrowser.start(box);
  assert.equal(`chrome-extension://${browser.extensionId}/`, EXTENSION_ORIGIN);
  assert.match((await browser.sync()).text, /No site in this tab/);

  await browser.allow('*://*.a.test/*');
  await browser.visit('https://b.test/');
  assert.match((await browser.sync()).text, /host not found[^]*monosurf bridge install/);

  await box.ok('bridge', 'install', '--user-data-dir', browser.userDataDir);
  const bridge = await arm(box, 'a.test');
  assert.match((await browser.sync()).text, /armed for a\.test[^]*monosurf bridge b\.test/);
  await browser.visit('https://a.test/');
  assert.match((await browser.sync()).text, /not signed in/);
  (await bridge.finished()).exits(6);
});

test('the permission prompt closes the popup, which comes back with the outcome', async (t) => {
  const box = await setUpAccount(t);
  const desktop = await startDesktop(box);
  const browser = await connectBrowser(box, { headless: false, env: desktop.env });
  await browser.visit(box.server.route('a.test/login', setCookies('sid=1')));
  await arm(box, 'a.test');

  const popup = await browser.openPopup();
  await popup.press();
  await browser.popupClosed(popup);
  await desktop.xdotool('key', 'Escape');
  assert.match((await (await browser.popup()).settled()).text, /not allowed[^]*choose Allow/);
  assert.deepEqual(await box.json('cookies', 'list'), []);
});

const manifest = JSON.parse(readFileSync(path.join(repoRoot, 'extension/manifest.json')));

test('a browser without cookies.getPartitionKey cannot load the extension', () => {
  assert.ok(Number(manifest.minimum_chrome_version) >= 132);
});

test('the extension can read no site by itself, and runs in no page', () => {
  for (const key of ['host_permissions', 'content_scripts', 'externally_connectable']) {
    assert.equal(manifest[key], undefined);
  }
  assert.match(manifest.content_security_policy.extension_pages, /^default-src 'none'(?!.*connect)/);
});
