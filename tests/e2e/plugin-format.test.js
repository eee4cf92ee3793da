import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setUp } from './support/index.js';

const TITLES = "[...document.querySelectorAll('li')].map((li) => ({ title: li.textContent }))";
const LIST = '<li>one</li><li>two</li>';
const ROWS = [{ title: 'one' }, { title: 'two' }];

const pluginText = (commands, more = {}) =>
  JSON.stringify({ description: 'A site', base_url: 'https://a.test', commands, ...more }, null, 2);

test('a script may return JSON text, an array or a promise, and be shared by $ref', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  server.route('a.test/list', LIST);
  const scripts = {
    text: `(() => { return JSON.stringify(${TITLES}); })()`,
    promise: `Promise.resolve(JSON.stringify(${TITLES}))`,
    lines: ['// A comment ends with its line.', `${TITLES};`],
    shared: '$ref:lines',
    twice: '$ref:shared',
  };
  await installPlugin('a.test', {
    tags: ['lists'],
    commands: Object.fromEntries(Object.entries(scripts).map(([name, script]) =>
      [name, { url: '/list', wait: 'li', wait_timeout: 20, intent: 'read', extract_js: script }])),
  });
  for (const name of ['text', 'promise', 'lines', 'twice']) {
    assert.deepEqual((await monosurf(['a.test', name, '--json'])).json(), ROWS, name);
  }
});

test('an empty wait lasts until load, and a selector until wait_timeout', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  server.route('a.test/', `<img src="/i">
    <script>onload = () => document.body.innerHTML = '${LIST}'</script>`);
  await installPlugin('a.test', {
    commands: {
      loaded: { url: '/', wait: '', extract_js: TITLES },
      never: { url: '/', wait: '.absent', wait_timeout: 0.5, extract_js: TITLES },
    },
  });
  assert.deepEqual((await monosurf(['a.test', 'loaded', '--json'])).json(), ROWS);
  assert.equal((await monosurf(['a.test', 'never'])).exits(4).stdout, '');
});

test('a script that throws or returns no list is a failure, not an empty result', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  server.route('a.test/', LIST);
  const scripts = { throws: 'missing.name', nothing: 'undefined', prose: '"not JSON"' };
  await installPlugin('a.test', {
    commands: Object.fromEntries(
      Object.entries(scripts).map(([name, script]) => [name, { url: '/', extract_js: script }])),
  });
  for (const name of Object.keys(scripts)) {
    assert.equal((await monosurf(['a.test', name, '--json'])).exits(1).stdout, '');
  }
});

test('a site lists its commands, however its domain is typed', async (t) => {
  const { monosurf, installPlugin } = await setUp(t);
  await installPlugin('a.test', {
    description: 'All about tides',
    commands: { latest: { url: '/' }, search: { url: '/?q={query}' } },
  });
  for (const domain of ['a.test', 'A.Test', 'www.a.test', 'https://a.test/']) {
    const listing = (await monosurf([domain])).text();
    for (const word of [/All about tides/, /latest/, /search.*query/i]) assert.match(listing, word);
  }
  assert.match((await monosurf(['sites'])).text(), /^a\.test .*latest, search/m);
  assert.ok((await monosurf(['sites', '--json'])).json().some(({ domain }) => domain === 'a.test'));
  assert.match((await monosurf(['sites', 'help'])).text(), /extract_js/);
});

test('a wrong site, command or argument is a usage error', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  await installPlugin('a.test', { commands: { latest: { url: '/', extract_js: TITLES } } });
  assert.match((await monosurf(['a.test', 'latets'])).exits(2).stderr, /latest/);
  assert.match((await monosurf(['b.test', 'latest'])).exits(2).stderr, /monosurf sites/);
  for (const args of [
    ['../sites/a.test', 'latest'],
    ['a.test', 'latest', '--limit', '-1'],
    ['a.test', 'latest', '--limit', 'few'],
    ['a.test', 'latest', '--colour', 'red'],
  ]) {
    (await monosurf(args)).exits(2);
  }
  assert.deepEqual(server.requestsTo('a.test/*'), []);
});

test('a malformed plugin is named with its place and cause, and others work', async (t) => {
  const { server, monosurf, installPlugin, writePlugin } = await setUp(t);
  const top = (fields) => pluginText({ top: { url: '/', ...fields } });
  const nested = `${'['.repeat(250)}${']'.repeat(250)}`;
  for (const [text, place] of [
    ['', /empty|line 1|:1:/],
    ['{\n  "description": "x",\n  oops\n}', /line 3|:3:/],
    [`${top({})} trailing`, /line \d|:\d+:/],
    ['[]', /object/],
    [top({}).replace('"url": "/"', '"url": "/", "url": "/other"'), /url/],
    [top({}).replace('"url"', '"URL"'), /url/],
    [pluginText(undefined), /commands/],
    [top({ url: 7 }), /top.*url/],
    [top({ intent: 'destroy' }), /top.*intent/],
    [top({ wait_timeout: 'long' }), /top.*wait_timeout/],
    [top({ actions: [{ jump: 'high' }] }), /top.*actions/],
    [top({ extract_js: '$ref:absent' }), /absent/],
    [pluginText({
      top: { url: '/', extract_js: '$ref:new' },
      new: { url: '/', extract_js: '$ref:top' },
    }), /\$ref/],
    [top({ url: '/a\0b' }), /NUL|U\+0000|u0000/],
    [top({}).replace('"A site"', nested), /200/],
    [top({ extract_js: ' '.repeat(4 * 1024 * 1024) }), /4 MiB/],
  ]) {
    writePlugin('a.test', text);
    const { stderr } = (await monosurf(['sites', 'sign', 'a.test'])).exits(1);
    assert.match(stderr, /a\.test\.json/);
    assert.match(stderr, place);
  }
  assert.match((await monosurf(['a.test', 'top'])).exits(1).stderr, /a\.test\.json/);

  server.route('b.test/', LIST);
  await installPlugin('b.test', { commands: { top: { url: '/', extract_js: TITLES } } });
  assert.deepEqual((await monosurf(['b.test', 'top', '--json'])).json(), ROWS);
  const { stdout, stderr } = await monosurf(['sites']);
  assert.match(stdout, /b\.test/);
  assert.match(stdout + stderr, /a\.test/);
});

test('the data folder may have any name, and defaults to the XDG one', async (t) => {
  const { monosurf, writeFile, dir, env } = await setUp(t);
  const odd = path.join(dir, "it's 数据 ".repeat(12), 'x'.repeat(150));
  for (const [variables, folder] of [
    [{ MONOSURF_HOME: odd }, odd],
    [{ MONOSURF_HOME: undefined, XDG_DATA_HOME: `${dir}/xdg` }, `${dir}/xdg/Monolex/monosurf`],
    [{ MONOSURF_HOME: undefined }, `${env.HOME}/.local/share/Monolex/monosurf`],
  ]) {
    const file = writeFile(`${folder}/sites/a.test.json`, pluginText({ top: { url: '/' } }));
    (await monosurf(['sites', 'sign', 'a.test'], { env: variables })).exits(0);
    assert.ok(JSON.parse(readFileSync(file, 'utf8')).integrity.signature);
  }
});
