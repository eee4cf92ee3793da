// The longest that the window keeps a person waiting, with 50 profiles, 1,000 plugins and 100,000
// audit rows. The menu is served by the thread that draws, so its answers show each stall.
import path from 'node:path';
import { startTray } from '../../e2e/tray/support/tray.js';

const PROFILES = 50;
const PLUGINS = 1000;
const AUDIT_ROWS = 100_000;
const WATCHED_MS = 700;

export const needsNoBrowser = true;

async function fill({ sandbox, monosurf }) {
  for (let index = 0; index < PROFILES; index++) {
    (await monosurf(['profile', 'new', `profile ${index}`])).exits(0);
  }
  const commands = { list: { url: '/', extract_js: '[]' } };
  for (let index = 0; index < PLUGINS; index++) {
    sandbox.writePlugin(`site${index}.test`, { commands });
  }
  (await monosurf(['sites', 'sign'])).exits(0);
  const rows = `INSERT INTO audit (profile, domain, action, detail)
    SELECT 'profile 0', 'site' || (value % ${PLUGINS}) || '.test', 'grant', 'row ' || value
    FROM generate_series(1, ${AUDIT_ROWS})`;
  (await sandbox.run('sqlite3', [path.join(sandbox.home, 'monosurf.db'), rows])).exits(0);
}

async function longestStall(panel, action) {
  let longest = 0;
  let end = Infinity;
  const done = action().finally(() => (end = performance.now() + WATCHED_MS));
  while (performance.now() < end) {
    const start = performance.now();
    await panel.property('Status');
    longest = Math.max(longest, performance.now() - start);
  }
  await done;
  return longest;
}

export async function measure(bench) {
  await fill(bench);
  const { keys, panel, window, quit } = await startTray(bench.sandbox);
  await panel.item('Log In', 'site0.test');
  const { id } = await panel.item('Open MonoSurf');

  const steps = [
    ['open', () => panel.activate(id), `Start profile ${PROFILES - 1}`, 500],
    ['Sites', () => keys('alt+2'), 'site0.test'],
    ['search', () => keys('s', 'i', 't', 'e', '9', '9', '9'), 'The site site999.test'],
    ['Run', () => keys('alt+3'), 'Ready to Run'],
    ['Activity', () => keys('alt+4'), `row ${AUDIT_ROWS}`],
    ['Profiles', () => keys('alt+1'), 'Start profile 0'],
    ['a change', () => bench.monosurf(['profile', 'new', 'new']), 'Start new'],
  ];
  const rows = [];
  for (const [name, action, expected, atMost = 200] of steps) {
    const samples = [await longestStall(panel, action)];
    await window.find(expected);
    const title = `Full tray, longest stall: ${name}`;
    rows.push({ title, unit: 'ms', atMost, monosurf: { samples } });
  }
  await quit();
  return rows;
}
