// Times MonoSurf beside agent-browser. Usage: ./dev bench [--runs N] [--chart FILE] [JOB…]
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chromiumPath, findProgram } from '../e2e/support/index.js';
import { Bench } from './bench.js';
import { drawChart } from './chart.js';
import { PEERS, installPeers } from './peer.js';
import { HEADING, formatRow, meanRows } from './report.js';

const jobsFolder = new URL('jobs/', import.meta.url);

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function readOptions() {
  const known = readdirSync(jobsFolder).map((file) => path.basename(file, '.js'));
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: 'string', default: '15' }, chart: { type: 'string' } },
  });
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) refuse(`There is no job '${unknown}'. The jobs are: ${known.join(', ')}.`);
  if (!/^[1-9]\d*$/.test(values.runs)) refuse('--runs takes a whole number above zero.');
  const names = positionals.length > 0 ? positionals : known;
  return { names, runs: Number(values.runs), chart: values.chart };
}

function findBrowsers() {
  const chosen = process.env.MONOSURF_BROWSER;
  const shell = findProgram('chromium-headless-shell', 'chrome-headless-shell');
  return (chosen ? [chosen] : [chromiumPath, shell]).filter(Boolean);
}

function printSetting(browsers, runs) {
  const cpus = os.cpus();
  console.log(`${os.availableParallelism()} cores of ${cpus[0].model}, load ${os.loadavg()[0]}`);
  for (const browser of browsers) {
    const version = execFileSync(browser, ['--version'], { encoding: 'utf8', stdio: 'pipe' });
    console.log(`${browser}: ${version.trim()}`);
  }
  for (const [name, version] of Object.entries(PEERS)) console.log(`${name} ${version}`);
  console.log(`Medians of ${runs} interleaved runs, with the middle half in brackets.\n`);
  console.log(HEADING);
}

const { names, runs, chart } = readOptions();
const browsers = findBrowsers();
installPeers();
printSetting(browsers, runs);

const rows = [];
function report(row) {
  rows.push(row);
  console.log(formatRow(row));
}

for (const name of names) {
  const job = await import(new URL(`${name}.js`, jobsFolder));
  const wanted = job.needsOneBrowser ? browsers.slice(0, 1) : browsers;
  for (const browser of job.needsNoBrowser ? [undefined] : wanted) {
    const bench = await Bench.create({ browser, runs });
    try {
      for (const row of [await job.measure(bench)].flat()) report({ ...row, browser });
    } finally {
      await bench.sandbox.close();
    }
  }
}
browsers.flatMap((browser) => meanRows(rows, browser)).forEach(report);
if (chart) writeFileSync(chart, drawChart(rows));
