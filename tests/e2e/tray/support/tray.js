import assert from 'node:assert/strict';
import path from 'node:path';
import { startBus } from '../../login/support/bus.js';
import { startDesktop } from '../../login/support/desktop.js';
import { binDir, releaseBinDir } from '../../support/index.js';
import { Notifications, Panel } from './panel.js';
import { Reader } from './reader.js';

export const trayPath = path.join(binDir, 'monosurf-tray');

/** Never sanitized, since a browser that the tray starts loads it too. */
const LATE_QUESTIONS = path.join(releaseBinDir, '../tests/liblate-questions.so');

/** Only slow unwinding sees past GLib, to tell whose a leak is. A longer stack always has GTK. */
const SHORT_TRUE_STACKS = 'fast_unwind_on_malloc=0:malloc_context_size=10';

/** A desktop session for the tray, with no panel yet. */
export async function startSession(box) {
  const [desktop, address] = await Promise.all([startDesktop(box), startBus(box)]);
  const env = {
    ...desktop.env,
    DBUS_SESSION_BUS_ADDRESS: address,
    AT_SPI_BUS_ADDRESS: address,
    GSETTINGS_BACKEND: 'memory',
    GTK_MODULES: LATE_QUESTIONS,
    ASAN_OPTIONS: `${box.env.ASAN_OPTIONS}:${SHORT_TRUE_STACKS}`,
  };
  const [window, notifications] =
    await Promise.all([Reader.start(box, env), Notifications.start(box, address)]);
  return {
    env,
    desktop,
    window,
    notifications,
    /** Brings the tray's window to the front, and presses these keys. */
    keys: async (...keys) => desktop.press(await desktop.window('^MonoSurf$'), ...keys),
    startPanel: () => Panel.start(box, address),
    launch: (args = [], more = {}) => box.spawn(trayPath, args, { env: { ...env, ...more } }),
  };
}

/** Starts the tray on a desktop with a panel. `quit` also checks that GTK found no fault in it. */
export async function startTray(box, env) {
  const session = await startSession(box);
  const panel = await session.startPanel();
  const tray = session.launch([], env);
  await panel.registered();
  async function quit() {
    await panel.click('Quit');
    const { stderr } = (await tray.finished()).exits(0);
    assert.doesNotMatch(stderr, /CRITICAL|Gtk-WARNING|Pango|Failed to load module/);
  }
  return { ...session, panel, tray, quit };
}
