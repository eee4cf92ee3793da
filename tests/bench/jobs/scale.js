// Large inputs, each also at a tenth of its size. The peer's column holds that tenth.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { median } from '../report.js';

export const needsOneBrowser = true;

// Ten times the job may cost this many times as much.
const MOST_GROWTH = 12;
// Ten times the clients may make the same commands cost this many times as much.
const MOST_CROWDING = 1.25;
const COMMANDS = 64;
const PAGE = 'https://big.test/';

/** This runs in the page too. */
const makeRows = (length) => Array.from({ length }, (_, n) => (
  { id: String(n), title: `Row number ${n}`, url: `https://big.test/${n}`, score: n % 97 }));

function makeCases({ sandbox }) {
  const [output, usage] = ['output', 'usage'].map((name) => path.join(sandbox.dir, name));
  /** Runs a command into a file, and returns the file's size. */
  const run = async (args, input) => {
    const script = `command time -o "${usage}" -f %M monosurf "$@" > "${output}"`;
    (await sandbox.run('bash', ['-c', script, 'bash', ...args], { input })).exits(0);
    return statSync(output).size;
  };
  const memory = () => Number(readFileSync(usage, 'utf8')) / 1024;
  const evaluate = (script, ...more) => run(['browse', PAGE, '--eval', '-', ...more], script);
  const rowBytes = JSON.stringify(makeRows(100_000)).length;
  const rows = (format) => [`100,000 rows as ${format}`, 100_000, async (count) =>
    (await run(['big.test', 'rows', count, '--format', format])) > count * 20, memory, rowBytes];

  return [
    ['A result of 50 MB', 50e6, async (size) => (await evaluate(`'x'.repeat(${size})`)) > size,
      memory, 50e6],
    ['A script of 2 MB', 200_000, async (lines) =>
      (await evaluate(`var n = 0;${'n += 1.00;'.repeat(lines)}`)) === `${lines}\n`.length, memory],
    ...['text', 'json', 'jsonl', 'csv', 'md'].map(rows),
    ['A page of 50,000 paragraphs', 50_000, async (count) =>
      (await run(['browse', `${PAGE}long?${count}`, '--markdown'])) > count * 20, memory],
  ];
}

/** The same commands from many clients and from a tenth as many. */
async function raceClients({ monosurf }, race) {
  const share = (clients) => async () => {
    const waiting = [...Array(COMMANDS).keys()];
    const answers = [];
    await Promise.all(Array.from({ length: clients }, async () => {
      for (let n; (n = waiting.pop()) !== undefined;) {
        answers[n] = (await monosurf(['browse', PAGE, '--eval', `${n}`])).json();
      }
    }));
    return answers.every((answer, n) => answer === n);
  };
  const times = await race(share(32), share(3));
  const atMost = Math.round(MOST_CROWDING * median(times.peer.samples));
  return { title: `${COMMANDS} commands: 32 clients, and 3`, atMost, ...times };
}

export async function* measure(bench) {
  const { server, installPlugin } = bench.sandbox;
  server.route('big.test/', '<p>Ready');
  server.route('big.test/long', ({ url }) =>
    '<p>A paragraph with <a href=/x>a link</a> in it.'.repeat(Number(url.split('?')[1])));
  const script = `(${makeRows})(args.query)`;
  await installPlugin('big.test', { commands: { rows: { url: '/', extract_js: script } } });
  await bench.useProfile('big.test');
  (await bench.monosurf(['browse', PAGE])).exits(0);

  const race = (monosurf, peer) =>
    bench.race({ monosurf, peer, expected: () => true, long: true, warmUps: 0 });
  const peaks = [];
  for (const [title, size, job, memory, bytes] of makeCases(bench)) {
    let peak;
    const whole = () => job(size).finally(() => (peak = memory()));
    const times = await race(whole, () => job(Math.round(size / 10)));
    times.monosurf.memory = peak;
    if (bytes) peaks.push(peak * 2 ** 20 / bytes);
    yield { title, atMost: Math.round(MOST_GROWTH * median(times.peer.samples)), ...times };
  }
  const worst = { samples: [Math.max(...peaks)] };
  yield { title: 'Worst peak over a result in JSON', unit: 'times', atMost: 4, monosurf: worst };
  yield await raceClients(bench, race);
  const { keeper_pid: keeper } = (await bench.monosurf(['profile', 'info', '--json'])).json();
  const status = readFileSync(`/proc/${keeper}/status`, 'utf8');
  const samples = [Number(status.match(/VmRSS:\s*(\d+)/)[1]) / 1024];
  yield { title: 'The keeper after these', unit: 'MB', atMost: 10, monosurf: { samples } };
}
