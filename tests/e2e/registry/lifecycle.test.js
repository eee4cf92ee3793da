import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { filesUnder, openTerminal, releaseBinDir, setUp } from '../support/index.js';
import { Registry, plugin, user } from './support.js';

const BUNDLED = 'news.ycombinator.com';

test('a plugin is pushed, pulled elsewhere, run, edited, caught and reset', async (t) => {
  const sandbox = await setUp(t);
  sandbox.server.route('a.test/', 'ok');
  const registry = await Registry.start(sandbox);
  const token = await registry.developer('ada', 'partner');

  const ada = await user(sandbox, 'ada', registry);
  ada.write('a.test', plugin('a.test', 'one', { source: 'openclis' }));
  assert.equal((await ada.sites('push', 'a.test')).error(5).code, 'unsigned');
  (await ada.sites('sign', 'a.test')).exits(0);
  assert.equal((await ada.sites('push', 'a.test')).error(6).code, 'no_token');
  await ada.login(`\ufeff${token} \r\n`);
  assert.deepEqual(filesUnder(ada.home).filter((file) => readFileSync(file).includes(token)), []);
  const { version, source } = (await ada.sites('push', 'a.test')).json();
  assert.deepEqual([version, source], [1, 'partner']);
  assert.equal((await ada.sites('push', 'a.test')).json().version, 1);

  const bob = await user(sandbox, 'bob', registry);
  assert.match((await bob.monosurf(['sites', 'pull', 'a.test'])).text(), /installed, version 1/);
  assert.match((await bob.monosurf(['sites'])).text(), /a\.test +OK +partner/);
  assert.deepEqual((await bob.monosurf(['a.test', 'top', '--json'])).json(), [{ title: 'one' }]);
  assert.equal((await bob.sites('pull', 'a.test')).json()[0].outcome, 'unchanged');

  const edit = bob.read('a.test').replace('\\"one\\"', '\\"mine\\"');
  sandbox.writeFile(bob.file('a.test'), edit);
  assert.equal((await bob.monosurf(['a.test', 'top', '--json'])).error(5).code, 'tampered');
  assert.equal((await bob.sites('pull', 'a.test')).error(5).code, 'local_edit');
  assert.equal(bob.read('a.test'), edit);
  assert.match((await bob.sites('sign', 'a.test')).json()[0].changes.join(), /one.* -> .*mine/);
  assert.equal(await bob.standing('a.test'), 'OK local');
  assert.equal((await bob.sites('pull', 'a.test')).error(5).code, 'local_edit');

  await registry.process.stop();
  const signedEdit = bob.read('a.test');
  const { backup } = (await bob.sites('reset', 'a.test')).json();
  assert.equal(readFileSync(backup, 'utf8'), signedEdit);
  assert.equal(await bob.standing('a.test'), 'OK partner');
  assert.doesNotMatch(bob.read('a.test'), /mine/);
  assert.equal((await bob.sites('reset', 'a.test')).json().backup, null);
});

test('an update shows new commands, origins and writes, and --force keeps the edit', async (t) => {
  const sandbox = await setUp(t);
  const registry = await Registry.start(sandbox);
  const bob = await user(sandbox, 'bob', registry);
  await registry.upload('a.test');
  (await bob.sites('pull', 'a.test')).exits(0);
  (await bob.monosurf(['profile', 'new', 'work'])).exits(0);
  (await bob.monosurf(['grant', 'a.test', '--write', '--profile', 'work'])).exits(0);
  await registry.upload('a.test', plugin('a.test', '', {
    origins: ['b.test'],
    commands: { like: { url: '/', actions: [{ click: '#like' }] } },
  }));

  const before = bob.read('a.test');
  const [preview] = (await bob.sites('pull', 'a.test', '--dry-run')).json();
  assert.deepEqual(preview.added, { origins: ['b.test'], commands: ['like'], writes: ['like'] });
  assert.deepEqual(preview.removed, { origins: [], commands: ['top'], writes: [] });
  assert.equal(bob.read('a.test'), before);
  const shown = (await bob.monosurf(['sites', 'pull', 'a.test'])).text();
  assert.match(shown, /new origins: b\.test[^]*dropped commands: top[^]*new writes: like/);
  const write = await bob.monosurf(['a.test', 'like', '--profile', 'work', '--json']);
  assert.match(write.error(5).message, /changed/);

  sandbox.writeFile(bob.file('a.test'), '{ half an edit');
  const [{ backup }] = (await bob.sites('pull', 'a.test', '--force')).json();
  assert.equal(readFileSync(backup, 'utf8'), '{ half an edit');
  assert.equal(await bob.standing('a.test'), 'OK openclis');
});

test('a dev plugin is installed only once a person has reviewed that very content', async (t) => {
  const sandbox = await setUp(t);
  const registry = await Registry.start(sandbox);
  const token = await registry.developer('eve');
  const bob = await user(sandbox, 'bob', registry);
  await registry.upload('a.test', plugin('a.test'), token);
  await registry.upload('b.test');

  const all = await bob.sites('pull', '--all', '--force');
  assert.equal(all.error(5).code, 'review_needed');
  assert.deepEqual(JSON.parse(all.stdout).map(({ domain }) => domain), ['b.test']);
  const [first] = (await bob.sites('pull', 'a.test', '--dry-run')).json();
  assert.deepEqual(first.document, plugin('a.test'));
  const second = (await registry.upload('a.test', plugin('a.test', 'two'), token)).body;
  (await bob.sites('pull', 'a.test', '--checksum', first.checksum)).exits(5);
  (await bob.sites('reset', 'a.test')).exits(2);
  assert.equal(existsSync(bob.file('a.test')), false);
  (await bob.sites('pull', 'a.test', '--checksum', second.checksum)).exits(0);
  assert.equal(await bob.standing('a.test'), 'OK dev');
  assert.deepEqual((await bob.sites('pull', '--all')).json(), []);

  await registry.upload('a.test', plugin('a.test', 'three\u202e'), token);
  const script = `export MONOSURF_HOME=${bob.home}; monosurf sites pull a.test; echo "exit $?";
    monosurf sites pull a.test; echo "exit $?"; monosurf registry login; cat`;
  const terminal = await openTerminal(sandbox, ['sh', '-c', script], { rows: 100 });
  await terminal.shows(/two.* -> .*three<U\+202E>[^]*three<U\+202E>[^]*Install it\?/);
  await terminal.press('Enter');
  await terminal.shows(/exit 5[^]*Install it\?/);
  assert.doesNotMatch(bob.read('a.test'), /three/);
  await terminal.press('y', 'Enter');
  await terminal.shows(/exit 0\nToken/);
  assert.match(bob.read('a.test'), /three/);
  await terminal.press('not-for-the-screen', 'Enter');
  await terminal.shows(/Stored the token/);
  assert.doesNotMatch(await terminal.screen(), /not-for-the-screen/);
});

test('a lower level replaces a bundled or higher plugin only after a review', async (t) => {
  const sandbox = await setUp(t);
  const registry = await Registry.start(sandbox);
  const token = await registry.developer('ada', 'partner');
  const bob = await user(sandbox, 'bob', registry);
  const refusal = async (...args) => (await bob.sites('pull', ...args)).error(5).message;

  await registry.upload('threads.com', plugin('threads.com'), token);
  const alias = await bob.monosurf(['sites', 'pull', '--all']);
  assert.match(alias.exits(0).stderr, /threads\.com is another name of threads\.net/);
  assert.equal(existsSync(bob.file('threads.com')), false);

  const { checksum } = (await registry.upload(BUNDLED, plugin(BUNDLED), token)).body;
  assert.match(await refusal('--all'), /partner plugin in place of the bundled one/);
  assert.equal(await bob.standing(BUNDLED), 'OK bundled');
  await bob.author(BUNDLED, plugin(BUNDLED, 'mine'));
  assert.match(await refusal(BUNDLED, '--force'), /in place of the bundled one/);
  (await bob.sites('pull', BUNDLED, '--force', '--checksum', checksum)).exits(0);
  await registry.upload(BUNDLED, plugin(BUNDLED, 'two'), token);
  assert.equal((await bob.sites('pull', '--all')).json()[0].version, 2);
  rmSync(bob.file(BUNDLED));
  assert.match(await refusal('--all'), /in place of the bundled one/);

  await registry.upload('a.test');
  (await bob.sites('pull', 'a.test')).exits(0);
  (await registry.manage('domain', 'transfer', 'a.test', 'ada-org')).exits(0);
  await registry.upload('a.test', plugin('a.test'), token);
  assert.match(await refusal('a.test'), /partner plugin in place of the openclis one/);
  assert.equal(await bob.standing('a.test'), 'OK openclis');
});

test('removing a registry ends the trust in its plugins', async (t) => {
  const sandbox = await setUp(t);
  const registry = await Registry.start(sandbox);
  const bob = await user(sandbox, 'bob', registry);
  for (const domain of ['a.test', BUNDLED]) await registry.upload(domain);
  assert.equal((await bob.sites('pull', '--all')).json().length, 2);
  assert.equal(await bob.standing(BUNDLED), 'OK openclis');

  const removal = await bob.monosurf(['registry', 'rm', `${registry.url}/`, '--json']);
  assert.deepEqual(removal.json().blocked, ['a.test', BUNDLED]);
  const refusal = (await bob.monosurf(['a.test', 'top', '--json'])).error(5);
  assert.match(refusal.message, /registry is no longer trusted/);
  (await bob.sites('sign')).exits(5);
  assert.equal((await bob.sites('reset', 'a.test')).error(2).code, 'no_official_copy');
  assert.equal((await bob.sites('pull', 'a.test')).error(2).code, 'no_registry');
  assert.equal(await bob.standing('a.test'), 'UNSIGNED null');
  (await bob.sites('reset', BUNDLED)).exits(0);
  assert.equal(await bob.standing(BUNDLED), 'OK bundled');
  (await bob.sites('sign', 'a.test')).exits(0);
  assert.equal(await bob.standing('a.test'), 'OK local');
});

test('of several registries the first that has a site keeps it', async (t) => {
  const sandbox = await setUp(t);
  const [first, second] = await Promise.all(['one', 'two'].map((n) => Registry.start(sandbox, n)));
  const bob = await user(sandbox, 'bob', first);
  await user(sandbox, 'bob', second);
  const from = async (...args) => (await bob.sites('pull', ...args)).json().map((r) => r.registry);

  await second.upload('a.test');
  assert.deepEqual(await from('a.test'), [second.url]);
  await first.upload('a.test', plugin('a.test', 'other'));
  assert.deepEqual(await from('a.test'), [second.url]);
  assert.deepEqual(await from('--all'), []);
  assert.deepEqual(await from('a.test', '--registry', first.url), [first.url]);
  assert.deepEqual(await from('a.test'), [first.url]);
  assert.equal((await bob.sites('pull', 'b.test')).error(2).code, 'not_published');
  assert.equal((await bob.sites('search', 'SITE', '--remote')).json().length, 2);
  assert.match((await bob.sites('push', 'a.test')).error(2).hint, /--registry/);
});

test('no registry is there by default, and only a sound one can be added', async (t) => {
  const { monosurf, run, writeFile, home } = await setUp(t);
  const [key, other] = [1, 2].map((byte) => Buffer.alloc(32, byte).toString('base64'));
  const add = (url, given = key) => monosurf(['registry', 'add', url, '--key', given, '--json']);
  const list = () => monosurf(['registry', 'list', '--json']);
  assert.deepEqual((await list()).json(), []);
  assert.equal((await add('http://plugins.test')).error(2).code, 'plain_http');
  assert.equal((await add('http://127.0.0.1.plugins.test')).error(2).code, 'plain_http');
  for (const url of ['file:///plugins', 'https://me:pw@plugins.test']) (await add(url)).exits(2);
  (await add('https://plugins.test', key.slice(4))).exits(2);

  (await add('HTTPS://Plugins.test:443/')).exits(0);
  assert.equal((await add('plugins.test', other)).error(5).code, 'registry_exists');
  for (const input of ['', 'a\r\nX-Header: b']) {
    (await monosurf(['registry', 'login'], { input })).exits(2);
  }
  assert.deepEqual((await list()).json(), [{ url: 'https://plugins.test', key, token: false }]);
  writeFile(path.join(home, 'registries.json'), '{"format":2}');
  assert.equal((await list()).error(1).code, 'damaged_registries');

  const linked = (await run('ldd', [path.join(releaseBinDir, 'monosurf')])).text();
  assert.match(linked, /libglib/);
  assert.doesNotMatch(linked, /curl|ssl|gnutls|microhttpd/);
});

test('a token outlasts a time in which its key was out of reach', async (t) => {
  const sandbox = await setUp(t);
  const registry = await Registry.start(sandbox);
  const ada = await user(sandbox, 'ada', registry);
  await ada.login(registry.adminKey);
  await ada.author('a.test');

  const keys = path.join(ada.home, 'keys');
  const key = path.join(keys, readdirSync(keys).find((name) => name.startsWith('snapshots-')));
  renameSync(key, `${key}.away`);
  const input = JSON.stringify([{ name: 'sid', value: '1', domain: 'b.test', path: '/' }]);
  (await ada.monosurf(['cookies', 'import', 'b.test', '-'], { input })).exits(0);
  renameSync(`${key}.away`, key);
  (await ada.sites('push', 'a.test')).exits(0);
});
