import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { FIELDS, parseLines, serveFeed } from '../feed-site.js';

const STEP = 500;
const SIZES = [10_000, 100_000];

export const needsOneBrowser = true;

/** The browser is a profile's, and so no child whose costs would count as the command's. */
async function harvest({ sandbox }, total) {
  const { url, items } = serveFeed(sandbox.server, { total, step: STEP });
  const file = path.join(sandbox.dir, 'items.jsonl');
  rmSync(file, { force: true });
  const run = await sandbox.run('bash', [
    '-c', 'TIMEFORMAT="%3U %3S"; time command time -f %M "$@"', 'bash',
    'monosurf', 'browse', url, '--collect', '.row', ...FIELDS, '--limit', total, '--output', file,
  ]);
  const [kilobytes, user, system] = run.exits(0).stderr.trim().split(/\s/).slice(-3).map(Number);
  assert.deepEqual(parseLines(readFileSync(file, 'utf8')), items());
  return { cpu: (user + system) * 1000, memory: kilobytes / 1024 };
}

export async function measure(bench) {
  await bench.useProfile('feed.test');
  (await bench.monosurf(['start'])).exits(0);
  const [few, many] = [await harvest(bench, SIZES[0]), await harvest(bench, SIZES[1])];
  const row = (title, unit, atMost, value) =>
    ({ title, unit, atMost, monosurf: { samples: [value] } });
  return [
    row('Harvest 100,000 / 10,000: our CPU', 'times', 12, many.cpu / few.cpu),
    row('Harvest 100,000: peak memory', 'MB', 50, many.memory),
  ];
}
