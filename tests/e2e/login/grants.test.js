import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openTerminal, redirect, until } from '../support/index.js';
import { accountPlugin, setUpAccount } from './support/account.js';

function pluginWithWrites(fields) {
  const plugin = accountPlugin(fields);
  const actions = [{ js: 'fetch("/sent", { method: "POST" }).then(() => true)' }];
  plugin.commands.post = { url: '/me', intent: 'write', actions };
  plugin.commands.sly = { ...plugin.commands.me, actions };
  return plugin;
}

test('without a grant, a site command is refused before any browser starts', async (t) => {
  const box = await setUpAccount(t, { plugin: pluginWithWrites() });
  await box.ok('profile', 'new', 'other one');
  await box.ok('profile', 'use', 'work');
  assert.match((await box.fails(5, 'a.test', 'me')).hint, /monosurf grant a\.test --profile work/);

  await box.ok('grant', 'a.test');
  const { hint } = await box.fails(5, 'a.test', 'me', '--profile', 'other one');
  assert.match(hint, /--profile "other one"/);
  for (const command of ['post', 'sly']) {
    assert.match((await box.fails(5, 'a.test', command)).hint, /grant a\.test --write/);
  }

  await box.ok('grant', 'a.test', '--for', '200ms');
  await until('the expiry', async () => (await box.json('grants'))[0].state === 'expired');
  assert.equal((await box.fails(5, 'a.test', 'me')).code, 'grant_expired');
  assert.equal(await box.isRunning(), false);
  assert.deepEqual(box.server.requests, []);
});

test('a write grant beside an unsigned plugin is active until that is signed', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  box.writePlugin('a.test', pluginWithWrites());
  assert.equal((await box.json('grant', 'a.test', '--write'))[0].state, 'active');
  await box.ok('sites', 'sign', 'a.test');
  assert.equal((await box.json('grants'))[0].state, 'lapsed');
});

test('write includes read, lapses with the plugin, and is all in the log', async (t) => {
  const box = await setUpAccount(t, { plugin: pluginWithWrites() });
  await box.ok('grant', 'a.test', '--write', '--for', '2h');
  assert.equal(await box.me(), 'nothing');
  await box.fails(9, 'a.test', 'post');

  await box.installPlugin('a.test', pluginWithWrites({ description: 'Changed' }));
  assert.equal((await box.fails(5, 'a.test', 'post')).code, 'grant_lapsed');
  assert.equal((await box.json('grants'))[0].state, 'lapsed');
  assert.equal(box.server.requestsTo('a.test/sent').length, 1);

  await box.ok('grant', 'a.test');
  assert.equal((await box.json('revoke', 'a.test', '--write')).revoked, 1);
  assert.equal(await box.me(), 'nothing');
  await box.ok('revoke', 'a.test');
  await box.fails(5, 'a.test', 'me');

  const log = (await box.json('audit', 'a.test')).reverse();
  assert.deepEqual(log.map(({ action, detail }) => `${action} ${detail.split(/\W/)[0]}`), [
    'grant write', 'write post', 'grant read', 'revoke write', 'revoke read',
  ]);
  assert.deepEqual(await box.json('audit', 'b.test'), []);
});

test('an origin that a plugin gains is refused until the person grants again', async (t) => {
  const box = await setUpAccount(t);
  await box.ok('grant', 'a.test');
  const plugin = accountPlugin({ origins: ['b.test'] });
  plugin.commands.there = { ...plugin.commands.me, url: 'https://b.test/me' };
  plugin.commands.detour = { ...plugin.commands.me, url: '/detour' };
  box.server.route('a.test/detour', redirect('https://b.test/me'));
  await box.installPlugin('a.test', plugin);

  assert.equal((await box.fails(5, 'a.test', 'there')).code, 'origin_not_granted');
  assert.equal(await box.isRunning(), false);
  assert.equal((await box.fails(5, 'a.test', 'detour')).code, 'origin_not_granted');
  assert.equal(await box.me(), 'nothing');

  assert.match((await box.ok('grant', 'a.test')).stdout, /a\.test and b\.test/);
  await box.ok('a.test', 'detour');
});

test('a terminal offers the read grant, and never the write grant', async (t) => {
  const box = await setUpAccount(t, { plugin: pluginWithWrites() });
  const script = 'for c in post me me; do monosurf a.test $c; echo "$c ended $?"; done; read x';
  const terminal = await openTerminal(box, ['sh', '-c', script]);
  await terminal.shows(/post ended 5\s+Let commands read a\.test/);
  await terminal.press('n', 'Enter');
  await terminal.shows(/me ended 5\s+Let commands read/);
  await terminal.press('y', 'Enter');
  await terminal.shows(/me ended 0/);
  assert.deepEqual((await box.json('grants')).map(({ access }) => access), ['read']);
});
