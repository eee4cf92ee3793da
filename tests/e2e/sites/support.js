import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { buildSync } from 'esbuild';
import { Sandbox, repoRoot } from '../support/index.js';

export const fixturePath = (name) => join(repoRoot, 'tests/fixtures/sites', name);

/** A reply that serves a file as HTML or JSON, by its name. */
export function served(name, body = readFileSync(fixturePath(name))) {
  const type = name.endsWith('.json') ? 'application/json' : 'text/html';
  return { headers: { 'content-type': `${type}; charset=utf-8` }, body };
}

/** A reply that serves a fixture script with the packages that it imports. */
export function bundled(name) {
  const { outputFiles } = buildSync({
    entryPoints: [fixturePath(name)],
    bundle: true,
    write: false,
    define: { global: 'window', 'process.env.NODE_ENV': '"production"' },
  });
  return { headers: { 'content-type': 'text/javascript' }, body: outputFiles[0].text };
}

/** Asserts that there is one item for each expectation, with the fields that it names. */
export function assertItems(items, expected) {
  const named = (item, index) =>
    Object.fromEntries(Object.keys(expected[index] ?? item).map((key) => [key, item[key]]));
  assert.deepEqual(items.map(named), expected);
}

/**
 * One warm browser for the tests of a file. The function that this returns installs the plugin, if
 * given, grants the site, and resolves with the sandbox, whose server has no routes or log.
 */
export function shareProfile({ write = false } = {}) {
  let box;
  after(() => box?.close());
  return async (domain, plugin) => {
    if (!box) {
      box = await Sandbox.create();
      (await box.monosurf(['profile', 'new', 'shared'])).exits(0);
    }
    box.server.reset();
    if (plugin) await box.installPlugin(domain, plugin);
    (await box.monosurf(['grant', domain, ...(write ? ['--write'] : [])])).exits(0);
    return box;
  };
}
