import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ended, filesUnder, html, setUp, unlessGone } from '../../support/index.js';

/** Every cookie value in these tests holds this, so that a leak is easy to find. */
export const SECRET = 'S3CRET';

/** A cookie as an extension exports it. */
export const cookie = (name, value, attributes) => ({
  name, value, domain: 'a.test', path: '/', ...attributes,
});

export const setCookies = (...lines) => html('<p>Done', { headers: { 'set-cookie': lines } });

/** A page that shows the Cookie header which it was asked with, in a fixed order. */
export const echo = ({ headers }) =>
  `<p id=sent>${headers.cookie?.split('; ').sort().join('; ') ?? 'nothing'}`;

export const accountPlugin = (fields) => ({
  auth: { cookies: ['sid'], login_url: '/login' },
  commands: {
    me: { url: '/me', wait: '#sent', extract_js: '[{ sent: sent.textContent }]' },
  },
  ...fields,
});

/** A sandbox with the profile "work", and a.test: a site with a login, and a signed plugin. */
export async function setUpAccount(t, { plugin = accountPlugin(), profile = 'work' } = {}) {
  const box = await setUp(t);
  for (const host of ['a.test', 'www.a.test', 'sub.a.test', 'b.test']) {
    box.server.route(`${host}/*`, echo);
  }
  box.server.route('a.test/logout', setCookies('sid=; Max-Age=0'));
  if (plugin) await box.installPlugin('a.test', plugin);
  if (profile) (await box.monosurf(['profile', 'new', profile])).exits(0);

  const json = async (...args) => (await box.monosurf([...args, '--json'])).json();
  const ok = async (...args) => (await box.monosurf(args)).exits(0);
  const fails = async (code, ...args) => (await box.monosurf([...args, '--json'])).error(code);
  const cookieFile = (cookies) => box.writeFile('cookies.json', JSON.stringify(cookies));
  return Object.assign(box, {
    json,
    ok,
    fails,
    cookieFile,
    importCookies: (cookies, ...args) =>
      json('cookies', 'import', 'a.test', cookieFile(cookies), ...args),
    /** The cookies that the site's command sends. */
    me: async (...args) => (await json('a.test', 'me', ...args))[0].sent,
    /** The cookies that the profile sends to a page. */
    visit: async (url) => (await ok('browse', url, '--profile', profile ?? 'default')).text(),
    isRunning: async () => (await json('profile', 'list')).some(({ running }) => running),
  });
}

/** Kills the profile's browser, as a power cut would: it writes nothing out. */
export async function crash(box) {
  const { pid, keeper_pid: keeper } = await box.json('profile', 'info');
  // Each would otherwise see the other go, and tidy up.
  process.kill(keeper, 'SIGSTOP');
  for (const victim of [-pid, keeper]) process.kill(victim, 'SIGKILL');
  await Promise.all([pid, keeper].map(ended));
}

/** Looks through the data folder, but for the browsers' own files. */
export function assertNoSecretStored({ home }, secret = SECRET) {
  for (const file of filesUnder(home)) {
    if (/\/profiles\/[^/]+\/data\//.test(file)) continue;
    assert.ok(!unlessGone(() => readFileSync(file), '').includes(secret), `${file} holds a secret`);
  }
}
