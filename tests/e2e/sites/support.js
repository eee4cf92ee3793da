import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { repoRoot } from '../support/index.js';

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
