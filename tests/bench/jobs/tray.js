// From the tray's start to a whole menu on the bus, and what it costs while nothing happens.
import { setTimeout as pause } from 'node:timers/promises';
import { readProc } from '../../e2e/support/index.js';
import { startSession } from '../../e2e/tray/support/tray.js';
import { cpuTimeOf } from '../usage.js';

const SETTLING_MS = 2000;
const IDLE_MS = 5000;

export const needsNoBrowser = true;

const residentMemoryOf = (pid) => readProc(pid, 'status').match(/^VmRSS:\s*(\d+)/m)[1] / 1024;

const row = (title, unit, atMost, samples) => ({ title, unit, atMost, monosurf: { samples } });

async function idle(state, { pid }) {
  await pause(SETTLING_MS);
  const before = cpuTimeOf(pid);
  await pause(IDLE_MS);
  // A thread that ends takes its time out of the sum.
  const used = Math.max(cpuTimeOf(pid) - before, 0);
  return [
    row(`Tray, ${state}: CPU in ${IDLE_MS / 1000} idle s`, 'ms', 1, [used]),
    row(`Tray, ${state}: idle memory`, 'MB', 50, [residentMemoryOf(pid)]),
  ];
}

export async function measure({ sandbox, monosurf, runs }) {
  (await monosurf(['profile', 'new', 'bench'])).exits(0);
  const { keys, launch, startPanel, window } = await startSession(sandbox);
  const samples = [];
  let tray, panel;
  for (let run = 0; run < runs; run++) {
    await tray?.stop('SIGTERM');
    panel?.stop();
    panel = await startPanel();
    const start = performance.now();
    tray = launch();
    await panel.item('Log In', 'github.com');
    samples.push(performance.now() - start);
  }
  const rows = [row('Tray: menu ready', 'ms', 300, samples), ...await idle('fresh', tray.child)];

  await panel.click('Open MonoSurf');
  await keys('alt+2', 'alt+3', 'alt+4', 'alt+5');
  await window.find('Start at login');
  await keys('ctrl+w');
  return [...rows, ...await idle('used', tray.child)];
}
