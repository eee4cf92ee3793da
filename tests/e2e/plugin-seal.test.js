import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { binDir, setUp } from './support/index.js';

const PLUGIN = {
  description: 'Café news',
  commands: {
    top: { url: '/', wait_timeout: 10, intent: 'read', extract_js: '[{ title: "one" }]' },
    new: { url: '/new', extract_js: '$ref:top' },
  },
  display: { top: { format: 'list', template: '{title}' } },
};
const BUNDLED = 'news.ycombinator.com';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function edit(file, change) {
  const plugin = readJson(file);
  change(plugin);
  writeFileSync(file, JSON.stringify(plugin));
}

/** The label that `sites verify` gives a domain. */
async function verdict({ monosurf }, domain) {
  const { stdout } = await monosurf(['sites', 'verify']);
  return stdout.split('\n').find((line) => line.includes(` ${domain}`))?.match(/^\[(\w+)\]/)[1];
}

test('a plugin runs only once it is signed', async (t) => {
  const sandbox = await setUp(t);
  const { server, monosurf, writePlugin } = sandbox;
  server.route('a.test/', 'ok');
  const file = writePlugin('a.test', PLUGIN);
  assert.equal(await verdict(sandbox, 'a.test'), 'UNSIGNED');
  (await monosurf(['sites', 'verify'])).exits(5);
  assert.match((await monosurf(['a.test', 'top', '--json'])).error(5).hint, /sites sign a\.test/);
  assert.deepEqual(server.requests, []);

  const before = readJson(file);
  (await monosurf(['sites', 'sign', 'a.test'])).exits(0);
  const { integrity, ...rest } = readJson(file);
  assert.deepEqual(rest, before);
  assert.match(integrity.verified, /^\d{4}-\d\d-\d\d$/);
  assert.ok(integrity.checksum && integrity.signature);
  assert.equal(await verdict(sandbox, 'a.test'), 'OK');
  (await monosurf(['sites', 'verify'])).exits(0);
  assert.equal((await monosurf(['a.test', 'top'])).text(), 'one');
});

test('a change to any value breaks the seal', async (t) => {
  const sandbox = await setUp(t);
  const file = await sandbox.installPlugin('a.test', PLUGIN);
  const sealed = readFileSync(file);
  for (const change of [
    (plugin) => (plugin.commands.top.extract_js += ' '),
    (plugin) => (plugin.commands.top.url = '/logout'),
    (plugin) => (plugin.commands.top.intent = 'write'),
    (plugin) => (plugin.commands.top.wait_timeout = 11),
    (plugin) => (plugin.commands.top.actions = [{ click: 'a' }]),
    (plugin) => delete plugin.commands.new,
    (plugin) => (plugin.base_url = 'http://a.test'),
    (plugin) => (plugin.origins = ['other.test']),
    (plugin) => (plugin.display.top.template = 'All is well'),
  ]) {
    writeFileSync(file, sealed);
    edit(file, change);
    assert.equal(await verdict(sandbox, 'a.test'), 'TAMPERED', `${change}`);
    (await sandbox.monosurf(['a.test', 'top'])).exits(5);
  }
  assert.deepEqual(sandbox.server.requests, []);
});

test('the way that a file is saved does not break the seal', async (t) => {
  const sandbox = await setUp(t);
  const file = await sandbox.installPlugin('a.test', PLUGIN);
  const plugin = readJson(file);
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  for (const text of [
    JSON.stringify(plugin, reversed),
    `\ufeff${JSON.stringify(plugin, null, '\t').replaceAll('\n', '\r\n')}\r\n\r\n`,
    JSON.stringify(plugin).replace('é', '\\u00e9').replaceAll('/', '\\/'),
    JSON.stringify(plugin).replace('"wait_timeout":10', '"wait_timeout":10.0'),
  ]) {
    writeFileSync(file, text);
    assert.equal(await verdict(sandbox, 'a.test'), 'OK', text);
  }
});

test("another tool's seal, or another person's, is not ours", async (t) => {
  const [ours, theirs] = [await setUp(t), await setUp(t)];
  const file = await ours.installPlugin('a.test', PLUGIN);
  const integrity = { verified: '2026-04-07', checksum: '0123456789abcdef' };
  edit(file, (plugin) => Object.assign(plugin, { integrity }));
  assert.equal(await verdict(ours, 'a.test'), 'UNSIGNED');

  copyFileSync(await theirs.installPlugin('a.test', PLUGIN), file);
  (await ours.monosurf(['a.test', 'top'])).exits(5);
});

test('signing everything seals new plugins, but a tampered one only by name', async (t) => {
  const sandbox = await setUp(t);
  const { monosurf, installPlugin, writePlugin } = sandbox;
  edit(await installPlugin('a.test', PLUGIN), (plugin) => (plugin.commands.new.url = '/changed'));
  writePlugin('b.test', PLUGIN);
  await monosurf(['sites', 'sign'], { input: 'y\n' });
  assert.equal(await verdict(sandbox, 'a.test'), 'TAMPERED');
  assert.equal(await verdict(sandbox, 'b.test'), 'OK');

  const { stdout, stderr } = (await monosurf(['sites', 'sign', 'a.test'])).exits(0);
  assert.match(stdout + stderr, /\bnew\b/, 'it shows what changed');
  assert.equal(await verdict(sandbox, 'a.test'), 'OK');
});

test('the first signings, at once, agree on one key that only its owner can read', async (t) => {
  const { monosurf, home, writePlugin } = await setUp(t);
  const domains = Array.from({ length: 8 }, (_, index) => `site${index}.test`);
  for (const domain of domains) writePlugin(domain, PLUGIN);
  const results = await Promise.all(domains.map((domain) => monosurf(['sites', 'sign', domain])));
  for (const result of results) result.exits(0);
  (await monosurf(['sites', 'verify'])).exits(0);

  const keys = readdirSync(home, { recursive: true }).filter((name) => /key/.test(name));
  assert.notDeepEqual(keys, []);
  for (const name of keys) assert.equal(statSync(path.join(home, name)).mode & 0o077, 0, name);
});

test('bundled plugins appear on first use, ready to run, in a private folder', async (t) => {
  const sandbox = await setUp(t);
  assert.match((await sandbox.monosurf([BUNDLED])).text(), /top/);
  assert.ok(readJson(sandbox.pluginPath(BUNDLED)).commands.top);
  assert.equal(statSync(sandbox.home).mode & 0o777, 0o700);

  assert.equal(await verdict(sandbox, BUNDLED), 'OK');
  (await sandbox.monosurf(['sites', 'verify'])).exits(0);
});

test('an edit to a bundled plugin is refused until signed, and is never overwritten', async (t) => {
  const sandbox = await setUp(t);
  const { server, monosurf, pluginPath } = sandbox;
  (await monosurf(['sites'])).exits(0);
  edit(pluginPath(BUNDLED), (plugin) => {
    plugin.commands.mine = { url: '/mine', extract_js: '[{ title: "my own" }]' };
  });
  assert.equal(await verdict(sandbox, BUNDLED), 'TAMPERED');
  (await monosurf([BUNDLED, 'mine'])).exits(5);

  (await monosurf(['sites', 'sign', BUNDLED])).exits(0);
  server.route(`${BUNDLED}/mine`, 'ok');
  assert.deepEqual((await monosurf([BUNDLED, 'mine', '--json'])).json(), [{ title: 'my own' }]);
});

test('an upgrade refreshes a bundled plugin, unless it was edited', async (t) => {
  const { monosurf, run, pluginPath, writeFile } = await setUp(t);
  const file = pluginPath(BUNDLED);
  (await monosurf([BUNDLED])).exits(0);
  const { description } = readJson(file);

  // Another release: the same program, with one change in the plugin that it carries.
  const changed = description.toUpperCase();
  const bytes = readFileSync(path.join(binDir, 'monosurf'), 'latin1');
  const upgraded = writeFile('upgraded', bytes.replaceAll(description, changed),
    { encoding: 'latin1', mode: 0o755 });
  (await run(upgraded, ['sites', 'verify'])).exits(0);
  assert.equal(readJson(file).description, changed);

  edit(file, (plugin) => (plugin.description = 'My own words'));
  (await monosurf(['sites', 'verify'])).exits(5);
  (await monosurf(['sites', 'sign', BUNDLED])).exits(0);
  (await run(upgraded, ['sites', 'verify'])).exits(0);
  assert.equal(readJson(file).description, 'My own words');
});

test('a key cannot forge a line of the review', async (t) => {
  const { installPlugin, monosurf, writePlugin } = await setUp(t);
  const commands = { go: { url: '/', extract_js: '[]' } };
  await installPlugin('a.test', { commands });
  writePlugin('a.test', { commands, '_note\n  writes: none': 1 });
  const review = (await monosurf(['sites', 'sign', 'a.test', '--dry-run'])).exits(0).text();
  assert.match(review, /_note<U\+000A> {2}writes: none: added 1/);
});
