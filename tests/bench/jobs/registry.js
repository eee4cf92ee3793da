// wrk reads plugins at random from the registry, and from nginx serving its export.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Registry } from '../../e2e/registry/support.js';
import { startNginx } from '../nginx.js';
import { peakMemoryOf } from '../usage.js';

const PLUGINS = 1000;
const MOST_RUNS = 3;
const WRK_SCRIPT = `
  local requests = {}
  init = function()
    for i = 1, ${PLUGINS} do requests[i] = wrk.format("GET", "/plugins/site" .. i .. ".test") end
  end
  request = function() return requests[math.random(#requests)] end`;

export const needsNoBrowser = true;

/** Fills the registry with the bundled plugins under other names, so that the sizes are real. */
async function fill(sandbox, registry) {
  const bundled = (await sandbox.monosurf(['sites', '--json'])).json();
  for (let i = 1; i <= PLUGINS; i++) {
    const { domain } = bundled[i % bundled.length];
    const plugin = JSON.parse(readFileSync(sandbox.pluginPath(domain), 'utf8'));
    plugin.origins = [domain, ...plugin.origins ?? []];
    plugin.base_url = `https://site${i}.test`;
    const { status, text } = await registry.upload(`site${i}.test`, plugin);
    assert.equal(status, 200, text);
  }
}

export async function measure({ sandbox, runs }) {
  const registry = await Registry.start(sandbox);
  await fill(sandbox, registry);
  (await registry.manage('export', 'public')).exits(0);
  const peer = await startNginx(sandbox, path.join(sandbox.dir, 'public'));
  const urls = { monosurf: registry.url, peer };
  for (let i = 1; i <= PLUGINS; i++) {
    const read = async (url) => (await fetch(`${url}/plugins/site${i}.test`)).text();
    assert.equal(await read(urls.monosurf), await read(urls.peer));
  }

  const script = sandbox.writeFile('reads.lua', WRK_SCRIPT);
  const times = { monosurf: { samples: [] }, peer: { samples: [] } };
  for (let run = 0; run < Math.min(runs, MOST_RUNS); run++) {
    for (const [name, url] of Object.entries(urls)) {
      const report = (await sandbox.run('wrk', ['-t2', '-c64', '-d2s', '-s', script, url])).text();
      assert.doesNotMatch(report, /Non-2xx|Socket errors/);
      times[name].samples.push(1e6 / Number(report.match(/Requests\/sec:\s*(\S+)/)[1]));
    }
  }
  const memory = { samples: [peakMemoryOf(registry.process.child.pid)] };
  return [
    { title: 'Registry: a read, beside nginx', unit: 'µs', timesFaster: 0.5, ...times },
    { title: 'Registry: peak memory', unit: 'MB', atMost: 30, monosurf: memory },
  ];
}
