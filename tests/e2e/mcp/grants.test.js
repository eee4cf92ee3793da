import assert from 'node:assert/strict';
import test from 'node:test';
import { accountPlugin, cookie, setUpAccount } from '../login/support/account.js';
import { redirect } from '../support/index.js';
import { connect } from './support.js';

const plugin = accountPlugin();
plugin.commands.say = {
  intent: 'write',
  url: '/say',
  actions: [{ type: '{text}', into: 'textarea' }, { click: 'button', sends: true }],
  evidence: { done: '#said' },
};

test('an agent reaches only what the person has granted', async (t) => {
  const box = await setUpAccount(t, { plugin });
  const { server } = box;
  const form = '<form method=post action=/said><textarea name=t></textarea><button>Say';
  server.route('a.test/say', form);
  server.route('a.test/said', '<p id=said>Said');
  server.route('a.test/away', redirect('https://b.test/private'));
  const { ok, fails } = await connect(box, ['--profile', 'work']);
  const me = { site: 'a.test', command: 'me' };
  const say = { site: 'a.test', command: 'say', args: { text: '-' } };

  await t.test('nothing without a grant', async () => {
    assert.match(await ok('sites_search', { query: ['a.test'] }), /The site a\.test/);
    assert.equal(JSON.parse(await ok('site_commands', { site: 'a.test' }))[1].intent, 'write');
    assert.match(await fails(5, 'site_read', me), /monosurf grant a\.test/);
    await fails(5, 'browse', { url: 'a.test' });
    assert.equal(await box.isRunning(), false);
  });

  await t.test('reading that site, and no other, with the read grant', async () => {
    await box.importCookies([cookie('sid', '1')]);
    await box.ok('grant', 'a.test');
    assert.deepEqual(JSON.parse(await ok('site_read', me)), [{ sent: 'sid=1' }]);
    assert.equal(await ok('browse', { url: 'a.test/page' }), 'sid=1');
    assert.doesNotMatch(await fails(5, 'browse', { url: 'a.test/away' }), /nothing|private/);
    await fails(5, 'site_write', say);
  });

  await t.test('no way round the choices of the person', async () => {
    await fails(5, 'browse', { url: 'file:///etc/passwd' });
    await fails(2, 'browse', { url: 'a.test', eval: '1' });
    await fails(2, 'browse', { url: 'b.test', profile: 'other' });
    await fails(2, 'site_read', { ...me, args: { 'cdp-url': `http://127.0.0.1:${server.port}` } });
    await fails(2, 'site_read', { site: 'grant', command: 'b.test' });
  });

  await t.test('a write with the write grant, and only by the tool that says so', async () => {
    await box.ok('grant', 'a.test', '--write');
    assert.match(await fails(2, 'site_read', say), /site_write/);
    assert.equal(JSON.parse(await ok('site_write', say))[0].status, 'done');
    assert.deepEqual(server.requestsTo('a.test/said').map(({ body }) => body), ['t=-']);
  });

  await t.test('nothing once it is revoked', async () => {
    await box.ok('revoke', 'a.test');
    await fails(5, 'browse', { url: 'a.test/page' });
  });
});
