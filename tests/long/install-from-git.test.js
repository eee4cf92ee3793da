import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { repoRoot } from '../e2e/support/index.js';
import { command } from './support/command.js';
import { Debian, needsDebian } from './support/debian.js';
import { runMainJob, serveSites, stepsAfter } from './support/main-job.js';

test("the README's steps install the last commit in a clean system", needsDebian, async (t) => {
  const system = await Debian.start(t);
  const monosurf = await serveSites(t, system);
  const origin = path.join(system.dir, 'srv/monosurf.git');
  await command('git', ['clone', '--quiet', '--bare', '--no-local', repoRoot, origin]);
  await system.asRoot(`
    apt-get install --yes --no-install-recommends git sudo
    echo 'alice ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/alice
    chown -R alice /srv/monosurf.git`);

  const steps = stepsAfter('README.md', '## Install\n');
  await system.asUser(steps.replace('URL', 'file:///srv/monosurf.git'));
  await system.asUser('rm -rf monosurf');

  assert.equal(await system.asUser('command -v monosurf'), '/home/alice/.local/bin/monosurf');
  assert.match(await system.asUser('monosurf-tray --version'), /^monosurf-tray \d/);
  await runMainJob(system, monosurf);
});
