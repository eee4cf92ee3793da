import path from 'node:path';
import { until } from './wait.js';

/** Runs `command` (a list of words) on a real terminal, in a tmux server of the sandbox's own. */
export async function openTerminal(sandbox, command, { columns = 120, rows = 40 } = {}) {
  const socket = path.join(sandbox.dir, `tmux-${process.hrtime.bigint()}`);
  const call = (...args) => sandbox.run('tmux', ['-S', socket, '-f', '/dev/null', ...args]);
  const tmux = async (...args) => (await call(...args)).text();
  await tmux('new-session', '-d', '-x', `${columns}`, '-y', `${rows}`, ...command);
  sandbox.defer(() => call('kill-server'));

  const screen = () => tmux('capture-pane', '-p');
  return {
    tmux,
    screen,
    type: (text) => tmux('send-keys', '-l', '--', text),
    press: (...keys) => tmux('send-keys', ...keys),
    shows: (pattern) =>
      until(`${pattern} on the terminal`, async () => (await screen()).match(pattern))
        .catch(async (error) => {
          throw new Error(`${error.message}, which shows:\n${await screen()}`);
        }),
  };
}
