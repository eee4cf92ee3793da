import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { after, before, describe, test } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { Sandbox, until } from './support/index.js';

/** Relays CDP to `wsUrl`, handing each reply to `deliver(client, bytes)`. It refuses an Origin. */
async function startRelay(t, wsUrl, deliver) {
  const relay = new WebSocketServer({
    host: '127.0.0.1',
    port: 0,
    verifyClient: ({ req }) => req.headers.origin === undefined,
  });
  relay.on('connection', (client) => {
    const browser = new WebSocket(wsUrl);
    const opened = once(browser, 'open');
    client.on('message', (bytes) => opened.then(() => browser.send(bytes, { binary: false })));
    browser.on('message', (bytes) => deliver(client, bytes));
    client.on('error', () => client.terminate());
    client.on('close', () => opened.then(() => browser.close()));
  });
  await once(relay, 'listening');
  t.after(() => relay.close());
  return `ws://127.0.0.1:${relay.address().port}/devtools/browser/relay`;
}

/** A loopback port that counts its connections and says nothing. */
async function startSilentListener(t) {
  const sockets = [];
  const listener = net.createServer((socket) => sockets.push(socket.on('error', () => {})));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  });
  return { listener, sockets, address: `127.0.0.1:${listener.address().port}` };
}

describe('a browser reached by --cdp-url', () => {
  let sandbox, chromium, url;
  const browse = (cdpUrl, args = [], options = {}) =>
    sandbox.monosurf(['browse', url, '--cdp-url', cdpUrl, ...args], options);
  const tabs = async () => {
    const targets = await (await fetch(`${chromium.httpUrl}/json/list`)).json();
    return targets.filter(({ type }) => type === 'page').map(({ id, url }) => ({ id, url }));
  };
  const tabAt = async (address) => (await tabs()).find((tab) => tab.url === address);

  /** Starts a command that waits for ever at `place`, and resolves once its tab is there. */
  async function startWaiting(place) {
    const address = sandbox.server.route(place, '<p>Waiting');
    const command = sandbox.start(
      ['browse', address, '--cdp-url', chromium.wsUrl, '--wait', '.never', '--timeout', '5m']);
    return { command, tab: await until('our tab', () => tabAt(address)) };
  }

  before(async () => {
    sandbox = await Sandbox.create();
    sandbox.env.MONOSURF_BROWSER = '/no/browser/of/our/own';
    chromium = await sandbox.startChromium();
    url = sandbox.server.route('a.test/', '<p>Hello 世界</p>');
    await until('the first tab', async () => (await tabs()).length > 0);
  });
  after(() => sandbox.close());

  test('is used over http or ws, and is left as it was found', async () => {
    const original = await tabs();
    const { httpUrl, wsUrl } = chromium;
    for (const cdpUrl of [httpUrl, `${httpUrl.replace('127.0.0.1', 'localhost')}/`, wsUrl]) {
      assert.equal((await browse(cdpUrl)).text(), 'Hello 世界');
    }
    (await browse(wsUrl, ['--eval', 'throw 1'])).exits(1);
    await until('our tabs to close', async () => (await tabs()).length === original.length);
    assert.deepEqual(await tabs(), original);
  });

  test('is never reached through a proxy', async (t) => {
    const proxy = await startSilentListener(t);
    const names = ['http_proxy', 'https_proxy', 'all_proxy']
      .flatMap((name) => [name, name.toUpperCase()]);
    for (const value of [`http://${proxy.address}`, proxy.address]) {
      const env = Object.fromEntries(names.map((name) => [name, value]));
      assert.equal((await browse(chromium.httpUrl, [], { env })).text(), 'Hello 世界');
    }
    assert.equal(proxy.sockets.length, 0);
  });

  test('takes a 2 MB script and returns a 20 MB result', async () => {
    const input = `'${'é123456789'.repeat(200_000)}'.repeat(10)`;
    const text = (await browse(chromium.wsUrl, ['--eval', '-'], { input })).text();
    assert.ok(text === 'é123456789'.repeat(2_000_000), `got ${text.length} characters`);
  });

  test('gets no Origin, and may split a reply inside a character', async (t) => {
    const relay = await startRelay(t, chromium.wsUrl, (client, escaped) => {
      const bytes = Buffer.from(`${escaped}`.replaceAll('\\u4e16', '世'));
      const cut = Math.max(bytes.indexOf('世'), 0) + 1;
      client.send(bytes.subarray(0, cut), { binary: false, fin: false });
      client.ping();
      client.send(bytes.subarray(cut), { binary: false, fin: true });
    });
    assert.equal((await browse(relay)).text(), 'Hello 世界');
  });

  test('fails the command when it sends nonsense or hangs up', async (t) => {
    for (const [deliver, code] of [
      [(client) => client.send('{"id":'), 1],
      [(client) => client.terminate(), 8],
    ]) {
      const relay = await startRelay(t, chromium.wsUrl, deliver);
      (await browse(relay, ['--timeout', '5m'])).exits(code);
    }
  });

  test('fails the command when the tab is closed under it', async () => {
    const { command, tab } = await startWaiting('a.test/closed');
    await fetch(`${chromium.httpUrl}/json/close/${tab.id}`);
    (await command.finished()).exits(8);
  });

  test('loses our tab, and only that, on Ctrl-C', async () => {
    const { command, tab } = await startWaiting('a.test/interrupted');
    command.child.kill('SIGINT');
    await command.finished();
    await until('our tab to close', async () => !(await tabAt(tab.url)));
    assert.ok(await tabAt('about:blank'));
  });

  test('is an error when the address is silent, closed or no browser', async (t) => {
    const { listener, address } = await startSilentListener(t);
    for (const scheme of ['http', 'ws']) {
      const { code } = await browse(`${scheme}://${address}/`, ['--timeout', '300ms']);
      assert.ok([4, 8].includes(code), `exit ${code}`);
    }
    listener.close();
    assert.match((await browse(`http://${address}`)).exits(8).stderr, /127\.0\.0\.1/);
    (await browse(`http://127.0.0.1:${sandbox.server.port}`)).exits(8);
    (await browse('ftp://127.0.0.1/')).exits(2);
  });
});
