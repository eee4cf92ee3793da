import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { repoRoot } from '../e2e/support/index.js';

export const PEER_VERSION = '0.41.2';

const folder = path.join(repoRoot, 'build', `agent-browser-${PEER_VERSION}`);

/** The peer's native program. Its npm launcher would add Node's start to every run. */
export const peerPath = path.join(
  folder, 'node_modules/agent-browser/bin', `agent-browser-${process.platform}-${process.arch}`);

export function installPeer() {
  if (existsSync(peerPath)) return;
  console.error(`Installing agent-browser ${PEER_VERSION} into ${folder}`);
  execFileSync('npm', [
    'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund',
    '--loglevel=error', `agent-browser@${PEER_VERSION}`,
  ], { stdio: ['ignore', 'ignore', 'inherit'] });
  chmodSync(peerPath, 0o755);
}
