import assert from 'node:assert/strict';
import test from 'node:test';
import { setUp } from './support/index.js';

async function setUpSite(t, commands) {
  const sandbox = await setUp(t);
  const { server, monosurf, installPlugin } = sandbox;
  server.route('a.test/*', '<p>ok');
  const extract_js = '[{ ...args, target: location.href.slice(location.origin.length) }]';
  await installPlugin('a.test', {
    commands: Object.fromEntries(
      Object.entries(commands).map(([name, command]) => [name, { extract_js, ...command }])),
  });
  const visit = async (args, options) =>
    (await monosurf(['--json', 'a.test', ...args], options)).json()[0];
  return { ...sandbox, visit };
}

test('the first argument fills a variable, and a missing one vanishes from a read', async (t) => {
  const { visit } = await setUpSite(t, {
    search: { url: '/search?q={query}' },
    item: { url: '/item/{id}' },
  });
  assert.equal((await visit(['search', 'green tea'])).target, '/search?q=green%20tea');
  assert.equal((await visit(['item', '1234567890123456789'])).target, '/item/1234567890123456789');
  assert.equal((await visit(['search'])).target, '/search?q=');
});

test('several variables are filled in order of first use, or by name', async (t) => {
  const { visit } = await setUpSite(t, { find: { url: '/{id}/find?q={query}&too={id}' } });
  assert.equal((await visit(['find', '7', 'tea'])).target, '/7/find?q=tea&too=7');
  assert.equal((await visit(['find', '--query', 'x', '--id', '8'])).target, '/8/find?q=x&too=8');
  assert.equal((await visit(['find', 'tea', '--id', '9'])).target, '/9/find?q=tea&too=9');
});

test('an argument stays text in a path, a query and a script', async (t) => {
  const { visit } = await setUpSite(t, { find: { url: '/in/{id}/x?q={query}' } });
  const id = '../../admin?{query}#\\';
  const query = '\'"`);throw 1//\\\n%s %41 +&a=b#${x}</script>{id} 한글😀\u2028';
  const row = await visit(['find', id, query]);
  assert.deepEqual([row.id, row.query], [id, query]);
  const url = new URL(row.target, 'https://a.test');
  assert.deepEqual(url.pathname.split('/').map(decodeURIComponent), ['', 'in', id, 'x']);
  assert.deepEqual([[...url.searchParams], url.hash], [[['q', query]], '']);
});

test('an argument of two dots cannot climb out of its path', async (t) => {
  const { server, monosurf } = await setUpSite(t, { item: { url: '/items/{id}/view' } });
  (await monosurf(['a.test', 'item', '..'])).exits(2);
  assert.deepEqual(server.requestsTo('a.test/view'), []);
});

test('a variable inside a script is never replaced', async (t) => {
  const { visit } = await setUpSite(t, {
    search: { url: '/?q={query}', extract_js: '[{ source: "{query}" }]' },
  });
  assert.deepEqual(await visit(['search', 'tea']), { source: '{query}' });
});

test('an argument may come from stdin, or begin with a dash after --', async (t) => {
  const { visit } = await setUpSite(t, { search: { url: '/?q={query}' } });
  assert.equal((await visit(['search', '-'], { input: 'one\ntwo' })).query, 'one\ntwo');
  assert.equal((await visit(['search', '--', '--help'])).query, '--help');
});

test('an argument too many is refused, not dropped', async (t) => {
  const { monosurf } = await setUpSite(t, { search: { url: '/?q={query}' } });
  (await monosurf(['a.test', 'search', 'rust', 'programming'])).exits(2);
});
