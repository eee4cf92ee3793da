// Each run starts and ends its own browsers.
import { setTimeout as pause } from 'node:timers/promises';
import { parseLines } from '../feed-site.js';

const PAGES = 200;
const SERVER_MS = 100;
const JOBS = 8;
const PEER_SESSIONS = [4, 8, 16];
const READ = "document.querySelector('h1').textContent";

const paths = Array.from({ length: PAGES }, (_, index) => `/page/${index}`);
const urls = paths.map((path) => `https://pages.test${path}`);

async function readWithMonosurf(bench) {
  const input = urls.map((url) => JSON.stringify(['browse', url, '--eval', READ])).join('\n');
  const batch = await bench.monosurf(['batch', '--jobs', JOBS, '--per-site', JOBS], { input });
  return parseLines(batch.text()).sort((a, b) => a.line - b.line).map(({ result }) => result);
}

/** The peer's batch is sequential. To go faster, a script starts several, each with a browser. */
async function readWithPeer(bench, sessions) {
  const size = Math.ceil(PAGES / sessions);
  const shares = await Promise.all(Array.from({ length: sessions }, async (_, index) => {
    const share = urls.slice(index * size, (index + 1) * size);
    const steps = [...share.flatMap((url) => [['open', url], ['eval', READ]]), ['close']];
    const batch = await bench.peer(['--session', `share${index}`, 'batch', '--bail', '--json'],
      { input: JSON.stringify(steps) });
    return batch.json().filter((_, step) => step % 2).map(({ result }) => result.result);
  }));
  return shares.flat();
}

async function fastestSessionCount(bench) {
  const trials = [];
  for (const sessions of PEER_SESSIONS) {
    const start = performance.now();
    await readWithPeer(bench, sessions);
    trials.push({ sessions, elapsed: performance.now() - start });
    await bench.allClosed();
  }
  return trials.sort((a, b) => a.elapsed - b.elapsed)[0].sessions;
}

export async function measure(bench) {
  let visit = 0;
  bench.sandbox.server.route('pages.test/favicon.ico', { status: 204 });
  bench.sandbox.server.route('pages.test/*', ({ path }) => pause(SERVER_MS,
    `<!doctype html><h1 id="h"></h1><script>h.append('${path} ${visit}')</script>`));

  const rows = [];
  for (const sessions of [1, await fastestSessionCount(bench)]) {
    const race = await bench.race({
      monosurf: () => readWithMonosurf(bench),
      peer: () => readWithPeer(bench, sessions),
      expected: () => paths.map((path) => `${path} ${visit}`),
      settle: () => bench.allClosed().then(() => visit++),
      long: true,
    });
    rows.push({ title: `${PAGES} pages; peer's browsers: ${sessions}`, timesFaster: 3, ...race });
  }
  return rows;
}
