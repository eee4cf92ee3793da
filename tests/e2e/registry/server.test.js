import assert from 'node:assert/strict';
import { createHash, createHmac, createPublicKey, verify } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import test from 'node:test';
import { patiently, setUp } from '../support/index.js';
import { Registry, plugin, user } from './support.js';

const MORE_THAN_ITS_SOCKETS = 800;

const outcome = ({ status, body }) => `${status} ${body.error?.code ?? body.source}`;
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const canonical = (value) => JSON.stringify(value, (key, member) =>
  member?.constructor === Object
    ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
    : member);

/** Connects to the registry and sends `text`, which need not be a whole request. */
async function begin(registry, text) {
  const socket = net.connect(Number(new URL(registry.url).port), '127.0.0.1');
  socket.on('error', () => socket.destroy());
  registry.sandbox.defer(() => socket.destroy());
  await once(socket, 'connect');
  socket.write(text);
  return socket;
}

const uploadHead = (token, header) =>
  `POST /admin/plugins HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${token}\r\n${header}\r\n\r\n`;

async function statusOf(socket) {
  const [data] = await patiently('a reply', once(socket, 'data'));
  return Number(String(data).split(' ')[1]);
}

test('init makes one private key, and any Ed25519 library can check its releases', async (t) => {
  const registry = await Registry.start(await setUp(t));
  assert.match(registry.url, /^http:\/\/127\.0\.0\.1:/);
  assert.equal(statSync(path.join(registry.dir, 'registry.key')).mode & 0o077, 0);
  assert.equal((await registry.manage('init', '--json')).error(1).code, 'exists');
  assert.equal((await registry.manage('key')).text(), registry.key);
  assert.equal((await registry.manage('serve', '--port', '0', '--json')).error(1).code, 'in_use');

  await registry.upload('a.test');
  const { body } = await registry.request('/plugins/a.test');
  const { signature, plugin: content, ...claims } = body;
  const x = Buffer.from(registry.key, 'base64').toString('base64url');
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
  const statement = Buffer.from(canonical(['monosurf plugin release', claims]));
  assert.ok(verify(null, statement, key, Buffer.from(signature, 'base64')));
  assert.equal(createHash('sha256').update(canonical(content)).digest('hex'), claims.checksum);
  assert.deepEqual([claims.domain, claims.version, claims.source], ['a.test', 1, 'openclis']);

  registry.process.child.kill('SIGTERM');
  (await registry.process.finished()).exits(0);
});

test('only a signed token that is in date and not revoked may upload', async (t) => {
  const registry = await Registry.start(await setUp(t));
  const { manage } = registry;
  const tryWith = async (token) => outcome(await registry.upload('a.test', undefined, token));
  const token = await registry.developer('ada');
  const [header, payload, signature] = token.split('.');
  const claims = JSON.parse(Buffer.from(payload, 'base64url'));
  const publicKeyMac = createHmac('sha256', Buffer.from(registry.key, 'base64'))
    .update(`${header}.${payload}`).digest('base64url');

  assert.equal(await tryWith(null), '401 no_token');
  for (const bad of [
    `${base64url({ alg: 'none' })}.${payload}.`,
    `${header}.${payload}.`,
    `${header}.${base64url({ ...claims, exp: claims.exp + 1 })}.${signature}`,
    `${header}.${payload}.${publicKeyMac}`,
  ]) assert.equal(await tryWith(bad), '401 invalid_token');
  const brief = await manage('token', 'new', 'ada', '--for', '1ms');
  assert.match(brief.stderr, /lasts until \d{4}-/);
  assert.equal(await tryWith(brief.text()), '401 expired_token');
  (await manage('token', 'new', 'ada', '--for', '400d')).exits(2);
  assert.equal(await tryWith(token), '200 dev');

  // A revocation also catches an upload that has begun.
  const body = JSON.stringify({ domain: 'a.test', plugin: plugin('a.test', 'two') });
  const head = uploadHead(token, `Expect: 100-continue\r\nContent-Length: ${body.length}`);
  const begun = await begin(registry, head);
  assert.equal(await statusOf(begun), 100);
  (await manage('token', 'revoke', claims.jti)).exits(0);
  begun.write(body);
  assert.equal(await statusOf(begun), 401);
  assert.equal(await tryWith(token), '401 revoked_token');
  const states = (await manage('token', 'list', '--json')).json().map(({ state }) => state);
  assert.deepEqual(states, ['revoked', 'expired']);

  const ada = await user(registry.sandbox, 'ada', registry);
  await ada.author('a.test');
  await ada.login(token);
  assert.match((await ada.sites('push', 'a.test')).error(6).message, /revoked/);

  const fresh = (await manage('token', 'new', 'ada')).text();
  (await manage('developer', 'rm', 'ada')).exits(0);
  assert.equal(await tryWith(fresh), '401 revoked_token');
  (await manage('admin-key', 'revoke')).exits(0);
  assert.equal(await tryWith(registry.adminKey), '401 revoked_token');
});

test('the server decides the level, guards each domain and keeps every version', async (t) => {
  const registry = await Registry.start(await setUp(t));
  const ada = await registry.developer('ada', 'partner');
  const bo = await registry.developer('bo', 'partner');
  const eve = await registry.developer('eve');
  const send = async (token, title, more) =>
    outcome(await registry.upload('a.test', plugin('a.test', title, more), token, more));

  const boast = { source: 'openclis', version: 7, integrity: { source: 'openclis' } };
  assert.equal(await send(ada, 'one', boast), '200 partner');
  for (const token of [bo, eve, registry.adminKey]) {
    assert.equal(await send(token), '403 domain_held');
  }
  const misname = async (name, of) => outcome(await registry.upload(name, plugin(of), eve));
  assert.equal(await misname('WWW.A.test', 'a.test'), '403 domain_held');
  assert.equal(await send(ada, 'two', { commands: { top: {} } }), '400 invalid_plugin');
  assert.equal(await misname('b.test', 'a.test'), '400 invalid_plugin');
  assert.equal(await misname('www.www.a.test', 'www.www.a.test'), '400 invalid_plugin');
  assert.equal(await misname('../b', 'b.test'), '400 invalid_plugin');

  (await registry.manage('org', 'set', 'ada-org', '--source', 'dev')).exits(0);
  assert.equal(await send(ada, 'two'), '403 domain_held');
  (await registry.manage('org', 'rm', 'ada-org')).exits(2);
  (await registry.manage('domain', 'transfer', 'a.test', '@eve')).exits(0);
  assert.equal(await send(eve, 'two'), '200 dev');
  await registry.upload('threads.com');
  const moved = await registry.manage('domain', 'transfer', 'WWW.Threads.com', '@eve');
  assert.match(moved.text(), /^threads\.com +@eve$/m);
  assert.equal((await registry.request('/plugins/a.test')).body.version, 2);
  const first = (await registry.request('/plugins/a.test?version=1')).body;
  assert.deepEqual([first.source, first.plugin.integrity], ['partner', undefined]);
  assert.equal(outcome(await registry.request('/plugins/a.test?version=3')), '404 not_found');
});

test('the list is paged and searchable, and an export works from any server', async (t) => {
  const sandbox = await setUp(t);
  const registry = await Registry.start(sandbox);
  await registry.upload('c.test', plugin('c.test', '', { tags: ['Bücher'] }));
  await registry.upload('a.test', plugin('a.test', '', { description: '100% <b>bücher</b>' }));
  await registry.upload('b.test');
  const list = async (query) => {
    const { plugins, next } = (await registry.request(`/plugins?${query}`)).body;
    return [plugins.map(({ domain }) => domain).join(), next];
  };
  assert.deepEqual(await list('limit=2'), ['a.test,b.test', 'b.test']);
  assert.deepEqual(await list('limit=2&after=b.test'), ['c.test', null]);
  assert.deepEqual(await list('q=BÜCHER'), ['a.test,c.test', null]);
  assert.deepEqual(await list('q=%25+test'), ['a.test', null]);
  for (const query of ['limit=0', 'limit=1001', 'q=%ff']) {
    assert.equal(outcome(await registry.request(`/plugins?${query}`)), '400 usage');
  }

  for (const target of ['.', registry.dir]) {
    assert.equal((await registry.manage('export', target, '--json')).error(5).code, 'holds_key');
  }
  (await registry.manage('export', 'public')).exits(0);
  const exported = (name) => readFileSync(path.join(sandbox.dir, 'public', name));
  const { text } = await registry.request('/plugins/a.test');
  assert.equal(String(exported('plugins/a.test')), text);
  sandbox.server.route('127.0.0.1/*', (request) => exported(request.path.replace('/mirror/', '')));
  const url = `http://127.0.0.1:${sandbox.server.port}/mirror`;
  const bob = await user(sandbox, 'bob', { url, key: registry.key });
  assert.equal((await bob.sites('pull', '--all')).json().length, 3);
  const found = (await bob.sites('search', 'BÜCHER', '--remote')).json();
  assert.deepEqual(found.map(({ domain }) => domain), ['a.test', 'c.test']);
});

test('it refuses an oversized body unread, and outlasts stalled clients', async (t) => {
  const registry = await Registry.start(await setUp(t));
  const withHeader = (header) => begin(registry, uploadHead(registry.adminKey, header));
  assert.equal(await statusOf(await withHeader('Content-Length: 5000000')), 413);
  assert.equal(await statusOf(await withHeader('Transfer-Encoding: chunked')), 411);

  const halfUpload = `${uploadHead(registry.adminKey, 'Content-Length: 99')}{`;
  const stalls = ['', 'GET /plugins HTTP/1.1\r\nHo', halfUpload];
  const sockets = [];
  for (let i = 0; i < MORE_THAN_ITS_SOCKETS; i++) {
    sockets.push(await begin(registry, stalls[i % 3]));
  }
  assert.equal(outcome(await registry.upload('a.test')), '200 openclis');
  assert.equal(outcome(await registry.request('/plugins/a.test')), '200 openclis');

  // The newest of them is still there, so the answers did not wait for a timeout to clear them.
  sockets.at(-1).write('st: x\r\n\r\n');
  assert.equal(await statusOf(sockets.at(-1)), 200);
});

test('no acknowledged upload is lost to kill -9', async (t) => {
  const registry = await Registry.start(await setUp(t));
  const receipts = [];
  let sent = 0;
  for (const goal of [5, 12, 20]) {
    const uploadUntilKilled = async (domain) => {
      for (;;) {
        const reply = await registry.upload(domain, plugin(domain, `${sent++}`)).catch(() => null);
        if (!reply) return;
        assert.equal(reply.status, 200);
        if (receipts.push(reply.body) >= goal) registry.process.child.kill('SIGKILL');
      }
    };
    await Promise.all(['a.test', 'b.test', 'c.test'].map(uploadUntilKilled));
    assert.equal((await registry.process.finished()).signal, 'SIGKILL');
    await registry.serve();
  }
  for (const { domain, version, signature } of receipts) {
    const { body } = await registry.request(`/plugins/${domain}?version=${version}`);
    assert.equal(body.signature, signature);
  }
});
