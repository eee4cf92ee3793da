import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { repoRoot, setUp } from './support/index.js';

test("the demo runs its plugin, and leaves the person's own data alone", async (t) => {
  const { run, home, tmp } = await setUp(t);
  const env = { MONOSURF_BROWSER_ARGS: undefined };
  const tour = (await run(path.join(repoRoot, 'demo/run.sh'), [], { env })).text();
  assert.match(tour, /\$ monosurf bookshop\.test shelf --limit 3\nFrankenstein \(1818\)/);
  assert.match(tour, /The War of the Worlds,H\. G\. Wells,1898/);
  assert.equal(existsSync(home), false);
  assert.deepEqual(readdirSync(tmp), []);
});

test('the layering check finds each broken rule, and only those', async (t) => {
  const { run, writeFile } = await setUp(t);
  const broken = {
    'engine/base/upward.c': '#include "page/wait.h"',
    'engine/page/sideways.c': '#include "../site/run.h"',
    'engine/cdp/platform.c': '#if defined(_WIN32)',
    'engine/site/prints.c': 'fprintf(stderr, "x");',
    'engine/site/exits.c': 'exit(1);',
    'engine/base/utils.c': '',
    'engine/misc/stray.c': '',
    'native-host/heavy.c': '#include "cdp/client.h"',
  };
  const sound = {
    'engine/page/downward.c': '#include "base/json.h"\n/* exit(1) */ g_strdup_printf("stdout");',
    'engine/os/posix/spawn.c': '#ifdef __linux__\n_exit(127);',
    'app/cli/main.c': '#include "command/table.h"\nputs("x");',
  };
  const files = { ...broken, ...sound };
  for (const [name, source] of Object.entries(files)) writeFile(name, source);

  const checker = path.join(repoRoot, 'scripts/check-layers.js');
  const { stderr } = (await run(process.execPath, [checker, ...Object.keys(files)])).exits(1);
  assert.deepEqual(stderr.match(/^[^:\n]+/gm), Object.keys(broken));
});
