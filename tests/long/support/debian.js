import { execFileSync } from 'node:child_process';
import {
  cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { Process, readProc, repoRoot } from '../../e2e/support/index.js';
import { command } from './command.js';

const cache = path.join(repoRoot, 'build/long');
const base = path.join(cache, 'debian');
const downloads = path.join(cache, 'downloads');

const release = readFileSync('/etc/os-release', 'utf8');

/** Options for a test that needs a Debian root. */
export const needsDebian = {
  skip: !(/^ID=debian$/m.test(release) && process.getuid() === 0) && 'needs root on Debian',
};

/** This machine's own sources of Debian, as [mirror, suite], its release first. */
function sources() {
  const args = ['indextargets', '--format', '$(REPO_URI) $(CODENAME)', 'Origin: Debian'];
  const lines = execFileSync('apt-get', args, { encoding: 'utf8' }).trim().split('\n');
  const suite = release.match(/^VERSION_CODENAME=(.*)$/m)[1];
  return [suite, `${suite}-security`]
    .map((wanted) => lines.map((line) => line.split(' ')).find(([, name]) => name === wanted))
    .filter(Boolean);
}

async function bootstrap() {
  mkdirSync(path.join(downloads, 'partial'), { recursive: true });
  if (existsSync(base)) return;
  const unfinished = `${base}.unfinished`;
  const [[mirror, suite]] = sources();
  rmSync(unfinished, { recursive: true, force: true });
  await command('unshare', [
    '--mount', '/usr/sbin/debootstrap', '--variant=minbase', suite, unfinished, mirror,
  ]);
  const list = sources().map((source) => `deb ${source.join(' ')} main\n`).join('');
  writeFileSync(path.join(unfinished, 'etc/apt/sources.list'), list);
  writeFileSync(path.join(unfinished, 'etc/dpkg/dpkg.cfg.d/throwaway'), 'force-unsafe-io\n');
  renameSync(unfinished, base);
}

// A pivot, not a chroot, within which Chromium could not set up its sandbox.
const BOOT = `
  mount --bind "$0" "$0" && cd "$0"
  mount --bind "$1" var/cache/apt/archives
  mount --rbind /dev dev && mount -t tmpfs tmpfs dev/shm
  mount --rbind /sys sys && mount -t proc proc proc
  pivot_root . mnt && umount --lazy /mnt
  echo booted && exec bash -c 'while sleep infinity; do :; done'`;

/** A minimal Debian with the account "alice". It shares only the network with this machine. */
export class Debian {
  #init;
  #pid;

  /** The system, and every process in it, ends with the test `t`. */
  static async start(t) {
    await bootstrap();
    const system = new Debian();
    system.dir = mkdtempSync(path.join(cache, 'root-'));
    t.after(() => system.#stop());
    await command('cp', ['--archive', `${base}/.`, system.dir]);
    for (const file of ['/etc/hosts', '/etc/resolv.conf']) system.copyIn(file, file);

    const apart = ['--mount', '--pid', '--fork', '--kill-child'];
    system.#init = new Process('unshare', [...apart, 'sh', '-ec', BOOT, system.dir, downloads]);
    await system.#init.printed('stdout', /booted/);
    const { pid } = system.#init.child;
    system.#pid = readProc(pid, `task/${pid}/children`).trim();
    await system.asRoot('apt-get update && useradd --create-home --shell /bin/bash alice');
    return system;
  }

  copyIn(source, target) {
    cpSync(source, path.join(this.dir, target), { recursive: true, dereference: true });
  }

  /** These run a shell script, and return what it printed. They reject if any line fails. */
  asRoot(script) {
    return this.#enter(['bash', '-ec', script]);
  }

  asUser(script) {
    return this.#enter(['runuser', '--login', 'alice', '--command', `set -e\n${script}`]);
  }

  #enter(words) {
    const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', DEBIAN_FRONTEND: 'noninteractive' };
    return command('nsenter', ['--target', this.#pid, '--mount', '--pid', ...words], { env });
  }

  async #stop() {
    this.#init?.child.kill('SIGKILL');
    await this.#init?.finished();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
