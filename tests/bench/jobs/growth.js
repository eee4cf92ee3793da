// The commands whose work grows with the plugins or the cookies, with many and with a tenth.
import { arm, ask } from '../../e2e/login/support/host.js';
import { hasItems, openInterfaces, timeCalls, timed } from '../interfaces.js';

export const needsOneBrowser = true;

const BUNDLED = 13;
// A browser keeps little more than 150 cookies for one domain, so the site has several.
const DOMAINS = Array.from({ length: 20 }, (_, index) => `jar${index}.test`);
const [domain] = DOMAINS;
const commands = { list: { url: '/', wait: 'p', extract_js: '[{ title: "One" }]' } };

async function addPlugins({ sandbox, monosurf }, count) {
  for (let number = BUNDLED + 1; number < count; number++) {
    sandbox.writePlugin(`site${number}.test`, { commands });
  }
  (await monosurf(['sites', 'sign'])).exits(0);
  return [
    { title: 'DOMAIN COMMAND', site: domain, command: 'list', check: hasItems(1) },
    { path: 'sites', check: /site99\.test/ },
    { path: 'sites sign', check: /^\[/ },
    { path: 'sites verify', check: hasItems(count) },
    { path: 'sites index', check: new RegExp(`"sites":${count}}`) },
    { path: 'sites search', values: { query: ['site99'] }, check: /site99\.test/ },
  ];
}

function makeCookies({ sandbox }, count) {
  const cookies = Array.from({ length: count }, (_, index) => ({
    name: `c${index}`, value: 'x'.repeat(60), domain: DOMAINS[index % DOMAINS.length], path: '/',
  }));
  const file = sandbox.writeFile('cookies.json', JSON.stringify(cookies));
  const check = new RegExp(`"cookies":${count}\\b`);
  return [
    { path: 'cookies import', values: { domain, file }, cookies, check },
    { path: 'cookies list', check },
    { path: 'cookies restore', values: { domain }, check },
    { title: 'DOMAIN COMMAND', site: domain, command: 'list', check: hasItems(1) },
    { path: 'cookies save', values: { domain }, check },
    { path: 'logout', values: { domain }, check },
    { path: 'grant', values: { domain }, check: /"active"/ },
  ];
}

/** A logout disarms the bridge, so each import has one of its own. */
const nativeHost = (sandbox) => async ({ cookies }) => {
  if (!cookies) return undefined;
  await arm(sandbox, domain);
  const { target } = await ask(sandbox, { type: 'status', host: domain });
  const request = { type: 'import', host: domain, target, cookies };
  return timed(() => ask(sandbox, request), JSON.stringify);
};

export async function* measure(bench) {
  const { sandbox } = bench;
  sandbox.server.route(`${domain}/`, '<p>Ready');
  await sandbox.installPlugin(domain, { origins: DOMAINS.slice(1), commands });
  await bench.useProfile(domain);
  const interfaces = await openInterfaces(bench);

  async function table(things, counts, prepare, through) {
    const rows = [];
    for (const count of counts) {
      const calls = await prepare(bench, count);
      for (const row of await timeCalls(bench, through, () => calls)) {
        rows.push({ ...row, title: `${row.title}: ${count.toLocaleString('en')}` });
      }
    }
    const nameOf = ({ title }) => title.split(':')[0];
    return { title: things, rows: rows.sort((a, b) => nameOf(a).localeCompare(nameOf(b))) };
  }
  yield await table('Plugins', [100, 1000], addPlugins, interfaces);
  // The first import makes the key, which is no cost of the cookies.
  await interfaces.CLI(makeCookies(bench, 1)[0]);
  const withHost = { ...interfaces, 'native host': nativeHost(sandbox) };
  yield await table('Cookies', [300, 3000], makeCookies, withHost);
}
