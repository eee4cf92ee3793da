import { processesNaming, readProc } from '../../e2e/support/index.js';

/** The keepers of a sandbox's data folder. */
export const keepersOf = ({ home }) => processesNaming('/monosurf keeper ')
  .filter(({ pid }) => readProc(pid, 'environ').includes(`MONOSURF_HOME=${home}\0`));

/** Every process of the browsers that were started in a sandbox. */
export const browserProcessesOf = ({ dir }) => processesNaming(`--user-data-dir=${dir}/`);

export const browsersOf = (box) =>
  browserProcessesOf(box).filter(({ commandLine }) => !commandLine.includes('--type='));
