import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { repoRoot } from '../e2e/support/index.js';

export const PEERS = { 'agent-browser': '0.41.2', '@playwright/cli': '0.1.22' };

const packages = Object.entries(PEERS).map(([name, version]) => `${name}@${version}`);
const folder = path.join(repoRoot, 'build', `peers-${Object.values(PEERS).join('-')}`);

/** The peer's native program. Its npm launcher would add Node's start to every run. */
export const peerPath = path.join(
  folder, 'node_modules/agent-browser/bin', `agent-browser-${process.platform}-${process.arch}`);

export const playwrightPath = path.join(folder, 'node_modules/.bin/playwright-cli');

export function installPeers() {
  if (existsSync(peerPath)) return;
  console.error(`Installing ${packages.join(' and ')} into ${folder}`);
  execFileSync('npm', [
    'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund',
    '--loglevel=error', ...packages,
  ], { stdio: ['ignore', 'ignore', 'inherit'] });
  chmodSync(peerPath, 0o755);
}
