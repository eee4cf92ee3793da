// Large inputs, each also at a tenth of its size. The peer's column holds that tenth.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { median } from '../report.js';

export const needsOneBrowser = true;

// Ten times the job may cost this many times as much.
const MOST_GROWTH = 12;
const PAGE = 'https://big.test/';

function makeCases({ sandbox, monosurf }) {
  const [output, usage] = ['output', 'usage'].map((name) => path.join(sandbox.dir, name));
  /** Runs a command into a file, and returns the file's size. */
  const run = async (args, input) => {
    const script = `command time -o "${usage}" -f %M monosurf "$@" > "${output}"`;
    (await sandbox.run('bash', ['-c', script, 'bash', ...args], { input })).exits(0);
    return statSync(output).size;
  };
  const memory = () => Number(readFileSync(usage, 'utf8')) / 1024;
  const evaluate = (script, ...more) => run(['browse', PAGE, '--eval', '-', ...more], script);
  const rows = (format) => [`100,000 rows as ${format}`, 100_000, async (count) =>
    (await run(['big.test', 'rows', count, '--format', format])) > count * 20, memory];

  return [
    ['A result of 50 MB', 50e6, async (size) => (await evaluate(`'x'.repeat(${size})`)) > size,
      memory],
    ['A script of 2 MB', 200_000, async (lines) =>
      (await evaluate(`var n = 0;${'n += 1.00;'.repeat(lines)}`)) === `${lines}\n`.length, memory],
    ...['text', 'json', 'jsonl', 'csv', 'md'].map(rows),
    ['A page of 50,000 paragraphs', 50_000, async (count) =>
      (await run(['browse', `${PAGE}long?${count}`, '--markdown'])) > count * 20, memory],
    ['32 clients at once', 32, async (count) => {
      const asked = Array.from({ length: count }, async (_, n) =>
        (await monosurf(['browse', PAGE, '--eval', `${n}`])).text() === `${n}`);
      return (await Promise.all(asked)).every(Boolean);
    }],
  ];
}

export async function* measure(bench) {
  const { server, installPlugin } = bench.sandbox;
  server.route('big.test/', '<p>Ready');
  server.route('big.test/long', ({ url }) =>
    '<p>A paragraph with <a href=/x>a link</a> in it.'.repeat(Number(url.split('?')[1])));
  const row = `({ id: String(n), title: 'Row number ' + n, url: '${PAGE}' + n, score: n % 97 })`;
  const script = `Array.from({ length: args.query }, (_, n) => ${row})`;
  await installPlugin('big.test', { commands: { rows: { url: '/', extract_js: script } } });
  await bench.useProfile('big.test');
  (await bench.monosurf(['browse', PAGE])).exits(0);

  for (const [title, size, job, memory] of makeCases(bench)) {
    let peak;
    const race = await bench.race({
      monosurf: () => job(size).finally(() => (peak = memory?.())),
      peer: () => job(Math.round(size / 10)),
      expected: () => true,
      long: true,
      warmUps: 0,
    });
    race.monosurf.memory = peak;
    yield { title, atMost: Math.round(MOST_GROWTH * median(race.peer.samples)), ...race };
  }
  const { keeper_pid: keeper } = (await bench.monosurf(['profile', 'info', '--json'])).json();
  const status = readFileSync(`/proc/${keeper}/status`, 'utf8');
  const samples = [Number(status.match(/VmRSS:\s*(\d+)/)[1]) / 1024];
  yield { title: 'The keeper after these', unit: 'MB', atMost: 10, monosurf: { samples } };
}
