import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { findProgram, repoRoot, until } from '../e2e/support/index.js';

/** The package is unpacked into build/, because installing it would start a public server. */
function obtainNginx() {
  const folder = path.join(repoRoot, 'build/nginx');
  const program = findProgram('nginx') ?? path.join(folder, 'usr/sbin/nginx');
  if (existsSync(program)) return program;
  mkdirSync(folder, { recursive: true });
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: 'pipe' });
  run('apt-get', 'download', 'nginx');
  run('dpkg', '--extract', readdirSync(folder).find((name) => name.endsWith('.deb')), '.');
  return program;
}

async function freePort() {
  const probe = net.createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Serves `root` on loopback, tuned for small static files, and returns the URL. */
export async function startNginx(sandbox, root) {
  const address = `127.0.0.1:${await freePort()}`;
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const config = sandbox.writeFile('nginx.conf', `
    daemon off; pid nginx.pid; worker_processes auto; worker_rlimit_nofile 4096;
    ${process.getuid() === 0 ? 'user root;' : ''}
    events {}
    http {
      access_log off; default_type application/json; keepalive_requests 100000000;
      open_file_cache max=2000; sendfile on; tcp_nopush on;
      ${scratch.map((kind) => `${kind}_temp_path ${sandbox.tmp};`).join(' ')}
      server { listen ${address} reuseport; root ${root}; }
    }`);
  const nginx = sandbox.spawn(obtainNginx(), ['-p', sandbox.dir, '-c', config, '-e', 'stderr']);
  sandbox.defer(() => nginx.stop('SIGTERM'));
  await until('nginx to listen', () => fetch(`http://${address}`).catch(() => false));
  return `http://${address}`;
}
