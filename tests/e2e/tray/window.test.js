import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { SECRET, accountPlugin, cookie, setUpAccount } from '../login/support/account.js';
import { Registry } from '../registry/support.js';
import { until } from '../support/index.js';
import { startTray, trayPath } from './support/tray.js';

/** For each page, the control that takes the focus, and one that shows once the page has loaded. */
const PAGES = [
  ['New Profile…', 'Remove Work'],
  ['Search sites', 'Grant write'],
  ['Search sites', 'Ready to Run'],
  ['Only this site', 'github.com'],
  ['Reinstall', 'Run Checks'],
];

/** Tab also stops at the page switcher's buttons, and at a table's headings. */
const OTHER_STOPS = PAGES.length + 2;

async function assertTabReachesAll({ keys, window }, sign) {
  await window.find(sign);
  await window.assertControlsAreNamed();
  const controls = await window.controls();
  const reached = await window.followFocus();
  const missed = () => controls.filter(({ name }) => !reached.has(name));
  await keys(...Array(controls.length + OTHER_STOPS).fill('Tab'));
  await until('Tab', () => missed().length === 0).catch(() =>
    assert.fail(`Tab never reaches: ${missed().map(({ name }) => name).join(', ')}`));
}

test('the first run leads through a profile and the extension, to every page', async (t) => {
  const box = await setUpAccount(t, { plugin: null, profile: null });
  box.writeFile('home/.config/chromium/Local State', '{}');
  const session = await startTray(box);
  const { desktop, keys, panel, window, quit } = session;
  await panel.item('Log In', 'github.com');
  await window.find('Welcome to MonoSurf');

  await keys('alt+c');
  await window.type('Name', 'a/b');
  await window.press('Create');
  await window.find(/cannot be a name\. Use up to/);
  await window.type('Name', ' Work ');
  await window.choose('Browser', /^chrom/);
  await window.choose('Window', /^Visible/);
  await window.press('Create');
  await window.find('Done');
  const [profile] = await box.json('profile', 'list');
  assert.deepEqual([profile.name, profile.headed], ['Work', true]);
  assert.match(profile.browser_path, /chrom/);

  await window.press('Install');
  await window.find((await box.json('bridge', 'status')).extension);
  await window.press('Log In…');
  await window.type('Site', 'not a site');
  await window.press('Open');
  await window.find(/not a site/);
  await desktop.xdotool('key', 'Escape');
  await window.find('Welcome to MonoSurf');

  await box.ok('grant', 'github.com');
  await assertTabReachesAll(session, 'Log In…');
  for (const [index, [first, last]] of PAGES.entries()) {
    await keys(`alt+${index + 1}`);
    await window.find(first, ({ focused }) => focused);
    await assertTabReachesAll(session, last);
  }

  const entry = path.join(box.env.HOME, '.config/autostart/monosurf-tray.desktop');
  await window.press('Start at login');
  await until('the entry', () => existsSync(entry));
  assert.ok(readFileSync(entry, 'utf8').includes(`=${box.home}" "${trayPath}" "--at-login"`));
  await window.press('Start at login');
  await until('the entry to go', () => !existsSync(entry));

  await window.open('Profiles');
  await window.press('Settings of Work');
  await window.choose('Window', /^Headless/);
  await window.press('Save');
  await window.find(/^Headless · /);
  assert.equal((await box.json('profile', 'info')).starts_headed, false);

  await window.press('Remove Work');
  await window.press('Cancel');
  await window.press('Remove Work');
  assert.equal((await box.json('profile', 'list')).length, 1);
  await window.press('Remove');
  await window.find('No Profiles');
  assert.deepEqual(await box.json('profile', 'list'), []);
  await quit();
});

test('Sites shows and changes trust, logins and grants, and Activity lists it', async (t) => {
  const description = '<b>社内</b> & <span size="x';
  const plugin = accountPlugin({ description, origins: ['b.test'] });
  const box = await setUpAccount(t, { plugin });
  const { panel, window, quit } = await startTray(box);
  await panel.click('Open MonoSurf');
  await window.open('Sites');
  await window.type('Search sites', '社内');
  await window.find(description);
  await window.find('Source: local');

  await window.find('No saved login');
  await box.importCookies([cookie('sid', SECRET)]);
  await window.find(/^1 cookie · .* · from import$/);

  await window.press('Grant write');
  await window.find('a.test, b.test');
  await window.assertControlsAreNamed();
  await window.press('Grant');
  await window.find(/^Granted until \d/);
  assert.deepEqual((await box.json('grants')).map(({ access }) => access), ['write']);

  const file = box.pluginPath('a.test');
  const edit = (from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
  edit('/me', '/reviewed');
  await window.find(/^Lapsed/);
  await window.press('Review…');
  assert.match(await window.read('Changes'), /\/me.*\/reviewed/);
  edit('/reviewed', '/swapped\u202e');
  await window.press('Sign');
  await window.find(/not the one that was reviewed/);
  await box.fails(5, 'sites', 'verify', 'a.test');
  await window.press('Cancel');
  await window.press('Review…');
  assert.match(await window.read('Changes'), /swapped<U\+202E>/);
  await window.press('Sign');
  await window.find('Signed plugin');
  await box.ok('sites', 'verify', 'a.test');

  await window.press('Revoke write');
  await window.lacks('Revoke write');
  await window.press('Log Out…');
  await window.press('Log Out');
  await window.find('No saved login');
  assert.deepEqual([await box.json('grants'), await box.json('cookies', 'list')], [[], []]);

  const registry = await Registry.start(box);
  await registry.upload('pulled.test');
  await box.ok('registry', 'add', registry.url, '--key', registry.key);
  await box.ok('sites', 'pull', 'pulled.test');
  await window.type('Search sites', 'pulled');
  await window.find(`Source: ${(await box.json('sites', 'verify', 'pulled.test'))[0].source}`);
  await box.ok('registry', 'rm', registry.url);
  await window.find('The plugin is not signed');

  await window.open('Activity');
  await window.find('forget');
  await box.ok('grant', 'c.test');
  await window.find('c.test');
  await window.type('Only this site', 'c.test');
  await window.find('1 event');
  await quit();
});

test('damaged data is an error that says what to do, and never an empty list', async (t) => {
  const box = await setUpAccount(t, { plugin: null, profile: null });
  box.writeFile(path.join(box.home, 'monosurf.db'), 'not a database'.repeat(100));
  const { panel, window, quit } = await startTray(box);
  await panel.showsIcon('attention');
  await panel.click(/cannot read its data/);
  await window.find('Cannot List the Profiles');
  await window.open('Activity');
  await window.find('Cannot Read the Log');
  await window.open('Set-up');
  await window.press('Run Checks');
  await window.find('Failed');
  await quit();
});
