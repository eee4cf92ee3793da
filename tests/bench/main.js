// Times MonoSurf beside agent-browser. Usage: ./dev bench [--runs N] [--chart FILE] [JOB…]
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromiumPath, findProgram, needsCaptures } from '../e2e/support/index.js';
import { Bench } from './bench.js';
import { drawChart } from './chart.js';
import { PEERS, installPeers } from './peer.js';
import { HEADING, browserName, formatRow, formatTable, meanRows } from './report.js';

const jobsFolder = new URL('jobs/', import.meta.url);
// These run first, and the chart has them in this order.
const HEADLINE =
  ['cold', 'warm', 'warm-images', 'warm-fetch', 'steps', 'snapshot', 'warm-login', 'batch'];
const MOST_JOB_MS = 6 * 60_000;
const LAST_TURN_MS = 10_000;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function readOptions() {
  const files = readdirSync(jobsFolder).map((file) => path.basename(file, '.js'));
  const known = [...new Set([...HEADLINE, ...files])];
  const options = { runs: { type: 'string', default: '15' }, chart: { type: 'string' } };
  const { values, positionals } = parseArgs({ strict: false, options });
  if (Object.entries(values).some(([name, value]) => !(name in options) || value === true)) {
    refuse(`Usage: ./dev bench [--runs N] [--chart FILE] [JOB…]\nJobs: ${known.join(', ')}`);
  }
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
  console.log(`Medians of ${runs} interleaved runs, with the middle half in brackets.`);
  if (needsCaptures.skip) console.log(`Some jobs are left out: ${needsCaptures.skip}.`);
}

// A job may also hang, or fail where nothing awaits it. Its browsers must end in every case.
let abandonJob = refuse;
let isInterrupted = false;
process.on('uncaughtException', (error) => abandonJob(error));
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    isInterrupted = true;
    abandonJob(signal);
  });
}

/** A job gives a row or a table, a list of them, or a generator. */
async function runJob(job, setting, report) {
  const bench = await Bench.create(setting);
  const abandoned = new Promise((_, reject) => (abandonJob = reject));
  const hung = setTimeout(abandonJob, MOST_JOB_MS, 'it hangs');
  const measure = async () => {
    const results = await job.measure(bench);
    for await (const result of results.title ? [results] : results) report(result);
  };
  const measuring = measure();
  try {
    await Promise.race([measuring, abandoned]);
  } finally {
    clearTimeout(hung);
    bench.ending.abort();
    await Promise.race([Promise.allSettled([measuring]), pause(LAST_TURN_MS)]);
    await bench.sandbox.close().catch((error) => console.error('Cleaning up failed:', error));
  }
}

const { names, runs, chart } = readOptions();
const browsers = findBrowsers();
installPeers();
printSetting(browsers, runs);

const rows = [];
let needsHeading = true;
function report(result) {
  if (result.rows) {
    console.log(`\n${formatTable(result)}`);
  } else {
    rows.push(result);
    console.log(`${needsHeading ? `\n${HEADING}\n` : ''}${formatRow(result)}`);
  }
  needsHeading = Boolean(result.rows);
  if (result.inMean) meanRows(rows, result.browser).forEach(report);
}

const durations = [];
const failed = [];
for (const name of names) {
  const start = performance.now();
  const job = await import(new URL(`${name}.js`, jobsFolder));
  const wanted = job.needsOneBrowser ? browsers.slice(0, 1) : browsers;
  for (const [index, browser] of (job.needsNoBrowser ? [undefined] : wanted).entries()) {
    const setting = { browser, runs, isSecond: index > 0 };
    await runJob(job, setting, (result) => report({ ...result, browser })).catch((error) => {
      failed.push(`${name} ${browserName(browser)}`.trim());
      console.error(`FAILED: ${failed.at(-1)}:`, error);
    });
    if (isInterrupted) process.exit(1);
  }
  if (chart) writeFileSync(chart, drawChart(rows));
  durations.push(`${name} ${Math.round((performance.now() - start) / 1000)}`);
}
console.log(`\nSeconds: ${durations.join(', ')}; in all ${Math.round(process.uptime())}.`);
if (failed.length > 0) console.log(`These jobs failed: ${failed.join(', ')}.`);
// A job that failed may have left something running.
process.exit(failed.length > 0 ? 1 : 0);
