import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { releaseBinDir, repoRoot, setUp } from './support/index.js';

const installer = (name) => path.join(repoRoot, 'installers', name);
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const filesIn = (folder) => readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => !entry.isDirectory()).map((entry) => entry.name).sort();

test('an install serves from its prefix, and removal takes only its own files', async (t) => {
  const { dir, env, home, run, writeFile } = await setUp(t);
  env.MONOSURF_BUILD = path.dirname(releaseBinDir);
  const prefix = path.join(dir, 'my tools é');
  writeFile(path.join(prefix, 'bin/neighbour'), '');
  (await run(installer('prefix.sh'), ['uninstall', prefix])).exits(1);
  (await run(installer('prefix.sh'), ['install', 'my tools é/'])).exits(0);

  const retired = writeFile(path.join(prefix, 'bin/retired'), '');
  appendFileSync(path.join(prefix, 'share/monosurf/installed-files.txt'), 'bin/retired\n');
  (await run(installer('prefix.sh'), ['install', prefix])).exits(0);
  assert.equal(existsSync(retired), false);
  for (const file of ['monosurf-tray', 'monosurf.1', '_monosurf', 'ai.monolex.MonoSurf.desktop']) {
    assert.ok(filesIn(prefix).includes(file), file);
  }
  const entry = path.join(prefix, 'share/applications/ai.monolex.MonoSurf.desktop');
  assert.ok(readFileSync(entry, 'utf8').includes(`\nExec="${prefix}/bin/monosurf-tray"\n`));

  const install = ['bridge', 'install', '--user-data-dir', 'browser'];
  (await run(path.join(prefix, 'bin/monosurf'), install)).exits(0);
  const name = 'ai.monolex.monosurf.json';
  const own = readJson(path.join(dir, 'browser/NativeMessagingHosts', name));
  const host = (await run('readlink', [own.path])).text();
  assert.equal(host, path.join(prefix, 'bin/monolex-native-host'));
  const systemWide = readJson(installer(`linux/debian/${name}`));
  assert.deepEqual({ ...systemWide, path: own.path }, own);

  const data = filesIn(home);
  (await run(installer('prefix.sh'), ['uninstall', prefix])).exits(0);
  assert.deepEqual(filesIn(prefix), ['neighbour']);
  assert.deepEqual(filesIn(home), data);
});

test("the extension's zip holds what `bridge install` unpacks, at this version", async (t) => {
  const { dir, home, monosurf, run, writeFile } = await setUp(t);
  const env = { MONOSURF_BUILD: path.dirname(releaseBinDir), MONOSURF_DIST: dir };
  const zip = (await run(installer('extension.sh'), [], { env })).text();
  const cwd = path.dirname(writeFile('unpacked/manifest.json', ''));
  (await run('cmake', ['-E', 'tar', 'xf', zip], { cwd })).exits(0);

  (await monosurf(['bridge', 'install', '--user-data-dir', 'browser'])).exits(0);
  (await run('diff', ['--recursive', cwd, path.join(home, 'extension')])).exits(0);
  const { version } = (await monosurf(['version', '--json'])).json();
  assert.equal(readJson(path.join(cwd, 'manifest.json')).version, version);
});
