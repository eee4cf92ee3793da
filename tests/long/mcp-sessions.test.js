import assert from 'node:assert/strict';
import test from 'node:test';
import { connect, untrusted } from '../e2e/mcp/support.js';
import { setUp } from '../e2e/support/index.js';

test('a server with no profile runs at most 8 browsers for its sessions', async (t) => {
  const box = await setUp(t);
  box.server.route('a.test/', '<title>Shop</title>');
  const { call, ok, fails } = await connect(box);
  const open = (session) => ({ url: 'a.test', session });

  await fails(5, 'open', { url: 'file:///', session: 'never begun' });
  for (let number = 1; number <= 8; number++) await ok('open', open(`s${number}`));
  const refused = await call('open', open('s9'));
  assert.equal(refused.isError, true);
  assert.match(refused.content[0].text, /^Failed: too_many_sessions \(exit 5\).*limit is 8/s);

  await ok('open', { ...open('s8'), 'new-tab': true });
  await ok('close', { session: 's1' });
  await ok('open', open('s9'));
  assert.equal((await call('open', open('s1'))).isError, true);
});

test('after a handshake, steps take no session', async (t) => {
  const box = await setUp(t);
  box.server.route('a.test/', '<title>Shop</title>');
  const { client } = await connect(box, [], 'legacy');
  await client.callTool({ name: 'open', arguments: { url: 'a.test' } });
  const title = await client.callTool({ name: 'get', arguments: { what: 'title' } });
  assert.equal(untrusted(title), 'Shop');
});
