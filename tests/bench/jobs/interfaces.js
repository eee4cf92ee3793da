// One site command through each interface, with 30 items and with 100,000.
import { siteCommandInterfaces } from '../interfaces.js';

export const needsOneBrowser = true;

const ROWS = `(count) => Array.from({ length: count }, (_, id) => ({ id, title: 'Row ' + id }))`;

export async function measure(bench) {
  let count;
  bench.sandbox.server.route('rows.test/', () => `<p>${count}`);
  await bench.sandbox.installPlugin('rows.test', {
    commands: { all: { url: '/', wait: 'p', extract_js: `(${ROWS})(+document.body.innerText)` } },
  });
  await bench.useProfile('rows.test');
  const tools = Object.entries(siteCommandInterfaces(bench, 'rows.test', 'all'))
    .map(([name, run]) => [name, async () => (await run()).length]);

  const rows = [];
  for (count of [30, 10_000, 100_000]) {
    const long = count > 30;
    const race = await bench.race({ ...Object.fromEntries(tools), expected: () => count, long });
    for (const [name] of tools) {
      const title = `${count.toLocaleString('en')} items: ${name}`;
      rows.push({ title, unit: 'ms', monosurf: race[name] });
    }
  }
  return rows;
}
