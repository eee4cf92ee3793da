import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import test from 'node:test';
import { hang, html, redirect, setUp, shellQuote } from './support/index.js';

const HTML_TYPE = html('').headers;

test('a navigation that yields no page fails and names the case', async (t) => {
  const { server, monosurf, dir } = await setUp(t);
  const headers = { 'content-disposition': 'attachment; filename=gift.bin' };
  for (const [name, reply, cause] of [
    ['a', { status: 204 }, /204|no content/i],
    ['b', { headers, body: 'x' }, /download/i],
    ['c', { status: 404 }, /404/],
    ['d', html('<p>Sorry</p>', { status: 500 }), /500/],
    ['e', redirect('/e'), /redirect/i],
    ['f', (_, response) => void response.destroy(), /EMPTY_RESPONSE|CONNECTION/],
  ]) {
    const url = server.route(`a.test/${name}`, reply);
    const { stdout, stderr } = (await monosurf(['browse', url, '--timeout', '2m'])).exits(7);
    assert.equal(stdout, '');
    assert.match(stderr, cause);
  }
  assert.deepEqual(readdirSync(dir, { recursive: true }).filter((f) => f.includes('gift')), []);
});

test('a host name that does not resolve is a failed navigation', async (t) => {
  const { monosurf } = await setUp(t);
  const flags = ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'];
  const env = { MONOSURF_BROWSER_ARGS: shellQuote(flags) };
  const { message } = (await monosurf(['browse', 'https://a.test/', '--json'], { env })).error(7);
  assert.match(message, /a\.test/);
});

test('--allow-status accepts that status and no other', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', html('<p>Gone fishing</p>', { status: 404 }));
  assert.equal((await monosurf(['browse', url, '--allow-status', '404'])).text(), 'Gone fishing');
  (await monosurf(['browse', url, '--allow-status', '500'])).exits(7);
});

test('a failing image or frame does not fail its page', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', '<h1>Fine</h1><img src="/no"><iframe src="/no"></iframe>');
  assert.match((await monosurf(['browse', url])).text(), /^Fine/);
});

test('a bad certificate stops the request, unless --insecure', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', '<p>Reached</p>');
  const env = { MONOSURF_BROWSER_ARGS: shellQuote(server.browserFlags({ trusted: false })) };
  assert.match((await monosurf(['browse', url], { env })).exits(7).stderr, /--insecure/);
  assert.deepEqual(server.requestsTo('a.test/'), []);
  assert.equal((await monosurf(['browse', url, '--insecure'], { env })).text(), 'Reached');
});

test('a server that never answers is a time-out', async (t) => {
  const { server, monosurf } = await setUp(t);
  (await monosurf(['browse', server.route('a.test/', hang), '--timeout', '1.5'])).exits(4);
});

test('a selector ends the wait, though the page never finishes loading', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('a.test/never', hang);
  const url = server.route('a.test/', `<img src="/never"><script>
    fetch('/never');
    setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<h1>Late</h1>'), 300);
  </script>`);
  assert.equal((await monosurf(['browse', url, '--wait', 'h1', '--timeout', '2m'])).text(), 'Late');
});

test('a wait also sees an element that only changes its class', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/',
    '<p id="p">Ready</p><script>setTimeout(() => p.classList.add("done"), 200)</script>');
  assert.equal((await monosurf(['browse', url, '--extract', '.done'])).text(), 'Ready');
});

/** Sends a first item, and calls `finish(response)` when the page has shown it for a while. */
function routeInTwoParts(server, finish) {
  return server.route('a.test/', async (_, response) => {
    response.writeHead(200, HTML_TYPE);
    response.write('<li>one</li><script>setTimeout(() => fetch("/shown"), 200)</script>');
    await server.requested('a.test/shown');
    finish(response);
  });
}

test('a list that arrives in two parts comes out whole', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = routeInTwoParts(server, (response) => response.end('<li>two</li>'));
  assert.equal((await monosurf(['browse', url, '--extract', 'li'])).text(), 'one\ntwo');
});

test('a document that is cut off is not passed off as whole', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = routeInTwoParts(server, (response) => response.destroy());
  assert.equal((await monosurf(['browse', url, '--extract', 'li'])).exits(7).stdout, '');
});

const leaveAfterLoad = (to, ms) => `<p>Leaving</p>
  <script>onload = () => setTimeout(() => location.replace('${to}'), ${ms})</script>`;

test('a wait follows redirects, by the server or by the page', async (t) => {
  const { server, monosurf } = await setUp(t);
  const to = server.route('b.test/end', '<h1>Arrived</h1>');
  for (const reply of [
    redirect(to),
    `<script>location.replace('${to}')</script>`,
    `<meta http-equiv="refresh" content="0; url=${to}">`,
    ...[0, 50, 500].map((ms) => leaveAfterLoad(to, ms)),
  ]) {
    const result = await monosurf(['browse', server.route('a.test/', reply), '--extract', 'h1']);
    assert.equal(result.text(), 'Arrived');
  }
});

test('without a selector, a page that leaves as it loads is followed too', async (t) => {
  const { server, monosurf } = await setUp(t);
  const to = server.route('a.test/end', '<h1>Arrived</h1>');
  for (const page of [
    `<p>Leaving</p><script>location.replace('${to}')</script>`,
    `<meta http-equiv="refresh" content="0; url=${to}"><p>Leaving</p>`,
  ]) {
    assert.equal((await monosurf(['browse', server.route('a.test/', page)])).text(), 'Arrived');
  }
});

test('a page that redirects to an error fails, though the error has the selector', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('a.test/broken', html('<h1>Oops</h1>', { status: 503 }));
  const url = server.route('a.test/', leaveAfterLoad('/broken', 50));
  assert.match((await monosurf(['browse', url, '--extract', 'h1'])).exits(7).stderr, /503/);
});

test('a page that redirects to a 204 stays, and is read', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('a.test/nothing', { status: 204 });
  const url = server.route('a.test/', `${leaveAfterLoad('/nothing', 0)}<script>
    setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<h1>Stayed</h1>'), 300);
  </script>`);
  assert.equal((await monosurf(['browse', url, '--extract', 'h1'])).text(), 'Stayed');
});

test('a move within the document is not awaited as a new page', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('a.test/p', '<script>history.pushState(0, "", "/q"); location.hash = "y"</script>');
  const result = await monosurf(['browse', 'https://a.test/p#x', '--eval', 'location.href']);
  assert.equal(result.text(), 'https://a.test/q#y');
});

test('alerts are accepted, questions declined, and their text reported', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', `<script>
    for (let i = 0; i < 20; i++) alert('Welcome');
    const sure = confirm('Delete it all?');
  </script>`);
  const result = await monosurf(['browse', url, '--eval', '[sure, prompt("Name?", "Ann")]']);
  assert.deepEqual(result.json(), [false, null]);
  assert.match(result.stderr, /Welcome[^]*Delete it all\?[^]*Name\?/);
});

test('a page that blocks for ever meets the deadline', async (t) => {
  const { server, monosurf } = await setUp(t);
  const results = await Promise.all(['for (;;);', 'for (;;) alert(1);'].map((script, index) => {
    const url = server.route(`a.test/${index}`, `<script>${script}</script>`);
    return monosurf(['browse', url, '--timeout', '2']);
  }));
  for (const result of results) result.exits(4);
});
