import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';
import { setUp } from '../support/index.js';

async function searching(t) {
  const box = await setUp(t);
  const find = async (...words) =>
    (await box.monosurf(['sites', 'search', '--json', '--', ...words]))
      .json()
      .map(({ domain }) => domain);
  return { ...box, find };
}

const commands = { list: { url: '/' } };

test('a first search finds the bundled sites, with no index step', async (t) => {
  const { find } = await searching(t);
  const three = ['news.ycombinator.com', 'producthunt.com', 'reddit.com'];
  assert.deepEqual((await find('tech news')).sort(), three);
  assert.equal((await find('TECH', 'news'))[0], 'news.ycombinator.com');
  assert.deepEqual(await find('trending-weekly'), ['github.com']);
  assert.deepEqual(await find('encyclo'), ['en.wikipedia.org']);
});

test('the index follows files that are added, changed, broken and removed', async (t) => {
  const { find, monosurf, writePlugin, pluginPath } = await searching(t);
  assert.deepEqual(await find('kilns'), []);
  writePlugin('a.test', { description: 'About kilns', commands });
  writePlugin('b.test', { description: 'A shop', tags: ['kilns', 'Töpferei'], commands });
  assert.deepEqual(await find('kilns'), ['b.test', 'a.test']);
  assert.deepEqual(await find('topferei'), ['b.test']);

  writePlugin('a.test', { description: 'About glaze', commands });
  assert.deepEqual(await find('glaze'), ['a.test']);
  writePlugin('a.test', '{');
  assert.deepEqual(await find('glaze'), []);
  rmSync(pluginPath('b.test'));
  rmSync(pluginPath('github.com'));
  assert.deepEqual(await find('kilns'), []);
  assert.deepEqual(await find('github'), ['github.com']);
  assert.deepEqual((await monosurf(['sites', 'index', '--json'])).json(), { sites: 13 });
});

test('quotes and operators in a query are text', async (t) => {
  const { find, writePlugin } = await searching(t);
  writePlugin('a.test', { description: 'Kilns, NOT "ovens" (or C++)', commands });
  for (const query of ['kilns NOT ovens', '"ovens', 'kilns* ^(or', '-kilns c++ &', 'kilns:not']) {
    assert.deepEqual(await find(query), ['a.test'], query);
  }
  for (const query of ['kilns OR wikipedia', 'description:kilns', 'NEAR(a b)', '"', '*', '']) {
    assert.deepEqual(await find(query), [], query);
  }
});
