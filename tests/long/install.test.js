import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { releaseBinDir, repoRoot } from '../e2e/support/index.js';
import { command } from './support/command.js';
import { Debian, needsDebian } from './support/debian.js';
import { runMainJob, serveSites, stepsAfter, whoAmI } from './support/main-job.js';

const APT = 'apt-get install --yes --no-install-recommends';
const scratch = mkdtempSync(path.join(tmpdir(), 'ms-dist-'));
after(() => rmSync(scratch, { recursive: true }));

/** Runs an installer's script once, and returns the folder of what it made. */
const made = new Map();
function make(script) {
  const dist = path.join(scratch, path.basename(script));
  const env = { ...process.env, MONOSURF_BUILD: path.dirname(releaseBinDir), MONOSURF_DIST: dist };
  if (!made.has(script)) {
    made.set(script, command(path.join(repoRoot, 'installers', script), [], { env }));
  }
  return made.get(script).then(() => dist);
}

/** The docs' commands, as root and with no questions. */
const unattended = (steps) => steps.replace('sudo apt install', 'apt-get install --yes');

/** A browser would bring most of these along, so this is checked before there is one. */
async function assertLibrariesPresent(system, program) {
  const code = await command('strings', [path.join(system.dir, program)]);
  const wanted = code.match(/^lib\S+\.so\.\d+$/gm);
  assert.ok(wanted.some((name) => name.startsWith('libwebsockets')));
  const present = await system.asRoot('ldconfig --print-cache');
  assert.deepEqual(wanted.filter((name) => !present.includes(`\t${name} `)), []);
}

test('the Debian packages are clean under lintian, and small', needsDebian, async () => {
  const dist = await make('linux/deb.sh');
  const packages = readdirSync(dist).map((name) => path.join(dist, name));
  assert.equal(packages.length, 5);
  assert.equal(await command('lintian', ['--fail-on', 'error,warning', ...packages]), '');
  assert.ok(statSync(packages.find((file) => file.includes('/monosurf_'))).size < 3e6);

  const entry = path.join(repoRoot, 'installers/linux/ai.monolex.MonoSurf');
  assert.equal(await command('desktop-file-validate', [`${entry}.desktop`]), '');
  await command('appstreamcli', ['validate', '--no-net', `${entry}.metainfo.xml`]);
});

test('the Debian packages, in a clean system', needsDebian, async (t) => {
  const system = await Debian.start(t);
  const monosurf = await serveSites(t, system);
  system.copyIn(await make('linux/deb.sh'), '/dist');

  await t.test('the command brings its libraries', async () => {
    await system.asRoot(`${APT} /dist/monosurf_*.deb`);
    await assertLibrariesPresent(system, '/usr/bin/monosurf');
  });

  await t.test('the registry runs', async () => {
    await system.asRoot(`${APT} /dist/monosurf-registry_*.deb`);
    await system.asUser('monosurf-registry init --dir registry');
  });

  await t.test('an ordinary user runs the main job, with no GTK', async () => {
    await system.asRoot(`cd /dist && ${unattended(stepsAfter('docs/install.md', 'On a server'))}`);
    assert.doesNotMatch(await system.asRoot('dpkg-query --show'), /^libgtk/m);
    await runMainJob(system, monosurf);
  });

  await t.test('the system-wide manifests count as a connected browser', async () => {
    // The main job has given this account a manifest of its own.
    const newcomer = 'export HOME="$HOME/new" && mkdir -p "$HOME/.config/chromium"';
    const status = await system.asUser(`${newcomer} && monosurf bridge status --json`);
    const { installed, extension } = JSON.parse(status);
    assert.deepEqual([installed, extension], [true, '/usr/share/monosurf/extension']);
  });

  await t.test('an upgrade keeps the running profile and its newest cookie', async () => {
    const browser = async () => JSON.parse(await monosurf('profile info me --json')).pid;
    const program = () => system.asRoot('stat --format=%i /usr/bin/monosurf');
    await monosurf('browse https://shop.test/rotate --profile me');
    const before = { browser: await browser(), program: await program() };
    await system.asRoot(`
      dpkg-deb --raw-extract /dist/monosurf_*.deb /newer
      sed -i '/^Version/s/$/.1/' /newer/DEBIAN/control
      dpkg-deb --build /newer /newer.deb && ${APT} /newer.deb`);
    assert.notEqual(await program(), before.program);
    assert.equal(await whoAmI(monosurf), 'sid=rotated');
    assert.equal(await browser(), before.browser);
    await monosurf('stop --profile me');
    assert.equal(await whoAmI(monosurf), 'sid=rotated');
    await monosurf('stop --profile me');
  });

  await t.test('removal leaves the login for the next install', async () => {
    await system.asRoot('apt-get purge --yes monosurf monosurf-registry');
    assert.equal(await system.asRoot("find /usr /etc -iname '*mono[sl]*'"), '');
    await system.asRoot(`${APT} /dist/*.deb`);
    assert.equal(await whoAmI(monosurf), 'sid=rotated');
    await monosurf('stop --profile me');
  });

  await t.test('the tray starts, and the library finds the keeper', async () => {
    assert.match(await system.asUser('monosurf-tray --version'), /^monosurf-tray \d/);
    system.copyIn(path.join(repoRoot, 'app/library/example/websurf.c'), '/websurf.c');
    await system.asRoot(`${APT} gcc libc6-dev pkgconf`);
    await system.asUser('cc /websurf.c $(pkg-config --cflags --libs monosurf) -o websurf');
    await system.asUser("MONOSURF_BROWSER_ARGS=\"'--host-resolver-rules=MAP * ~NOTFOUND'\" \
      ./websurf start --profile me");
    assert.equal(JSON.parse(await monosurf('profile info me --json')).running, true);
  });
});

test('the tarball, moved to a path with spaces in a clean system', needsDebian, async (t) => {
  const system = await Debian.start(t);
  const monosurf = await serveSites(t, system);
  system.copyIn(await make('linux/tarball.sh'), '/dist');
  await system.asUser(`
    tar xf /dist/*.tar.gz && mv monosurf-* 'my tools é'
    mkdir bin && ln -s "$HOME/my tools é/bin/monosurf" bin/`);

  await system.asRoot(unattended(stepsAfter('docs/install.md', 'the command needs')));
  await assertLibrariesPresent(system, '/home/alice/my tools é/bin/monosurf');
  await system.asRoot(`${APT} chromium-headless-shell chromium-sandbox`);
  await runMainJob(system, monosurf);
});
