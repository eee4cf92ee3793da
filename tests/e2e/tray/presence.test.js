import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setUpAccount } from '../login/support/account.js';
import { setUp } from '../support/index.js';
import { startSession, startTray, trayPath } from './support/tray.js';

test('with no display it says so and exits', async (t) => {
  const box = await setUp(t);
  assert.match((await box.run(trayPath)).exits(1).stderr, /no display[^]*`monosurf` command/);
  assert.match((await box.run(trayPath, ['--version'])).text(), /^monosurf-tray \d/);
  assert.match((await box.run(trayPath, ['--tray'])).exits(2).stderr, /--help/);
});

test('there is always something to click, whenever the panel comes and goes', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  const { keys, window, launch, startPanel } = await startSession(box);
  const tray = launch();
  await window.find('Start work');

  let panel = await startPanel();
  assert.equal(await panel.property('Status'), 'Active');
  const [folder, name] = await Promise.all(['IconThemePath', 'IconName'].map(panel.property));
  assert.match(readFileSync(path.join(folder, `${name}.svg`), 'utf8'), /<svg/);
  assert.deepEqual(await panel.labels(),
    ['work — stopped', 'Log In', 'Sync from Browser', 'Open MonoSurf', 'Quit']);

  await keys('ctrl+w');
  await window.lacks('Start work');
  (await launch().finished()).exits(0);
  await window.find('Start work');

  await keys('ctrl+w');
  await window.lacks('Start work');
  panel.stop();
  await window.find('Start work');
  panel = await startPanel();
  await panel.click('Quit');
  (await tray.finished()).exits(0);
});

test('a tray that is killed leaves no armed bridge, and does not block the next', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  const { launch, panel, startPanel, tray } = await startTray(box);
  await panel.click('Sync from Browser');
  await panel.showsIcon('armed');
  await tray.stop('SIGKILL');
  assert.deepEqual((await box.json('bridge', 'status')).armed, []);

  panel.stop();
  const next = await startPanel();
  launch(['--at-login']);
  await next.item('Sync from Browser');
});

test('with no panel and no bus, closing the window quits', async (t) => {
  const box = await setUp(t);
  const { keys, launch } = await startSession(box);
  const tray = launch([], { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
  await keys('ctrl+w');
  (await tray.finished()).exits(0);
});
