// sites new, sites test and the schema.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv';
import { redirect, setUp } from '../support/index.js';
import { assertItems, fixturePath } from './support.js';

const three = (markup) => [1, 2, 3].map(markup).join('');
const MENU = `<nav><ul>${'<li><a href="/about">A long link in the menu</a>'.repeat(9)}</ul></nav>`;
const CARDS = three(
  (n) => `<article class="card c${n}"><h2><a href="/p/${n}">Pot ${n}</a></h2>
    <time datetime="2026-01-0${n}"></time><span class="price">${n} coins</span>
    <a href="/share">Share</a></article>`,
);
const card = (n) => ({
  title: `Pot ${n}`,
  url: `https://a.test/p/${n}`,
  time: `2026-01-0${n}`,
  price: `${n} coins`,
});
const LATE = `<main></main><script>fetch('/data').then(() => {
  document.querySelector('main').innerHTML = ${JSON.stringify(CARDS)}; })</script>`;

for (const [kind, page, item] of [
  ['cards beside a menu', `${MENU}<main>${CARDS}</main>`, card],
  ['cards that a script draws', LATE, card],
  [
    'plain links',
    `<ul id="it's">${three((n) => `<li><a href="/p/${n}">Pot ${n}</a>`)}</ul><ol><li>Note</ol>`,
    (n) => ({ title: `Pot ${n}`, url: `https://a.test/p/${n}` }),
  ],
  [
    'a table',
    `<table><tr><th>Name<th>Heat${three((n) => `<tr><td>Pot ${n}<td>${n}00`)}</table>`,
    (n) => ({ title: `Pot ${n}`, text: `${n}00` }),
  ],
]) {
  test(`a starter plugin reads ${kind} at once`, async (t) => {
    const { server, monosurf } = await setUp(t);
    server.route('a.test/shop?q={x}', page);
    server.route('a.test/shop?q=%7Bx}', page);
    const made = (await monosurf(['sites', 'new', 'a.test/shop?q={x}', '--json'])).json();
    const items = (await monosurf([made.domain, made.command, '--json'])).json();
    assert.deepEqual(items, [1, 2, 3].map(item));
  });
}

test('sites new never replaces a plugin, even at the end of a redirect', async (t) => {
  const { server, monosurf, writePlugin, pluginPath } = await setUp(t);
  writePlugin('a.test', 'mine');
  server.route('b.test/', redirect(server.route('a.test/', CARDS)));
  for (const url of ['a.test', 'b.test', 'www.github.com']) {
    assert.equal((await monosurf(['sites', 'new', url, '--json'])).error(1).code, 'plugin_exists');
  }
  assert.equal(readFileSync(pluginPath('a.test'), 'utf8'), 'mine');
});

test('sites test checks each read command, and runs no write', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  const list = { url: '/', mode: 'fetch', shape: { title: 'string' } };
  list.extract_js = "[...document.querySelectorAll('h2')].map((h) => ({ title: h.textContent }))";
  await installPlugin('a.test', {
    commands: {
      list,
      post: { url: '/post', intent: 'write', actions: [{ click: 'a' }] },
      read: { extends: 'list', url: '/p/{id}' },
      search: { extends: 'list', url: '/?q={query}', args: [{ name: 'query', example: 'pot' }] },
      stale: { extends: 'list', shape: { votes: 'integer' } },
    },
  });
  server.route('a.test/*', CARDS);
  const all = (await monosurf(['sites', 'test', 'a.test', '--json'])).exits(3);
  assertItems(JSON.parse(all.stdout), [
    { command: 'list', status: 'ok', items: 3 },
    { command: 'post', status: 'skipped' },
    { command: 'read', status: 'skipped' },
    { command: 'search', status: 'ok' },
    { command: 'stale', status: 'failed' },
  ]);
  assert.match(all.stderr, /stale: .*votes/);
  assert.equal(server.requestsTo('a.test/?q=pot').length, 1);
  assert.deepEqual(server.requestsTo('a.test/post'), []);

  (await monosurf(['sites', 'test', 'a.test', 'read', '7'])).exits(0);
  assert.equal(server.requestsTo('a.test/p/7').length, 1);
  (await monosurf(['sites', 'test', 'a.test', 'post'])).exits(2);
});

test('sites test reads a saved page without the network', async (t) => {
  const { server, monosurf } = await setUp(t);
  const check = (domain, command, file) =>
    monosurf(['sites', 'test', domain, command, '--page', fixturePath(file), '--json']);
  const passed = [{ status: 'ok', items: 1 }];
  assertItems((await check('reddit.com', 'read', 'reddit.com/listing.html')).json(), passed);
  assertItems((await check('dev.to', 'search', 'dev.to/search.json')).json(), passed);
  (await check('x.com', 'timeline', 'dev.to/feed.html')).exits(3);
  assert.deepEqual(server.requests.filter(({ host }) => /reddit|dev\.to|x\.com/.test(host)), []);
});

test('every bundled plugin is signed, and fits the schema', async (t) => {
  const { monosurf, pluginPath } = await setUp(t);
  const schema = (await monosurf(['sites', 'schema', '--json'])).json();
  const valid = new Ajv({ strict: false }).compile(schema);
  const sites = (await monosurf(['sites', '--json'])).json();
  assert.deepEqual(sites.filter(({ state }) => state !== 'OK'), []);
  assert.equal(sites.length, 13);
  for (const { domain } of sites) {
    assert.ok(valid(JSON.parse(readFileSync(pluginPath(domain)))), JSON.stringify(valid.errors));
  }
});

const send = { click: 'a', sends: true };
for (const [command, place] of [
  [{ mode: 'quick' }, 'a.mode'],
  [{ shape: { id: 'text' } }, 'a.shape.id'],
  [{ paging: { next: 'a', param: 'p' } }, 'a.paging'],
  [{ empty: [{ text: 'None' }] }, 'a.empty.selector'],
  [{ intent: 'write', actions: [send], evidence: { failed: 'p' } }, 'a.evidence'],
  [{ intent: 'write', actions: [send], evidence: { done: 'p', link: 1 } }, 'a.evidence.link'],
]) {
  test(`the program and the schema both refuse a bad ${place}`, async (t) => {
    const { monosurf, writePlugin, pluginPath } = await setUp(t);
    writePlugin('a.test', { commands: { a: { url: '/', ...command } } });
    const { stderr } = (await monosurf(['sites', 'sign', 'a.test'])).exits(1);
    assert.ok(stderr.includes(`commands.${place}: `), stderr);
    const schema = (await monosurf(['sites', 'schema', '--json'])).json();
    const plugin = JSON.parse(readFileSync(pluginPath('a.test')));
    assert.equal(new Ajv({ strict: false }).validate(schema, plugin), false);
  });
}
