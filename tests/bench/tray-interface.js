import { setTimeout as pause } from 'node:timers/promises';
import { patiently } from '../e2e/support/index.js';
import { startTray } from '../e2e/tray/support/tray.js';
import { timed } from './interfaces.js';

const ATSPI = 'org.a11y.atspi';
const SENSITIVE = 1 << 24;

/** The Run page, as an interface for a site's reads: from pressing Run until it can be again. */
export async function openRunPage(sandbox) {
  const { panel, window } = await startTray(sandbox);
  await panel.click('Open MonoSurf');
  await window.open('Run');

  let shown;
  async function fillIn({ site, command, limit, values }) {
    if (shown === `${site} ${command}`) return;
    shown = `${site} ${command}`;
    await window.type('Search sites', site);
    await window.choose('Command', command);
    for (const [name, value] of Object.entries({ ...values, ...(limit && { limit }) })) {
      await window.type(name, `${value}`);
    }
  }

  // Walking the window would take longer than the command, so only the button is watched.
  async function press(button) {
    await window.client.call(button, `${ATSPI}.Action.DoAction`, 'i', 0);
    const states = () => window.client.call(button, `${ATSPI}.Accessible.GetState`);
    while (!((await states())[0][0] & SENSITIVE)) await pause(2);
  }

  return async (call) => {
    await fillIn(call);
    const { object } = await window.find('Run', (node) => node.role === 'push button');
    const { ms } = await timed(() => patiently('the Run button', press(object)), String);
    const { name } = await window.find(new RegExp(`^${shown}: `));
    return { ms, text: name.split(': ')[1].replaceAll(',', '') };
  };
}
