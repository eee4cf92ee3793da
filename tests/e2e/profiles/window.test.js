import assert from 'node:assert/strict';
import test from 'node:test';
import { startDesktop } from '../login/support/desktop.js';
import { isAlive, until } from '../support/index.js';
import { connectPlaywright, kill, setUpPortProfile, setUpProfile } from './support.js';

const LAZY_FEED = `<div id="end" style="height: 9px"></div><script>
  new IntersectionObserver(() => requestAnimationFrame(() => requestAnimationFrame(() =>
    (end.innerHTML = '<h1>Drawn</h1>')))).observe(end);
</script>`;

/** Gives the sandbox a screen with a window manager. Its `xdotool` resolves with the output. */
async function useDesktop(sandbox) {
  const desktop = await startDesktop(sandbox);
  Object.assign(sandbox.env, desktop.env);
  const xdotool = async (...args) => (await desktop.xdotool(...args)).stdout.trim();
  return { ...desktop, xdotool };
}

const windowOf = (xdotool, pid) =>
  until('a window', () => xdotool('search', '--onlyvisible', '--pid', `${pid}`));

test("commands leave the keyboard, and the person's own tab, alone", async (t) => {
  const sandbox = await setUpPortProfile(t, ['--headed']);
  const { server, browse, startProfile, startChromium, port } = sandbox;
  const { xdotool, activate } = await useDesktop(sandbox);
  (await startProfile()).exits(0);
  const context = await connectPlaywright(t, port);
  const draft = await context.newPage();
  await draft.goto(server.route('a.test/draft', '<title>Draft</title><textarea></textarea>'));
  await draft.fill('textarea', 'Dear all');

  const { browser: elsewhere } = await startChromium({ headless: false });
  const active = await windowOf(xdotool, elsewhere.child.pid);
  await activate(active);
  const feeds = [...'abcdef'].map((name) => server.route(`${name}.test/`, LAZY_FEED));
  const results = await Promise.all(feeds.map((url) => browse(url, ['--extract', 'h1'])));
  for (const result of results) assert.equal(result.text(), 'Drawn');

  assert.equal(await xdotool('getactivewindow'), active);
  assert.match(await xdotool('search', '--name', '^Draft'), /^\d+$/, 'their tab is still in front');
  assert.equal(await draft.inputValue('textarea'), 'Dear all');
  await until('the spare tabs to close', () => context.pages().length <= feeds.length - 1);
});

test('--headed restarts a profile with a window, but not under the tab of another', async (t) => {
  const sandbox = await setUpPortProfile(t);
  const { browse, setCookies, info, port } = sandbox;
  const { xdotool } = await useDesktop(sandbox);
  const headed = (env) => browse('https://a.test/echo', ['--headed'], { env });
  assert.match((await headed({ DISPLAY: ':none' })).exits(8).stderr, /hint: .*DISPLAY/);
  await setCookies('sid=1');
  const context = await connectPlaywright(t, port);
  const theirs = await context.newPage();
  assert.match((await headed()).exits(1).stderr, /tab is using it/);
  assert.equal(await theirs.evaluate('1 + 1'), 2);

  await theirs.close();
  const isParked = (page) => page.url().endsWith('parked');
  await until('our tab to be parked', () => context.pages().some(isParked));
  // The next keeper finds the browser running, and still without a window.
  await kill((await info()).keeper_pid);
  assert.equal((await headed()).text(), 'sid=1');
  await windowOf(xdotool, (await info()).pid);
});

test('pages are still drawn in a minimised window, and closing it loses no login', async (t) => {
  const sandbox = await setUpProfile(t, ['--headed']);
  const { server, browse, setCookies, cookies, info } = sandbox;
  const { xdotool, activate, window: titled } = await useDesktop(sandbox);
  await setCookies('sid=1');
  const { pid } = await info();
  const window = await windowOf(xdotool, pid);

  await xdotool('windowminimize', '--sync', window);
  const url = server.route('a.test/feed', LAZY_FEED);
  assert.equal((await browse(url, ['--extract', 'h1'])).text(), 'Drawn');

  // A tab that is too slow to be cleaned is replaced, which would open the window again.
  await activate(window);
  await titled('^(MonoSurf|about:blank)');
  await xdotool('key', 'alt+F4');
  await until('the browser to end', () => !isAlive(pid));
  assert.deepEqual(await cookies(), ['sid=1']);
});
