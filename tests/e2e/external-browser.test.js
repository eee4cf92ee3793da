import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { replies, toolCall, untrusted } from './mcp/support.js';
import { certificate } from './support/certificate.js';
import { Sandbox, gate, setUp, startSilentListener, until } from './support/index.js';
import { startRelay } from './support/relay.js';

describe('a browser reached by --cdp-url', () => {
  let sandbox, chromium, url;
  const browse = (cdpUrl, args = [], options = {}) =>
    sandbox.monosurf(['browse', url, '--cdp-url', cdpUrl, ...args], options);
  const tabs = async () => {
    const targets = await (await fetch(`${chromium.httpUrl}/json/list`)).json();
    return targets.filter(({ type }) => type === 'page').map(({ id, url }) => ({ id, url }));
  };
  const tabAt = async (address) => (await tabs()).find((tab) => tab.url === address);

  /** Opens a tab as the browser's own user would, until `t` ends. */
  async function openTab(t, place, page) {
    const address = sandbox.server.route(place, `<script>fetch('?up')</script>${page}`);
    const reply = await fetch(`${chromium.httpUrl}/json/new?${address}`, { method: 'PUT' });
    const { id } = await reply.json();
    t.after(async () => {
      await fetch(`${chromium.httpUrl}/json/close/${id}`);
      await until('the tab to close', async () => (await tabs()).every((tab) => tab.id !== id));
    });
    await sandbox.server.requested(`${place}?up`);
    await until('the tab', () => tabAt(address));
    return id;
  }

  /** Starts a command that waits for ever at `place`, and resolves once its tab is there. */
  async function startWaiting(place) {
    const address = sandbox.server.route(place, '<script>onload = () => fetch("?up")</script>');
    const command = sandbox.start(
      ['browse', address, '--cdp-url', chromium.wsUrl, '--wait', '.never', '--timeout', '5m']);
    await sandbox.server.requested(`${place}?up`);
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

  test('lends --insecure its login, and is no weaker afterwards', async (t) => {
    const { server, monosurf, startChromium } = await setUp(t);
    const { wsUrl } = await startChromium({ flags: ['--ignore-certificate-errors-spki-list='] });
    const visit = (address, ...args) => monosurf(['browse', address, '--cdp-url', wsUrl, ...args]);
    server.route('a.test/*', ({ headers }) => `<p>${headers.cookie}`);
    (await visit('http://a.test/', '--eval', 'document.cookie = "old=1"')).exits(0);

    const script = 'document.cookie = "new=1", document.body.innerText';
    assert.equal((await visit('https://a.test/', '--insecure', '--eval', script)).text(), 'old=1');
    const inOwnTab = await visit('https://a.test/strict', '--insecure', '--tab', 'about:blank');
    assert.match(inOwnTab.exits(7).stderr, /Leave out --tab/);
    (await visit('https://a.test/strict')).exits(7);
    assert.deepEqual(server.requestsTo('a.test/strict'), []);
    assert.equal((await visit('http://a.test/')).text(), 'old=1; new=1');
  });

  test('is never reached through a proxy', async (t) => {
    const proxy = await startSilentListener(t);
    const names = ['http_proxy', 'https_proxy', 'all_proxy']
      .flatMap((name) => [name, name.toUpperCase()]);
    for (const value of [`http://127.0.0.1:${proxy.port}`, `127.0.0.1:${proxy.port}`]) {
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
    const deliver = (client, escaped) => {
      const bytes = Buffer.from(`${escaped}`.replaceAll('\\u4e16', '世'));
      const cut = Math.max(bytes.indexOf('世'), 0) + 1;
      client.send(bytes.subarray(0, cut), { binary: false, fin: false });
      client.ping();
      client.send(bytes.subarray(cut), { binary: false, fin: true });
    };
    const relay = await startRelay(t, chromium.wsUrl, { deliver });
    assert.equal((await browse(relay)).text(), 'Hello 世界');
  });

  test('fails the command when it sends nonsense or hangs up', async (t) => {
    for (const [deliver, code] of [
      [(client) => client.send('{"id":'), 1],
      [(client) => client.terminate(), 8],
    ]) {
      const relay = await startRelay(t, chromium.wsUrl, { deliver });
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
    const listener = await startSilentListener(t);
    const address = `127.0.0.1:${listener.port}`;
    for (const scheme of ['http', 'ws']) {
      const { code } = await browse(`${scheme}://${address}/`, ['--timeout', '300ms']);
      assert.ok([4, 8].includes(code), `exit ${code}`);
    }
    listener.close();
    assert.match((await browse(`http://${address}`)).exits(8).stderr, /127\.0\.0\.1/);
    (await browse(`http://127.0.0.1:${sandbox.server.port}`)).exits(8);
    (await browse('ftp://127.0.0.1/')).exits(2);
  });

  test('is reached over https or wss only with a trusted certificate', async (t) => {
    const wss = await startRelay(t, chromium.wsUrl, { secure: true, discoverable: true });
    const env = { SSL_CERT_FILE: sandbox.writeFile('trusted.pem', certificate.cert) };
    for (const address of [wss, `https://${new URL(wss).host}`]) {
      (await browse(address)).exits(8);
      assert.equal((await browse(address, [], { env })).text(), 'Hello 世界');
    }
    (await browse(wss.replace('localhost', '127.0.0.1'), [], { env })).exits(8);
  });

  test('is reached over wss by several calls of one process at once', async (t) => {
    const wss = await startRelay(t, chromium.wsUrl, { secure: true });
    const env = { SSL_CERT_FILE: sandbox.writeFile('trusted.pem', certificate.cert) };
    const input = [1, 2, 3, 4].map((id) => toolCall(id, 'browse', { url })).join('\n');
    const answers = replies(await sandbox.monosurf(['mcp', '--cdp-url', wss], { env, input }));
    assert.deepEqual(answers.map(({ result }) => untrusted(result)), Array(4).fill('Hello 世界'));
  });

  test("is sent a service's token, which no error repeats", async (t) => {
    const admit = (request) => request.url === '/relay?token=right%2B1&b=2';
    const relay = await startRelay(t, chromium.wsUrl, { admit });
    (await browse(`${relay}?token=right%2B1&b=2`)).exits(0);
    assert.doesNotMatch((await browse(`${relay}?token=s3cret`)).exits(8).stderr, /s3cret/);
  });

  test('may have no /json routes, and keep us waiting for consent', async (t) => {
    const consent = gate();
    const relay = await startRelay(t, chromium.wsUrl, { admit: () => consent });
    const command = sandbox.start(['browse', url, '--cdp-url', relay]);
    await command.printed('stderr', /consent/);
    consent.open(true);
    assert.equal((await command.finished()).text(), 'Hello 世界');
  });

  test("is not held up by somebody's frozen tab", async (t) => {
    await openTab(t, 'frozen.test/', '<script>setTimeout(() => { for (;;) confirm(); })</script>');
    assert.equal((await browse(chromium.httpUrl)).text(), 'Hello 世界');
  });

  test('lends the tab that --tab names when it can open none, and keeps it', async (t) => {
    const relay = await startRelay(t, chromium.wsUrl, { refuses: ['Target.createTarget'] });
    const id = await openTab(t, 'app.test/main', '<title>The app</title>');
    assert.match((await browse(relay)).exits(3).stderr, /app\.test\/main[^]*--tab/);
    (await browse(relay, ['--tab', 'no such tab'])).exits(3);
    assert.equal((await browse(relay, ['--tab', 'app.test'])).text(), 'Hello 世界');
    assert.equal((await tabAt(url)).id, id);
  });
});
