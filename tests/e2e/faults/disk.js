import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import path from 'node:path';

const APART = ['--user', '--map-root-user', '--mount'];

/** Options for a test that needs a small disk. */
export const needsMounts = {
  skip: spawnSync('unshare', [...APART, 'mount', '-t', 'tmpfs', 'tmpfs', '/tmp']).status !== 0 &&
    'this account cannot mount in a namespace of its own',
};

/** A small disk at `dir`, which only programs that start with the words of `wrapper` can see. */
export async function mountDisk(box, megabytes) {
  const dir = mkdtempSync(path.join(box.dir, 'disk-'));
  const mount = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo mounted && exec cat`;
  const holder = box.spawn('unshare', [...APART, 'sh', '-c', mount, dir], { input: null });
  await holder.printed('stdout', /mounted/);
  const wrapper =
    ['nsenter', `--target=${holder.child.pid}`, '--user', '--mount', '--preserve-credentials'];
  const sh = async (script, ...args) => (await box.run(
    wrapper[0], [...wrapper.slice(1), 'sh', '-c', `cd "$0" && ${script}`, dir, ...args])).text();
  const fill = () => sh('! cat /dev/zero >>filler');
  return { dir, wrapper, sh, fill, free: () => sh('rm filler') };
}
