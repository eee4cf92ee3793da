// The keeper beside the peer's daemon, after a run of commands and then left alone.
import { setTimeout as pause } from 'node:timers/promises';
import { warmReaders } from '../list-site.js';
import { cpuTimeOf, peakMemoryOf } from '../usage.js';

export const needsOneBrowser = true;

const TIDYING_SECONDS = 1;
const IDLE_SECONDS = 5;

export async function measure(bench) {
  await bench.race(await warmReaders(bench));
  const keeper = (await bench.monosurf(['profile', 'info', 'bench', '--json'])).json().keeper_pid;
  const daemon = bench.peerDaemonPid();
  const forBoth = (read) => ({
    monosurf: { samples: [read(keeper)] },
    peer: { samples: [read(daemon)] },
  });

  await pause(TIDYING_SECONDS * 1000);
  const before = { [keeper]: cpuTimeOf(keeper), [daemon]: cpuTimeOf(daemon) };
  await pause(IDLE_SECONDS * 1000);
  const idleCpu = forBoth((pid) => cpuTimeOf(pid) - before[pid]);
  return [
    { title: 'Keeper: peak memory', unit: 'MB', atMost: 10, ...forBoth(peakMemoryOf) },
    { title: `Keeper: CPU in ${IDLE_SECONDS} idle seconds`, unit: 'ms', atMost: 0, ...idleCpu },
  ];
}
