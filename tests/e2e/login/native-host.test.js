import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setUp } from '../support/index.js';
import { SECRET, accountPlugin, assertNoSecretStored, cookie, setUpAccount }
  from './support/account.js';
import { EXTENSION_ORIGIN, arm, ask, frame, header, hostPath, repliesOf, sync, talk }
  from './support/host.js';

const codesOf = ({ replies }) => replies.map(({ error }) => error.code);
const status = { version: 1, type: 'status', host: 'a.test' };
const login = [cookie('sid', SECRET)];

test('each bad message has its own error, and the next one is still answered', async (t) => {
  const box = await setUp(t);
  const cases = [
    ['', 'invalid_json'],
    ['{"type":', 'invalid_json'],
    ['['.repeat(100_000), 'too_deep'],
    [{ ...status, host: 'a.test\0.b.test' }, 'invalid_json'],
    [{ ...status, host: '../a.test' }, 'bad_request'],
    [[], 'bad_request'],
    [{ ...status, version: 2 }, 'wrong_version'],
    [{ ...status, type: 'export' }, 'unknown_type'],
    // Lengths whose bytes are a line end or an end of file to a text stream.
    ...[10, 13, 26, 266].map((length) => ['{}'.padEnd(length), 'bad_request']),
    [status, 'not_armed'],
  ];
  const result = await talk(box, Buffer.concat(cases.map(([message]) => frame(message))));
  assert.deepEqual(codesOf(result), cases.map(([, code]) => code));
  assert.equal(result.code, 0);
});

test('a cut or huge message, or another caller, ends the host with the cause', async (t) => {
  const box = await setUp(t);
  for (const cut of [2, 10]) {
    assert.deepEqual(codesOf(await talk(box, frame(status).subarray(0, cut))), ['truncated']);
  }
  for (const length of [16 * 1024 * 1024 + 1, 0xffffffff]) {
    const host = box.spawn(hostPath, [EXTENSION_ORIGIN], { input: null });
    host.child.stdin.write(header(length));
    assert.deepEqual(codesOf(await repliesOf(host)), ['too_large']);
  }
  const stranger = await talk(box, frame(status), `chrome-extension://${'a'.repeat(32)}/`);
  assert.deepEqual([stranger.code, ...codesOf(stranger)], [5, 'wrong_caller']);
});

test('a message may arrive a byte at a time, inside a character too', async (t) => {
  const box = await setUp(t);
  const host = box.spawn(hostPath, [EXTENSION_ORIGIN], { input: null });
  const ended = repliesOf(host);
  for (const byte of frame({ ...status, host: 'bücher.test' })) {
    await new Promise((written) => host.child.stdin.write(Buffer.of(byte), written));
  }
  host.child.stdin.end();
  assert.match((await ended).replies[0].error.hint, /monosurf bridge xn--bcher-kva\.test/);
});

test('a bridge takes one Sync, of its own site, and grants read', async (t) => {
  const box = await setUpAccount(t);
  assert.equal((await sync(box, login)).error.code, 'not_armed');
  const bridge = await arm(box, 'a.test', '--json');
  const [armed] = (await box.json('bridge', 'status')).armed;
  assert.ok(armed.domain === 'a.test' && armed.seconds_left <= 300 && armed.seconds_left > 200);

  const { error } = await sync(box, login, 'b.test');
  assert.equal(error.code, 'wrong_site');
  assert.match(error.hint, /monosurf bridge b\.test/);
  assert.equal((await sync(box, [cookie('sid', `${SECRET};`)])).error.code, 'invalid_cookie');
  assert.deepEqual([await box.json('cookies', 'list'), await box.json('grants')], [[], []]);

  const mixed = [...login, cookie('sid', SECRET, { domain: 'b.test' })];
  const replies = await Promise.all([1, 2, 3].map(() => sync(box, mixed, 'www.a.test')));
  assert.deepEqual(replies.filter(({ ok }) => ok), [
    { ok: true, stored: { site: 'a.test', profile: 'work', cookies: 1 } },
  ]);
  assert.deepEqual((await bridge.finished()).json(), {
    profile: 'work', domain: 'a.test', cookies: 1, other_sites: 1, expired: 0, granted: 'read',
    live_login: false,
  });
  assert.deepEqual((await box.json('audit')).map(({ action }) => action), ['grant', 'sync']);
  assertNoSecretStored(box);
});

test('a signed-out Sync replaces nothing and grants nothing', async (t) => {
  const box = await setUpAccount(t);
  await box.importCookies(login);
  for (const cookies of [[], [cookie('consent', 'yes')]]) {
    const bridge = await arm(box, 'a.test');
    assert.equal((await sync(box, cookies)).error.code, 'signed_out');
    (await bridge.finished()).exits(6);
  }
  assert.deepEqual(await box.json('grants'), []);
  assert.equal((await box.json('cookies', 'list'))[0].source, 'import');
});

test('--keep takes every site until it is stopped, each by its plugin', async (t) => {
  const box = await setUpAccount(t, { plugin: accountPlugin({ origins: ['b.test'] }) });
  const bridge = await arm(box, '--keep', '--json');
  assert.equal((await sync(box, [])).error.code, 'signed_out');
  await sync(box, login, 'sub.a.test');
  await sync(box, [cookie('sid', '1', { domain: '.b.test' })], 'www.b.test');
  await sync(box, [cookie('any', '1', { domain: '.c.test' })], 'www.c.test');
  await bridge.printed('stdout', /c\.test.*\n/);

  await box.ok('bridge', 'stop');
  const lines = (await bridge.finished()).text().split('\n');
  assert.deepEqual(lines.map((line) => JSON.parse(line).domain), ['a.test', 'a.test', 'c.test']);
});

test('a bridge ends with its time or its command, however that ends', async (t) => {
  const box = await setUpAccount(t);
  await box.fails(4, 'bridge', '--for', '50ms');
  for (const signal of ['SIGINT', 'SIGKILL']) {
    await (await arm(box, '--keep')).stop(signal);
    assert.equal((await sync(box, login)).error.code, 'not_armed');
  }
});

test('cookies go only to the profile that the popup showed', async (t) => {
  const box = await setUpAccount(t);
  await arm(box, 'a.test');
  const { target } = await ask(box, { type: 'status' });
  await box.ok('profile', 'new', 'other');
  await arm(box, 'a.test', '--profile', 'other');
  const reply = await ask(box, { type: 'import', target, cookies: login });
  assert.equal(reply.error.code, 'target_changed');
  assert.deepEqual(await box.json('cookies', 'list'), []);
});
