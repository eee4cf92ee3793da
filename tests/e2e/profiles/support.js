import { chromium } from 'playwright-core';
import { ended, freePort, html, setUp } from '../support/index.js';

/** A sandbox with the profile "work", made with these options of `profile new`. */
export async function setUpProfile(t, options = []) {
  const sandbox = await setUp(t);
  const { server, monosurf } = sandbox;
  (await monosurf(['profile', 'new', 'work', ...options])).exits(0);
  server.route('a.test/echo', ({ headers }) => `<pre>${headers.cookie ?? 'none'}</pre>`);
  server.route('a.test/set', ({ query }) =>
    html('set', { headers: { 'set-cookie': query.getAll('cookie') } }));

  const browse = (url, args = [], settings) =>
    monosurf(['browse', url, '--profile', 'work', ...args], settings);
  return {
    ...sandbox,
    browse,
    info: async (name = 'work') => (await monosurf(['profile', 'info', name, '--json'])).json(),
    startProfile: (args = [], settings) =>
      monosurf(['start', '--profile', 'work', ...args], settings),
    stopProfile: (settings) => monosurf(['stop', '--profile', 'work'], settings),
    setCookies: async (...cookies) => {
      const query = new URLSearchParams(cookies.map((cookie) => ['cookie', cookie]));
      (await browse(`https://a.test/set?${query}`)).exits(0);
    },
    cookies: async () => (await browse('https://a.test/echo')).text().split('; ').sort(),
  };
}

/** The same, for a profile with a debugging port. */
export async function setUpPortProfile(t, options = []) {
  const port = await freePort();
  return { ...(await setUpProfile(t, ['--port', `${port}`, ...options])), port };
}

/** Playwright's view of the browser at `port`: its default context. */
export async function connectPlaywright(t, port) {
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  t.after(() => browser.close());
  return browser.contexts()[0];
}

export async function kill(pid, signal = 'SIGKILL') {
  process.kill(pid, signal);
  await ended(pid);
}

/** Writes a shell script that stands in for a browser, and returns its path. */
export const writeBrowser = ({ writeFile }, name, script) =>
  writeFile(name, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
