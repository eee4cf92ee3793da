import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, processesNaming } from '../support/index.js';
import { SECRET, accountPlugin, assertNoSecretStored, cookie, setUpAccount }
  from './support/account.js';
import { startDesktop } from './support/desktop.js';

const FORM = `<title>Sign in</title>
  <form method=post action=/session>
  <input name=user autofocus onfocus="document.title = 'Ready ' + navigator.webdriver"></form>`;

/** Runs `monosurf login`, and resolves once its window shows the sign-in form. */
async function openLogin(box, desktop) {
  box.server.route('a.test/login', html(FORM, { headers: { 'set-cookie': 'consent=yes' } }));
  box.server.route('a.test/session', ({ body }) => html('<title>Welcome</title>', {
    headers: { 'set-cookie': `sid=${new URLSearchParams(body).get('user')}; HttpOnly` },
  }));
  const login = box.start(['login', 'a.test'], { env: desktop.env, input: null });
  const window = await desktop.window('Ready false');
  async function signIn(user) {
    await desktop.activate(window);
    await desktop.xdotool('type', `${user}\n`);
    await desktop.window('Welcome');
  }
  const close = () => desktop.press(window, 'alt+F4');
  return { login, signIn, close };
}

test('login signs in with no debugging channel, and Enter ends it', async (t) => {
  const box = await setUpAccount(t, { profile: null });
  const { login, signIn } = await openLogin(box, await startDesktop(box));
  const browsers = processesNaming(`--user-data-dir=${box.home}`);
  assert.ok(browsers.length > 0);
  assert.ok(browsers.every(({ commandLine }) => !commandLine.includes('--remote-debugging')));
  assert.equal((await box.fails(1, 'browse', 'a.test', '--profile', 'default')).code, 'signing_in');
  assert.equal((await box.fails(1, 'stop')).code, 'signing_in');

  await signIn(SECRET);
  login.child.stdin.write('\n');
  assert.match((await login.finished()).text(), /Saved 2 cookies of a\.test.*granted read/);
  assert.equal(await box.me(), `consent=yes; sid=${SECRET}`);
  assertNoSecretStored(box);

  await box.visit('https://a.test/logout');
  await box.fails(6, 'a.test', 'me');
});

test('closing the window ends it too, and only a real sign-in is saved', async (t) => {
  const box = await setUpAccount(t);
  const desktop = await startDesktop(box);
  await box.importCookies([cookie('sid', 'older')]);
  await box.ok('start');

  const abandoned = await openLogin(box, desktop);
  await abandoned.close();
  assert.match((await abandoned.login.finished()).exits(6).stderr, /no login for a\.test/);

  const cancelled = await openLogin(box, desktop);
  await cancelled.login.stop('SIGINT');
  assert.equal(await box.isRunning(), false);
  assert.equal((await box.json('cookies', 'list'))[0].source, 'import');
  assert.deepEqual(await box.json('grants'), []);

  const { login, signIn, close } = await openLogin(box, desktop);
  await signIn('newer');
  await close();
  (await login.finished()).exits(0);
  assert.equal(await box.me(), 'consent=yes; sid=newer');
});

test('where a plugin names no login cookies, its wall is the check', async (t) => {
  const plugin = accountPlugin({ auth: { login_url: '/login', wall: '#guest' } });
  const box = await setUpAccount(t, { plugin });
  box.server.route('a.test/', ({ headers }) =>
    (/sid=/.test(headers.cookie) ? 'Hi' : '<p id=guest>Hi'));
  const desktop = await startDesktop(box);

  const abandoned = await openLogin(box, desktop);
  abandoned.login.child.stdin.write('\n');
  assert.match((await abandoned.login.finished()).exits(6).stderr, /still asks for a login/);

  const { login, signIn } = await openLogin(box, desktop);
  await signIn('ada');
  login.child.stdin.write('\n');
  assert.doesNotMatch((await login.finished()).exits(0).stderr, /cannot tell/);
});

test('with no display, login points to cookies import and makes nothing', async (t) => {
  const box = await setUpAccount(t, { profile: null });
  assert.match((await box.fails(8, 'login', 'a.test')).hint, /monosurf cookies import a\.test/);
  assert.deepEqual(await box.json('profile', 'list'), []);
});
