import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accountPlugin, cookie, crash, setCookies, setUpAccount } from './support/account.js';
import { arm, ask } from './support/host.js';

test('after logout nothing brings the login back, not even a crash', async (t) => {
  const box = await setUpAccount(t, { plugin: accountPlugin({ origins: ['b.test'] }) });
  const lasting = { expirationDate: 4102444800 };
  const partitionKey = { topLevelSite: 'https://a.test', hasCrossSiteAncestor: false };
  const evaluate = async (script) =>
    (await box.ok('browse', 'https://a.test/', '--profile', 'work', '--eval', script)).text();
  await box.ok('grant', 'a.test', '--write');
  await box.importCookies([
    cookie('sid', '1', lasting), cookie('p', '2', { ...lasting, secure: true, partitionKey }),
    cookie('sub', '3', { domain: 'sub.a.test' }), cookie('origin', '4', { domain: '.b.test' }),
  ]);
  await evaluate('localStorage.token = "t"');
  await box.visit(box.server.route('c.test/set', setCookies('bystander=1')));
  await box.ok('stop');
  const bridge = await arm(box, 'a.test');

  assert.equal((await box.json('logout', 'a.test')).cookies, 4);
  assert.equal(await evaluate('localStorage.length'), '0');
  await crash(box);

  for (const host of ['a.test', 'sub.a.test', 'b.test']) {
    assert.equal(await box.visit(`https://${host}/`), 'nothing');
  }
  await box.visit('https://c.test/set');
  assert.equal(box.server.requestsTo('c.test/set').at(-1).headers.cookie, 'bystander=1');
  assert.deepEqual([await box.json('cookies', 'list'), await box.json('grants')], [[], []]);
  await box.fails(5, 'a.test', 'me');
  await box.fails(6, 'cookies', 'restore', 'a.test');
  assert.match((await bridge.finished()).exits(1).stderr, /disarmed/);
});

test('a new profile inherits nothing from a removed one of its name', async (t) => {
  const box = await setUpAccount(t);
  await box.importCookies([cookie('sid', '1')]);
  await box.ok('grant', 'a.test');
  const bridge = await arm(box, '--keep');

  await box.ok('profile', 'rm', 'work', '--yes');
  await bridge.finished();
  await box.ok('profile', 'new', 'work');
  assert.deepEqual([await box.json('cookies', 'list'), await box.json('grants')], [[], []]);
  assert.equal((await ask(box, { type: 'status' })).error.code, 'not_armed');
  assert.equal((await box.json('audit'))[0].action, 'revoke');
});

test('a second name of a bundled site is the same site, unless it has a plugin', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  const file = box.cookieFile([cookie('sessionid', '1', { domain: '.threads.com' })]);
  assert.equal((await box.json('cookies', 'import', 'threads.com', file)).domain, 'threads.net');
  assert.match((await box.fails(5, 'www.threads.com', 'feed')).hint, /grant threads\.net/);
  await box.ok('grant', 'threads.net');
  await box.ok('logout', 'threads.com');
  assert.deepEqual([await box.json('cookies', 'list'), await box.json('grants')], [[], []]);

  await box.installPlugin('threads.com', accountPlugin());
  assert.equal((await box.json('grant', 'threads.com'))[0].domain, 'threads.com');
});

test("the browser's cache gives no old page, and nothing of an earlier login", async (t) => {
  const read = `[{ page: document.body.textContent, api: await (await fetch('/api')).text() }]`;
  const commands = { drawn: { url: '/me', extract_js: read } };
  commands.fetched = { ...commands.drawn, mode: 'fetch' };
  const box = await setUpAccount(t, { plugin: { commands } });
  let visits = 0;
  const headers = { 'content-type': 'text/html', 'cache-control': 'private, max-age=600' };
  box.server.route('a.test/me', () => ({ headers, body: `${++visits}` }));
  box.server.route('a.test/api', (request) => ({ headers, body: request.headers.cookie ?? '' }));
  async function assertSees(api) {
    for (const command of ['drawn', 'drawn', 'fetched']) {
      const page = `${visits + 1}`;
      assert.deepEqual(await box.json('a.test', command), [{ page, api }]);
    }
  }

  await box.ok('grant', 'a.test');
  await box.importCookies([cookie('sid', 'alice')]);
  await assertSees('sid=alice');
  await box.ok('logout', 'a.test');
  await box.ok('grant', 'a.test');
  await assertSees('');
  await box.importCookies([cookie('sid', 'bob')]);
  await assertSees('sid=bob');
  await box.importCookies([cookie('sid', 'carol')]);
  await box.ok('cookies', 'restore', 'a.test', '--replace');
  await assertSees('sid=carol');
});
