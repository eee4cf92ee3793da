import { until } from '../../support/index.js';

/** Starts a screen with a window manager. `env` leads a program to it. */
export async function startDesktop(box) {
  const env = { DISPLAY: await box.startDisplay() };
  // openbox runs its start-up command once it manages the screen.
  await box.spawn('openbox', ['--startup', 'echo ready'], { env }).printed('stdout', /ready/);
  const xdotool = (...args) => box.run('xdotool', args, { env });

  /** Resolves with the id of a visible window whose title matches. */
  const window = (title) => until(`a window named ${title}`, async () =>
    (await xdotool('search', '--onlyvisible', '--name', title)).stdout.split('\n')[0]);

  /** xdotool's own --sync gives up while no window is active. */
  async function activate(id) {
    await xdotool('windowactivate', id);
    await until('the window to be active', async () =>
      (await xdotool('getactivewindow')).stdout.trim() === id);
  }

  /** Brings a window to the front, and presses these keys. */
  const press = (id, ...keys) => activate(id).then(() => xdotool('key', ...keys));

  return { env, xdotool, window, activate, press };
}
