import { test } from 'node:test';
import { SECRET, cookie, setUpAccount } from '../e2e/login/support/account.js';
import { startTray } from '../e2e/tray/support/tray.js';

const LOGIN_SECONDS = 50;

test('the tray tells when a login runs out, and when no Sync came', async (t) => {
  const box = await setUpAccount(t);
  const { notifications, panel, quit } = await startTray(box);
  await panel.click('Sync from Browser');
  const expirationDate = Date.now() / 1000 + LOGIN_SECONDS;
  await box.importCookies([cookie('sid', SECRET, { expirationDate })]);
  await notifications.received('“work” is logged out of a.test');

  // No wait may last a minute, so this follows the countdown.
  for (const left of ['3:[34]', '3:[01]', '2:[34]', '2:[01]', '1:[34]', '1:[01]', '0:[34]']) {
    await panel.item(new RegExp(`\\(${left}\\d left`));
  }
  const notice = await notifications.received('No Sync came in time');
  await panel.item('Sync from Browser');
  notifications.press(notice, 'Sync Again');
  await panel.showsIcon('armed');
  await quit();
});
