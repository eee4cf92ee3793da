// One site command through each interface, with few items and with many.
import { hasItems, openInterfaces, timeCalls } from '../interfaces.js';
import { openRunPage } from '../tray-interface.js';

export const needsOneBrowser = true;

const ROWS = `(count) => Array.from({ length: count }, (_, id) => ({ id, title: 'Row ' + id }))`;

export async function measure(bench) {
  const { sandbox } = bench;
  await sandbox.installPlugin('rows.test', {
    commands: { all: { url: '/', wait: 'p', extract_js: `(${ROWS})(+document.body.innerText)` } },
  });
  await bench.useProfile('rows.test');
  const interfaces = { ...await openInterfaces(bench), tray: await openRunPage(sandbox) };

  const rows = [];
  for (const count of [30, 10_000, 100_000]) {
    sandbox.server.route('rows.test/', `<p>${count}`);
    const title = `${count.toLocaleString('en')} items`;
    const call = { title, site: 'rows.test', command: 'all', check: hasItems(count) };
    rows.push(...await timeCalls(bench, interfaces, () => [call]));
  }
  return { title: 'One site command', rows };
}
