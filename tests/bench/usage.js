import { readdirSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { readProc } from '../e2e/support/index.js';

/** The most memory that a live process has held, in MB, without its children. */
export const peakMemoryOf = (pid) =>
  Number(readProc(pid, 'status').match(/^VmHWM:\s*(\d+)/m)?.[1] ?? 0) / 1024;

/** The CPU time that a live process's threads have used, in ms. */
export const cpuTimeOf = (pid) =>
  readdirSync(`/proc/${pid}/task`)
    .map((task) => Number(readProc(pid, `task/${task}/schedstat`).split(' ')[0]) / 1e6)
    .reduce((sum, ms) => sum + ms);

/** Follows a child's peak memory to its end. getrusage would count the browser in. */
export async function followPeakMemory(child) {
  let peak = 0;
  while (child.exitCode === null && child.signalCode === null) {
    peak = Math.max(peak, peakMemoryOf(child.pid));
    await nextTurn();
  }
  return peak;
}
