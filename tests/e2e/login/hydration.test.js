import assert from 'node:assert/strict';
import { test } from 'node:test';
import { freePort, until } from '../support/index.js';
import { SECRET, cookie, crash, setCookies, setUpAccount } from './support/account.js';
import { connect } from './support/cdp.js';

async function setUpGranted(t, cookies) {
  const box = await setUpAccount(t);
  await box.ok('grant', 'a.test');
  if (cookies) await box.importCookies(cookies);
  return box;
}

/** The browser's own account of its cookies. The profile must have a port. */
async function jarOf(box) {
  const { port } = await box.json('profile', 'info');
  const version = await (await fetch(`http://127.0.0.1:${port}/json/version`)).json();
  const browser = await connect(version.webSocketDebuggerUrl);
  const { cookies } = await browser.send('Storage.getCookies');
  return cookies
    .map(({ name, value, domain, path, secure, httpOnly, sameSite, expires, partitionKey }) =>
      JSON.stringify({
        name, value, domain, path, secure, httpOnly, sameSite, partitionKey,
        expires: Math.floor(expires),
      }))
    .sort();
}

test('a snapshot gives back every attribute of every cookie', async (t) => {
  const box = await setUpAccount(t, { profile: null });
  await box.ok('profile', 'new', 'default', '--port', `${await freePort()}`);
  await box.visit(box.server.route('a.test/set', setCookies(
    'sid=host-only', 'sid=wide; Domain=a.test; Secure', 'deep=1; Path=/deep; HttpOnly',
    '__Host-id=1; Secure; Path=/', '__Secure-t=1; Secure; Domain=a.test; Max-Age=86400',
    'none=1; Secure; SameSite=None', 'lax=1; SameSite=Lax', 'strict=1; SameSite=Strict',
    'p=1; Secure; SameSite=None; Partitioned', 'p=2', 'nameless', 'quoted="a b"',
  )));
  const original = await jarOf(box);
  assert.equal(original.length, 12);
  assert.equal((await box.json('cookies', 'save', 'a.test')).cookies, 12);

  await box.visit(box.server.route('a.test/spoil', setCookies('sid=other', 'stray=1', 'lax=2')));
  assert.equal((await box.json('cookies', 'restore', 'a.test')).restored, false);
  assert.equal((await box.json('cookies', 'restore', 'a.test', '--replace')).restored, true);
  assert.deepEqual(await jarOf(box), original);
  assert.equal(await box.visit('https://sub.a.test/'), '__Secure-t=1; sid=wide');
});

test('the first request has the login, also when many commands start at once', async (t) => {
  const box = await setUpGranted(t, [
    cookie('sid', '1', { sameSite: 'unspecified' }),
    cookie('far', '2', { expirationDate: 4102444800.5, sameSite: 'strict' }),
    cookie('__Host-id', '3', { secure: true, hostOnly: true, sameSite: 'no_restriction' }),
  ]);
  const answers = await Promise.all(Array.from({ length: 4 }, () => box.me()));
  assert.deepEqual(new Set(answers), new Set(['__Host-id=3; far=2; sid=1']));
  assert.equal(await box.visit('http://a.test/'), 'far=2; sid=1');
  assert.equal(await box.visit('https://sub.a.test/'), 'nothing');
});

test('browse hydrates a site only once it is granted', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  await box.importCookies([cookie('sid', '1', { domain: '.a.test' })]);
  assert.equal(await box.visit('https://sub.a.test/'), 'nothing');
  await box.ok('grant', 'a.test');
  assert.equal(await box.visit('https://sub.a.test/'), 'sid=1');
});

test('a live login wins over a snapshot, and a consent cookie does not', async (t) => {
  const box = await setUpGranted(t);
  await box.visit(box.server.route('a.test/consent', setCookies('consent=yes')));
  assert.equal((await box.importCookies([cookie('sid', 'first')])).live_login, false);
  assert.equal(await box.me(), 'consent=yes; sid=first');

  await box.visit(box.server.route('a.test/rotate', setCookies('sid=rotated')));
  const file = box.cookieFile([cookie('sid', 'second')]);
  const { stderr } = await box.ok('cookies', 'import', 'a.test', file);
  assert.match(stderr, /live login.*monosurf cookies restore a\.test --replace/);
  assert.equal(await box.me(), 'consent=yes; sid=rotated');
  await box.ok('cookies', 'restore', 'a.test', '--replace');
  assert.equal(await box.me(), 'sid=second');

  await box.ok('stop');
  await box.importCookies([cookie('sid', 'third')]);
  await box.ok('cookies', 'restore', 'a.test', '--replace');
  await crash(box);
  assert.equal(await box.me(), 'sid=third', 'a crash brings back no login that was replaced');
});

test('a crash brings the snapshot back, and signing out at the site does not', async (t) => {
  const box = await setUpGranted(t, [cookie('sid', '1')]);
  assert.equal(await box.me(), 'sid=1');
  await crash(box);
  assert.equal(await box.me(), 'sid=1');

  await box.visit('https://a.test/logout');
  await box.ok('stop');
  const error = await box.fails(6, 'a.test', 'me');
  assert.match(error.hint, /monosurf login a\.test/);
  assert.equal((await box.fails(6, 'cookies', 'save', 'a.test')).code, 'signed_out');
  await crash(box);
  await box.fails(6, 'a.test', 'me');
  assert.equal(await box.visit('https://a.test/'), 'nothing');

  await box.ok('cookies', 'restore', 'a.test');
  assert.equal(await box.me(), 'sid=1');
  await box.visit('https://a.test/logout');
  await box.ok('cookies', 'forget', 'a.test');
  assert.equal(await box.me(), 'nothing');
  assert.equal((await box.fails(6, 'cookies', 'restore', 'a.test')).code, 'no_snapshot');
});

test('a crash does not bring back the login that a waiting snapshot followed', async (t) => {
  const lasting = { expirationDate: 4102444800 };
  const box = await setUpGranted(t, [cookie('sid', 'first', lasting)]);
  assert.equal(await box.me(), 'sid=first');
  await box.ok('stop');
  await box.importCookies([cookie('sid', 'second', lasting)]);
  await box.visit('https://a.test/logout');
  assert.equal(await box.me(), 'sid=second');
  await crash(box);
  assert.equal(await box.me(), 'sid=second');
});

test('a snapshot that has expired asks for a new login', async (t) => {
  const box = await setUpGranted(t);
  const expirationDate = Math.ceil(Date.now() / 1000) + 4;
  await box.importCookies([cookie('sid', '1', { expirationDate })]);
  await box.ok('start');
  await until('the expiry', async () => (await box.json('cookies', 'list'))[0].state === 'expired');
  assert.equal((await box.fails(6, 'a.test', 'me')).code, 'login_expired');
});

test('when the browser drops a cookie in silence, the jar is put back', async (t) => {
  const box = await setUpGranted(t);
  await box.visit(box.server.route('a.test/set', setCookies('sid=live', 'theme=dark')));
  // A browser keeps at most 180 cookies of a site.
  const crowd = Array.from({ length: 200 }, (_, index) => cookie(`c${index}`, SECRET));
  await box.importCookies([...crowd, cookie('sid', SECRET), cookie('theme', SECRET)]);

  const error = await box.fails(1, 'cookies', 'restore', 'a.test', '--replace');
  assert.match(error.message, /did not keep the cookie "c\d+".*at most 180/);
  assert.match(error.hint, /a\.test has 202 cookies.*import fewer/);
  assert.equal(await box.me(), 'sid=live; theme=dark');

  await box.visit('https://a.test/logout');
  assert.equal((await box.fails(1, 'a.test', 'me')).code, 'cookie_refused');
  await box.ok('cookies', 'forget', 'a.test');
  assert.equal(await box.me(), 'theme=dark');
});

test('copied cookies that the site does not accept end at the login wall', async (t) => {
  const box = await setUpGranted(t, [cookie('sid', 'bound-to-a-device')]);
  box.server.route('a.test/me', { status: 302, headers: { location: '/login' } });
  box.server.route('a.test/login', '<form>');
  assert.match((await box.fails(6, 'a.test', 'me')).hint, /`monosurf login a\.test --profile work`/);
});
