// The client against replies that a real registry never gives.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { hang, json, redirect, setUp } from '../support/index.js';
import { Registry, plugin, user } from './support.js';

const RELEASE = '127.0.0.1/plugins/a.test';
const UPLOADS = '127.0.0.1/admin/plugins';

/** Publishes, and returns the release as it is served. */
async function release(registry, domain, title) {
  await registry.upload(domain, plugin(domain, title));
  return (await registry.request(`/plugins/${domain}`)).body;
}

/** A real registry, and a user who takes the sandbox's server for it. */
async function setUpImpostor(t) {
  const sandbox = await setUp(t);
  const registry = await Registry.start(sandbox);
  const address = { url: `http://127.0.0.1:${sandbox.server.port}`, key: registry.key };
  const bob = await user(sandbox, 'bob', address);
  return { sandbox, server: sandbox.server, registry, address, bob };
}

/** A reply that goes on for as long as it is read. */
function endless(request, response) {
  const block = Buffer.alloc(1 << 16, ' ');
  const write = () => response.write(block, (error) => error || setImmediate(write));
  write();
}

test('each bad reply is a clear error, and leaves the plugin as it was', async (t) => {
  const { sandbox, server, registry, address, bob } = await setUpImpostor(t);
  const old = await release(registry, 'a.test', 'one');
  const installed = await release(registry, 'a.test', 'two');
  const next = await release(registry, 'a.test', 'three');
  const other = await release(registry, 'b.test');
  const foreign = await release(await Registry.start(sandbox, 'stranger'), 'a.test');

  // The same key over another history.
  const twin = new Registry(sandbox, path.join(sandbox.dir, 'twin'));
  mkdirSync(twin.dir);
  copyFileSync(path.join(registry.dir, 'registry.key'), path.join(twin.dir, 'registry.key'));
  twin.adminKey = (await twin.manage('admin-key', 'new')).text();
  await twin.serve();
  await release(twin, 'a.test', 'first');
  const rewritten = await release(twin, 'a.test', 'second');

  server.route(RELEASE, json(installed));
  (await bob.sites('pull', 'a.test')).exits(0);
  const before = bob.read('a.test');
  const text = JSON.stringify(next);
  const cut = (request, response) => {
    response.writeHead(200, { 'content-length': text.length });
    response.write(text.slice(0, 100), () => response.socket.end());
  };
  const trickle = (request, response) => {
    const timer = setInterval(() => response.write(' '), 20);
    response.on('close', () => clearInterval(timer));
  };

  const cases = [
    ['another key', json(foreign), 5, 'forged_release'],
    ['other content', json({ ...next, plugin: plugin('a.test', 'evil') }), 5, 'forged_release'],
    ['no content', json({ ...next, plugin: undefined }), 5, 'forged_release'],
    ['another level', json({ ...next, source: 'partner' }), 5, 'forged_release'],
    ['a raised version', json({ ...old, version: 9 }), 5, 'forged_release'],
    ['a renamed domain', json({ ...other, domain: 'a.test' }), 5, 'forged_release'],
    ['no signature', json({ ...next, signature: undefined }), 5, 'unsigned_release'],
    ['a bare plugin', json(next.plugin), 5, 'unsigned_release'],
    ['a replay', json(old), 5, 'older_release'],
    ['a rewritten version', json(rewritten), 5, 'older_release'],
    ['another domain', json(other), 5, 'swapped_release'],
    ['a cut connection', cut, 7, 'cut_short'],
    ['cut JSON', text.slice(0, -9), 1, 'invalid_json'],
    ['a page', '<h1>Welcome to the hotel network</h1>', 1, 'invalid_json'],
    ['a huge length', { headers: { 'content-length': 2 ** 40 }, body: '{' }, 1, 'too_large'],
    ['no end', endless, 1, 'too_large'],
    ['a redirect', redirect('/plugins/b.test'), 7, 'redirected'],
    ['a server fault', json({}, { status: 503 }), 7, 'http_status'],
    ['silence', hang, 4, 'timeout'],
    ['a trickle', trickle, 4, 'timeout'],
  ];
  for (const [name, reply, exit, code] of cases) {
    server.route(RELEASE, reply);
    const timeout = code === 'timeout' ? '0.2' : '60';
    const result = await bob.sites('pull', 'a.test', '--force', '--timeout', timeout);
    assert.equal(result.error(exit).code, code, name);
    assert.match(result.error(exit).message, /a\.test/, name);
    assert.equal(bob.read('a.test'), before, name);
  }
  assert.equal((await bob.sites('reset', 'a.test')).json().backup, null);
  assert.match(bob.read('a.test'), /two/);

  // Neither an edit nor adding the registry anew makes room for a replay.
  bob.write('a.test', {});
  (await bob.monosurf(['registry', 'rm', address.url])).exits(0);
  await user(sandbox, 'bob', address);
  server.route(RELEASE, json(old));
  assert.equal((await bob.sites('pull', 'a.test', '--force')).error(5).code, 'older_release');

  server.route(RELEASE, hang);
  const asked = server.requestsTo(RELEASE).length;
  const waiting = bob.start(['sites', 'pull', 'a.test', '--timeout', '1h']);
  await server.requested(RELEASE, asked + 1);
  waiting.child.kill('SIGINT');
  assert.equal((await waiting.finished()).signal, 'SIGINT');
});

test('a list is only a list: it names no path, moves no cursor and must end', async (t) => {
  const { server, bob } = await setUpImpostor(t);
  const plugins = [{ domain: '../../x' }, { domain: 'a.test', description: 'x\x1b[2J' }, null];
  server.route('127.0.0.1/plugins.json', json({ plugins }));
  const shown = (await bob.monosurf(['sites', 'search', 'x', '--remote'])).text();
  assert.match(shown, /a\.test/);
  assert.equal(shown.includes('\x1b') || shown.includes('../'), false);

  server.route('127.0.0.1/plugins.json', json({ plugins: [], next: 'a.test' }));
  assert.equal((await bob.sites('pull', '--all')).error(1).code, 'bad_list');
  server.route('127.0.0.1/plugins.json', endless);
  assert.equal((await bob.sites('pull', '--all')).error(1).code, 'too_large');
});

test('a token goes to its registry alone, and a push needs a signed receipt', async (t) => {
  const { sandbox, server, registry, address, bob } = await setUpImpostor(t);
  await bob.author('a.test');
  await bob.login('secret-token');

  server.route(UPLOADS, redirect('/elsewhere', 307));
  assert.equal((await bob.sites('push', 'a.test')).error(7).code, 'redirected');
  assert.equal(server.requests[0].headers.authorization, 'Bearer secret-token');
  assert.equal(server.requests.length, 1);

  const otherReceipt = (await registry.upload('a.test', plugin('a.test', 'two'))).body;
  const dropped = (request, response) => void response.socket.destroy();
  const replies = [json({ version: 1 }), json(otherReceipt), json({}, { status: 502 }), dropped];
  for (const reply of replies) {
    server.route(UPLOADS, reply);
    assert.equal((await bob.sites('push', 'a.test')).error(9).code, 'unproven');
  }
  (await bob.sites('pull', 'a.test')).exits(2);
  assert.equal(server.requestsTo(RELEASE)[0].headers.authorization, undefined);

  const seen = server.requests.length;
  const ada = await user(sandbox, 'ada', registry);
  await ada.author('a.test');
  await ada.login(registry.adminKey);
  const env = { http_proxy: address.url, ALL_PROXY: address.url };
  (await ada.monosurf(['sites', 'push', 'a.test'], { env })).exits(0);

  const file = path.join(ada.home, 'registries.json');
  sandbox.writeFile(file, readFileSync(file, 'utf8').replace(registry.url, address.url));
  assert.equal((await ada.sites('push', 'a.test')).error(6).code, 'no_token');
  assert.equal(server.requests.length, seen);
});

test('HTTPS works with a certificate that is trusted and for that host, only', async (t) => {
  const sandbox = await setUp(t);
  (await sandbox.run('openssl', [
    'req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes',
    '-subj', '/CN=registry', '-addext', 'subjectAltName=IP:127.0.0.1',
    '-keyout', 'key.pem', '-out', 'cert.pem',
  ])).exits(0);
  const tls = ['--tls-cert', 'cert.pem', '--tls-key', 'key.pem'];
  const registry = await Registry.start(sandbox, 'registry', tls);
  assert.match(registry.url, /^https:/);

  const ada = await user(sandbox, 'ada', registry, '--ca', 'cert.pem');
  await ada.author('a.test');
  await ada.login(registry.adminKey);
  assert.equal((await ada.sites('push', 'a.test')).json().source, 'openclis');
  (await ada.sites('pull', 'a.test')).exits(0);

  const misnamed = { url: registry.url.replace('127.0.0.1', 'localhost'), key: registry.key };
  const doubters = [
    await user(sandbox, 'bob', registry),
    await user(sandbox, 'cy', misnamed, '--ca', 'cert.pem'),
  ];
  for (const { sites } of doubters) {
    assert.equal((await sites('pull', 'a.test')).error(7).code, 'bad_certificate');
  }
});
