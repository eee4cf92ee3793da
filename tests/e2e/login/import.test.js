import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SECRET, accountPlugin, assertNoSecretStored, cookie, setUpAccount }
  from './support/account.js';

const FUTURE = 4102444800;

test('each format of cookie file gives the same login, and shows no value', async (t) => {
  const box = await setUpAccount(t);
  const rows = (expiry) => [
    cookie('sid', SECRET, { domain: '.a.test', httpOnly: true, secure: true, [expiry]: FUTURE }),
    cookie('old', SECRET, { [expiry]: 1000 }),
    cookie('sid', `${SECRET}; broken`, { domain: 'b.test' }),
  ];
  const files = {
    'cookies.txt': [
      '\uFEFF# Netscape HTTP Cookie File', '',
      `#HttpOnly_.a.test\tTRUE\t/\tTRUE\t${FUTURE}\tsid\t${SECRET}`,
      `a.test\tFALSE\t/\tFALSE\t1000\told\t${SECRET}`,
      `b.test\tFALSE\t/\tFALSE\t0\tsid\t${SECRET}`, '',
    ].join('\r\n'),
    'extension.json': JSON.stringify(rows('expirationDate'), null, 4),
    'milliseconds.json': JSON.stringify(rows('expires')).replace(FUTURE, FUTURE * 1000),
    'state.json': JSON.stringify({ cookies: rows('expires'), origins: [] }),
  };
  for (const [name, text] of Object.entries(files)) {
    const args = ['cookies', 'import', 'https://WWW.A.test/', box.writeFile(name, text)];
    const { stdout, stderr } = await box.ok(...args);
    assert.match(stdout, /Saved 1 cookie of a\.test.* 1 of other sites.* 1 that had expired/);
    assert.match(stdout, /monosurf grant a\.test/);
    assert.doesNotMatch(stdout + stderr, RegExp(SECRET));
    const [{ state, expires }] = await box.json('cookies', 'list');
    assert.deepEqual([state, expires], ['waiting', '2100-01-01T00:00:00Z']);
  }
  const piped = ['cookies', 'import', 'a.test', '-', '--json'];
  assert.equal((await box.monosurf(piped, { input: files['cookies.txt'] })).json().cookies, 1);

  assert.deepEqual(await box.json('grants'), []);
  assert.equal(await box.isRunning(), false);
  await box.ok('grant', 'a.test');
  assert.equal(await box.me(), `sid=${SECRET}`);
  assertNoSecretStored(box);
});

test('a file that is no login, or is broken, leaves the snapshot as it was', async (t) => {
  const box = await setUpAccount(t);
  await box.importCookies([cookie('sid', 'good')]);
  const oversized = [cookie('sid', SECRET), cookie('fat', SECRET.repeat(900))];
  const crowd = Array.from({ length: 3300 }, (_, index) => cookie(`c${index}`, SECRET));
  const cases = [
    [6, 'signed_out', /no cookies of that site/, ''],
    [6, 'signed_out', /1 of other sites/, [cookie('sid', SECRET, { domain: '.test' })]],
    [6, 'signed_out', /the cookie sid/, [cookie('consent', SECRET)]],
    [6, 'signed_out', /1 expired/, [cookie('sid', SECRET, { expirationDate: 1000 })]],
    [1, 'invalid_cookie', /"fat".*4096/, oversized],
    [1, 'invalid_cookie', /line 1: .*tabs/, `sid=${SECRET}; theme=dark`],
    [1, 'invalid_json', /line 1/, `[{"name":"sid","value":"${SECRET}`],
    [1, 'too_many_cookies', /3300/, [...crowd, cookie('sid', SECRET)]],
    [1, 'too_many_cookies', /181.*kept/, [...crowd.slice(0, 180), cookie('sid', SECRET)]],
    [1, 'too_deep', /200/, '['.repeat(201)],
    [1, 'too_large', /16 MiB/, '#'.repeat(16 * 1024 * 1024 + 1)],
  ];
  for (const [exit, code, cause, content] of cases) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    const error = await box.fails(exit, 'cookies', 'import', 'a.test', box.writeFile('f', text));
    assert.equal(error.code, code);
    assert.match(error.message, cause);
    assert.doesNotMatch(error.message + error.hint, RegExp(SECRET));
  }
  await box.ok('grant', 'a.test');
  assert.equal(await box.me(), 'sid=good');
});

test('an origin counts only once the plugin is signed and the person accepts it', async (t) => {
  const box = await setUpAccount(t);
  const cookies = [cookie('sid', '1'), cookie('other', '2', { domain: '.b.test' })];
  const taken = async () => (await box.importCookies(cookies)).cookies;

  box.writePlugin('a.test', accountPlugin({ origins: ['b.test'] }));
  assert.equal(await taken(), 1);
  await box.ok('grant', 'a.test');
  await box.ok('sites', 'sign', 'a.test');
  assert.equal(await taken(), 1);
  await box.ok('grant', 'a.test');
  assert.equal(await taken(), 2);
  assert.equal(await box.visit('https://b.test/'), 'other=2');
});

test('with no profile, the first import makes one', async (t) => {
  const box = await setUpAccount(t, { plugin: null, profile: null });
  assert.deepEqual(await box.json('cookies', 'list'), []);
  assert.equal((await box.importCookies([cookie('any', '1')])).profile, 'default');
});

test('only an import that succeeds makes the first profile', async (t) => {
  const box = await setUpAccount(t, { profile: null });
  await box.fails(6, 'cookies', 'import', 'a.test', box.cookieFile([cookie('theme', 'dark')]));
  assert.deepEqual(await box.json('profile', 'list'), []);

  const file = box.cookieFile([cookie('sid', SECRET)]);
  await Promise.all([1, 2, 3, 4].map(() => box.ok('cookies', 'import', 'a.test', file)));
  assert.deepEqual((await box.json('cookies', 'list')).map(({ profile }) => profile), ['default']);
});

test('a first import warns of more cookies than a browser keeps', async (t) => {
  const box = await setUpAccount(t);
  for (const [count, warns] of [[180, false], [181, true], [3000, true]]) {
    const crowd = Array.from({ length: count - 1 },
      (_, index) => cookie(`c${index}`, '1', { domain: `h${index % 30}.a.test` }));
    const file = box.writeFile('crowd.json', JSON.stringify([...crowd, cookie('sid', '1')]));
    const { stdout, stderr } = await box.ok('cookies', 'import', 'a.test', file);
    assert.ok(stdout.includes(`Saved ${count} `), stdout);
    assert.equal(stderr.includes(`a.test has ${count} cookies`), warns, stderr);
    await box.ok('cookies', 'forget', 'a.test');
  }
});
