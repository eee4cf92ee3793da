import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { SECRET, cookie, crash, setCookies, setUpAccount } from '../login/support/account.js';
import { EverydayBrowser } from '../login/support/everyday-browser.js';
import { sync } from '../login/support/host.js';
import { writeBrowser } from '../profiles/support.js';
import { chromiumPath, html, until } from '../support/index.js';
import { startTray } from './support/tray.js';

const FORM = `<form method=post action=/session>
  <input name=user autofocus onfocus="document.title = 'Sign in'"></form>`;

test('Log In signs a profile in, and the tray tells when that login lapses', async (t) => {
  const box = await setUpAccount(t);
  box.server.route('a.test/login', FORM);
  box.server.route('a.test/session', ({ body }) => html('<title>Welcome</title>', {
    headers: { 'set-cookie': `sid=${new URLSearchParams(body).get('user')}; HttpOnly` },
  }));
  const { desktop, notifications, panel, quit } = await startTray(box);

  await panel.click('Log In', 'a.test');
  await desktop.activate(await desktop.window('Sign in'));
  await desktop.xdotool('type', `${SECRET}\n`);
  await desktop.window('Welcome');
  await panel.click('Done: Logging in to a.test');
  await notifications.received('Saved the cookies of a.test in “work”');
  assert.equal(await box.me(), `sid=${SECRET}`);

  await box.visit('https://a.test/logout');
  await box.fails(6, 'a.test', 'me');
  await notifications.received('“work” is logged out of a.test');
  await panel.showsIcon('attention');
  assert.doesNotMatch(JSON.stringify(notifications.shown), new RegExp(SECRET));
  await quit();
});

test('Sync takes a login from the real extension, and Quit disarms the bridge', async (t) => {
  const box = await setUpAccount(t);
  const userDataDir = path.join(box.dir, 'everyday');
  const { extension } = await box.json('bridge', 'install', '--user-data-dir', userDataDir);
  const [{ notifications, panel, quit }, browser] =
    await Promise.all([startTray(box), EverydayBrowser.start(box, { extension, userDataDir })]);
  await browser.allow('*://*.a.test/*');
  await browser.visit(box.server.route('a.test/login', setCookies(`sid=${SECRET}; HttpOnly`)));

  await panel.click('Sync from Browser');
  await panel.item(/^Stop Waiting for Sync \(\d:\d\d left\)$/);
  await panel.showsIcon('armed');
  assert.equal((await browser.sync()).state, 'done');
  await notifications.received('Synced a.test into “work”');
  await panel.item('Sync from Browser');
  assert.equal(await box.me(), `sid=${SECRET}`);

  await panel.click('Sync from Browser');
  await panel.showsIcon('armed');
  await sync(box, [cookie('sid', 'newer')]);
  const offer = await notifications.received('“work” was already logged in to a.test');
  assert.equal(await box.me(), `sid=${SECRET}`);
  notifications.press(offer, 'Replace');
  await until('the synced login', async () => (await box.me()) === 'sid=newer');

  const armed = async () => (await box.json('bridge', 'status')).armed.length;
  await panel.click('Sync from Browser');
  await panel.showsIcon('armed');
  assert.equal(await armed(), 1);
  await quit();
  assert.equal(await armed(), 0);
});

test('the menu starts and stops profiles, and follows the command line and a crash', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  const { desktop, panel, window, quit } = await startTray(box);
  await panel.showsIcon('idle');
  const installAs = (kind) => writeBrowser(box, 'browser', `
    [ "$1" = --version ] && { echo '${kind} 150.0.1.2'; exit; }
    exec "${chromiumPath}" "$@"`);
  await box.ok('profile', 'new', 'my_other', '--browser', installAs('Brave Browser'));
  await panel.click('my_other — stopped', 'Make Default');
  await panel.click('my_other (default) — stopped', 'Start');
  await panel.item('my_other (default) — running');
  await panel.showsIcon('running');
  await panel.click('my_other (default) — running', 'Settings…');
  await window.choose('Window', /^Visible/);
  await window.press('Save');
  await window.lacks('Save');
  await panel.click('Open MonoSurf');
  await window.find(/^Headless until it stops/);
  await crash(box);
  await window.find(/^Visible/);

  installAs('Microsoft Edge');
  await panel.click('my_other (default) — stopped', 'Start');
  await window.press('Start Anyway…');
  await window.press('Start');
  await desktop.window('Chrom');
  await panel.click('my_other (default) — running', 'Stop');
  await panel.showsIcon('idle');
  assert.equal(await box.isRunning(), false);

  await box.ok('profile', 'rm', 'my_other', '--yes');
  await panel.lacks(/my_other/);
  await quit();
});

test('a refused command is offered its grant once, and only the person gives it', async (t) => {
  const box = await setUpAccount(t);
  await box.installPlugin('b.test', { commands: { list: { url: '/', extract_js: '[]' } } });
  const { notifications, panel, window, quit } = await startTray(box);

  for (const words of [['a.test', 'me'], ['a.test', 'me'], ['b.test', 'list']]) {
    assert.equal((await box.fails(5, ...words)).code, 'no_grant');
  }
  await notifications.received('A command asks to read b.test as “work”');
  assert.equal(notifications.shown.length, 2);
  assert.equal((await panel.labels()).filter((label) => /asks/.test(label)).length, 2);
  await panel.showsIcon('attention');

  notifications.press(notifications.shown[0], 'Grant…');
  await window.find('Cancel', ({ focused }) => focused);
  assert.deepEqual(await box.json('grants'), []);
  await window.choose('For', '1 hour');
  await window.press('Grant');
  await panel.lacks(/asks to read a\.test/);
  const [grant, ...others] = await box.json('grants');
  assert.deepEqual([grant.domain, grant.access, others], ['a.test', 'read', []]);
  assert.equal(Math.round((Date.parse(grant.expires) - Date.parse(grant.granted)) / 6e4), 60);

  await panel.click('Open MonoSurf');
  await window.press('Dismiss');
  await panel.showsIcon('idle');
  await box.ok('revoke', 'a.test');
  await box.fails(5, 'b.test', 'list');
  await box.fails(5, 'a.test', 'me');
  await panel.item(/asks to read a\.test/);
  await panel.lacks(/b\.test/);
  await box.ok('grant', 'a.test');
  await panel.showsIcon('idle');
  await quit();
});

test('with no default, Sync asks for the profile; and an expiry is noticed', async (t) => {
  const box = await setUpAccount(t);
  await box.ok('profile', 'new', 'other');
  const { notifications, panel, window, quit } = await startTray(box);
  await panel.click('Sync from Browser');
  await window.choose('Profile', 'work');
  await window.press('Start');
  await panel.showsIcon('armed');
  await sync(box, [cookie('sid', SECRET)]);
  await notifications.received('Synced a.test into “work”');

  await box.ok('grant', 'b.test', '--profile', 'other', '--for', '1s');
  await panel.click('Open MonoSurf');
  await window.open('Sites');
  await window.type('Search sites', 'b.test');
  await window.find(/^Expired on/);
  await quit();
});
