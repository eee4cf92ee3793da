import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setUpAccount } from '../login/support/account.js';
import { setUp } from '../support/index.js';
import { startSession, trayPath } from './support/tray.js';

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

  panel.stop();
  panel = await startPanel();
  await panel.click('Quit');
  (await tray.finished()).exits(0);
});

test('with no panel and no bus, closing the window quits', async (t) => {
  const box = await setUp(t);
  const { keys, launch } = await startSession(box);
  const tray = launch([], { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
  await keys('ctrl+w');
  (await tray.finished()).exits(0);
});
