import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { html, readPng, setUp } from './support/index.js';

const ARTICLE = `<!doctype html><title>Tides</title><style>.gone { display: none }</style>
  <h1>On tides</h1>
  <p>The <b>moon</b> pulls. See <a href="/tables?y=1">the tables</a>.</p>
  <ul><li>High 潮</li><li>Low 🌊</li></ul>
  <pre><code>rise()\n  fall()</code></pre>
  <table><tr><th>Port</th><th>Metres</th></tr><tr><td>Brest</td><td>7</td></tr></table>
  <p class="gone">hidden words</p>
  <script>document.body.append('Added by ' + 'a script')</script>`;

const LIST = `<ul>
  <li data-id="7"><a href="https://a.test/one">One</a> <i>first</i></li>
  <li data-id="8"><a href="https://a.test/two">Two</a> <i>second</i></li></ul>`;

test('a page is readable text by default', async (t) => {
  const { server, monosurf } = await setUp(t);
  const result = await monosurf(['browse', server.route('a.test/', ARTICLE)]);
  const text = result.text();
  assert.match(text, /^On tides$/m);
  assert.match(text, /The moon pulls\. See the tables\./);
  assert.match(text, /High 潮\n.*Low 🌊/);
  assert.match(text, /Added by a script/);
  assert.doesNotMatch(text, /hidden words|display: none|document\.body|</);
  assert.equal(result.stderr, '');
});

test('--markdown keeps the structure and makes links absolute', async (t) => {
  const { server, monosurf } = await setUp(t);
  const text = (await monosurf(['browse', server.route('a.test/', ARTICLE), '--markdown'])).text();
  assert.match(text, /^# On tides$/m);
  assert.match(text, /^The \*\*moon\*\* pulls\. /m);
  assert.ok(text.includes('See [the tables](https://a.test/tables?y=1).'), text);
  assert.match(text, /^[-*] High 潮\n[-*] Low 🌊$/m);
  assert.match(text, /^```\nrise\(\)\n {2}fall\(\)\n```$/m);
  assert.match(text, /^\| Brest \| 7 \|$/m);
  assert.doesNotMatch(text, /hidden words/);
});

test('--html gives the document as its scripts left it', async (t) => {
  const { server, monosurf } = await setUp(t);
  const text = (await monosurf(['--html', 'browse', server.route('a.test/', ARTICLE)])).text();
  assert.match(text, /<title>Tides<\/title>[^]*<h1>On tides<\/h1>[^]*Added by a script/);
});

test('an address without a scheme is fetched over https', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('a.test/x', '<p>here');
  const result = await monosurf(['browse', 'a.test/x', '--eval', 'location.href']);
  assert.equal(result.text(), 'https://a.test/x');
});

test('--extract gives each match, and --field its parts', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', LIST);
  const extract = (...args) => monosurf(['browse', url, '--extract', ...args]);
  assert.equal((await extract('li i')).text(), 'first\nsecond');
  assert.deepEqual((await extract('li i', '--json')).json().map(({ text }) => text),
    ['first', 'second']);

  const fields = ['id=@data-id', 'title=a', 'url=a[href^="https:"]@href', 'all=', 'none=b']
    .flatMap((field) => ['--field', field]);
  assert.deepEqual((await extract('li', ...fields, '--json')).json(), [
    { id: '7', title: 'One', url: 'https://a.test/one', all: 'One first', none: null },
    { id: '8', title: 'Two', url: 'https://a.test/two', all: 'Two second', none: null },
  ]);
});

test('a selector is data, whatever it contains', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', '<p title="it\'s &quot;%s&quot; \\ ${x}">found</p>');
  const selector = String.raw`p[title="it's \"%s\" \\ ${'$'}{x}"]`;
  const result = await monosurf(['browse', url, '--wait', selector, '--extract', selector]);
  assert.equal(result.text(), 'found');
});

test('a selector that never matches is a time-out, and a broken one is named', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', LIST);
  for (const args of [
    ['--extract', '.absent', '--timeout', '1.5'],
    ['--wait', '.absent', '--timeout', '1500ms'],
  ]) {
    const result = await monosurf(['browse', url, ...args]);
    assert.equal(result.exits(4).stdout, '');
  }
  const broken = await monosurf(['browse', url, '--wait', 'li[', '--timeout', '2m']);
  assert.match(broken.exits(2).stderr, /li\[/);
});

const COMPONENTS = `<p>light text</p><div id="host"><i>slotted text</i></div><script>
  const outer = host.attachShadow({ mode: 'open' });
  outer.innerHTML = '<p class="item">outer text</p><slot></slot><div></div>';
  const inner = outer.querySelector('div').attachShadow({ mode: 'open' });
  setTimeout(() => (inner.innerHTML = '<p class="item late">inner text</p>'), 200);
</script>`;

test('open shadow roots are waited for, read and extracted from', async (t) => {
  const { server, monosurf } = await setUp(t);
  const browse = (...args) =>
    monosurf(['browse', server.route('a.test/', COMPONENTS), '--wait', '.late', ...args]);
  const inOrder = /^light text\s+outer text\s+\W?slotted text\W?\s+inner text$/;
  assert.match((await browse()).text(), inOrder);
  assert.match((await browse('--markdown')).text(), inOrder);
  assert.equal((await browse('--extract', '.item')).text(), 'outer text\ninner text');
});

test('a closed shadow root keeps its own text, but none around it or in a slot', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', `<p>before</p><div><template shadowrootmode="closed">
    <p>sealed</p><slot></slot></template><p>slotted</p></div><p>after</p>`);
  assert.match((await monosurf(['browse', url])).text(), /^before\s+slotted\s+after$/);
});

test('the text of a frame is read, or the frame is named as skipped', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('a.test/near', '<p>words nearby');
  server.route('b.test/far', '<p>words afar');
  const url = server.route('a.test/',
    '<p>top</p><iframe src="/near"></iframe><iframe src="https://b.test/far"></iframe>');
  const { stdout, stderr } = (await monosurf(['browse', url])).exits(0);
  assert.match(stdout + stderr, /words nearby|a\.test\/near/);
  assert.match(stdout + stderr, /words afar|b\.test/);
});

test("a page's text cannot drive the terminal", async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', String.raw`<pre></pre><script>
    const trick = 'a\x1b[2Jb\x1b]0;title\x07c\x9b1md';
    document.querySelector('pre').textContent = trick;
    alert(trick);
  </script>`);
  for (const [args, code] of [
    [[], 0],
    [['--markdown'], 0],
    [['--extract', 'pre'], 0],
    [['--eval', 'throw new Error(trick)'], 1],
  ]) {
    const { stdout, stderr } = (await monosurf(['browse', url, ...args])).exits(code);
    assert.match(stdout + stderr, /a.*b.*c.*d/);
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]/u);
  }
});

test('a strict content security policy hinders nothing, and stays in force', async (t) => {
  const { server, monosurf } = await setUp(t);
  const policy = "script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'";
  server.route('a.test/app.js', {
    headers: { 'content-type': 'text/javascript' },
    body: `setTimeout(() => document.body.append(
      Object.assign(document.createElement('h1'), { textContent: 'arrived' })), 300);`,
  });
  const url = server.route('a.test/', html('<script src="/app.js"></script><body>', {
    headers: { 'content-security-policy': policy },
  }));
  const browse = (...args) => monosurf(['browse', url, '--wait', 'h1', ...args]);
  assert.equal((await browse('--markdown')).text(), '# arrived');
  const reachOut = "fetch('https://b.test/', { mode: 'no-cors' }).then(() => 'sent', () => 'kept')";
  assert.equal((await browse('--eval', reachOut)).text(), 'kept');
});

test('a page that redefines the DOM cannot change what is extracted', async (t) => {
  const { server, monosurf } = await setUp(t);
  const url = server.route('a.test/', `<p>true</p><script>
    Document.prototype.querySelectorAll = Element.prototype.querySelectorAll = () => [];
    JSON.stringify = () => '"false"';
  </script>`);
  assert.equal((await monosurf(['browse', url, '--extract', 'p'])).text(), 'true');
});

const band = (index) => [index % 256, 255 - (index % 256), 40];
const bands = (count, height) => `<!doctype html><body style="margin: 0">${
  Array.from({ length: count }, (_, index) =>
    `<div style="height: ${height}px; background: rgb(${band(index)})"></div>`).join('')}`;

test('a screenshot has the size of the viewport, and replaces its file', async (t) => {
  const { server, monosurf, writeFile } = await setUp(t);
  const file = writeFile('my shot.png', 'an older file');
  const result = await monosurf(['browse', server.route('a.test/', bands(10, 200)),
    '--viewport', '500x300', '--screenshot', file, '--eval', '[innerWidth, innerHeight]']);
  assert.deepEqual(result.json(), [500, 300]);
  const { width, height, leftEdge } = readPng(file);
  assert.deepEqual([width, height, leftEdge[0], leftEdge[299]], [500, 300, band(0), band(1)]);
});

test('a full-page screenshot reaches the bottom', async (t) => {
  const { server, monosurf, dir } = await setUp(t);
  (await monosurf(['browse', server.route('a.test/', bands(10, 200)),
    '--viewport', '500x300', '--screenshot', 'page.png', '--full-page'])).exits(0);
  const { height, leftEdge } = readPng(path.join(dir, 'page.png'));
  assert.deepEqual([height, leftEdge.at(-1)], [2000, band(9)]);
});

test('a very tall screenshot repeats nothing, and says where it was cut', async (t) => {
  const { server, monosurf, dir } = await setUp(t);
  const { stderr } = (await monosurf(['browse', server.route('a.test/', bands(80, 1000)),
    '--viewport', '100x300', '--screenshot', 'tall.png', '--full-page'])).exits(0);
  const { height, leftEdge } = readPng(path.join(dir, 'tall.png'));
  assert.ok(height >= 8192, `only ${height} px`);
  const isWrong = (pixel, y) => `${pixel}` !== `${band(Math.floor(y / 1000))}`;
  assert.equal(leftEdge.findIndex(isWrong), -1);
  if (height < 80_000) assert.ok(stderr.replaceAll(',', '').includes(height), stderr);
});

test('a JPEG screenshot and a PDF come from one visit', async (t) => {
  const { server, monosurf, dir } = await setUp(t);
  const url = server.route('a.test/', ARTICLE);
  (await monosurf(['browse', url, '--screenshot', 'page.jpg', '--pdf', 'page.pdf'])).exits(0);
  assert.equal(readFileSync(path.join(dir, 'page.jpg')).toString('hex', 0, 3), 'ffd8ff');
  assert.match(readFileSync(path.join(dir, 'page.pdf'), 'latin1'), /^%PDF-[^]*Tides[^]*%%EOF\s*$/);
  assert.equal(server.requestsTo('a.test/').length, 1);
});

test('a file that cannot be written fails the command', async (t) => {
  const { server, monosurf, dir } = await setUp(t);
  const url = server.route('a.test/', ARTICLE);
  const { stderr } = (await monosurf(['browse', url, '--screenshot', 'absent/a.png'])).exits(1);
  assert.match(stderr, /absent\/a\.png/);
  assert.equal(existsSync(path.join(dir, 'absent')), false);
});

test('--headed uses a visible browser, and says so when there is no display', async (t) => {
  const { server, monosurf, startDisplay } = await setUp(t);
  const args = ['browse', server.route('a.test/', ARTICLE), '--headed',
    '--eval', 'navigator.userAgent'];
  assert.match((await monosurf(args)).exits(8).stderr, /display/i);
  const env = { DISPLAY: await startDisplay() };
  assert.match((await monosurf(args, { env })).text(), / Chrome\//);
});

test('logs of requests are for their owner only', async (t) => {
  const { server, monosurf, writeFile } = await setUp(t);
  const folder = path.dirname(writeFile('anchor', ''));
  const [har, log] = ['page.har', 'page.jsonl'].map((name) => path.join(folder, name));
  const url = server.route('a.test/', LIST);
  (await monosurf(['browse', url, '--har', har, '--network-log', log])).exits(0);
  for (const file of [har, log]) assert.equal(statSync(file).mode & 0o777, 0o600, file);
});

test('a field that is empty in every item gets a note', async (t) => {
  const { server, monosurf } = await setUp(t);
  const { stderr } = (await monosurf(['browse', server.route('a.test/', LIST), '--extract', 'li',
    '--field', 'x=.typo', '--field', 'some=a[href$=two]'])).exits(0);
  assert.match(stderr, /"x" is empty in every item/);
  assert.doesNotMatch(stderr, /some/);
});
