// Each run starts and ends its own browsers.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { BareBrowser } from '../bare.js';
import { parseLines } from '../feed-site.js';

const PAGES = 200;
const SERVER_MS = 100;
const JOBS = 8;
const FEWEST_SESSIONS = 4;
const READ = "document.querySelector('h1').textContent";

const paths = Array.from({ length: PAGES }, (_, index) => `/page/${index}`);
const urls = paths.map((path) => `https://pages.test${path}`);

async function readWithMonosurf(bench) {
  const input = urls.map((url) => JSON.stringify(['browse', url, '--eval', READ])).join('\n');
  const options = { input, env: { TMPDIR: undefined } };
  const batch = await bench.monosurf(['batch', '--jobs', JOBS, '--per-site', JOBS], options);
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

async function readBare(bench) {
  const browser = new BareBrowser(bench.sandbox);
  const waiting = [...urls.entries()];
  const answers = [];
  await Promise.all(Array.from({ length: JOBS }, async () => {
    const tab = await browser.newTab();
    while (waiting.length > 0) {
      const [index, url] = waiting.shift();
      answers[index] = await (await tab.open(url)).evaluate(READ);
    }
  }));
  await browser.close();
  return answers;
}

export async function* measure(bench) {
  let visit = 0;
  bench.sandbox.server.route('pages.test/favicon.ico', { status: 204 });
  bench.sandbox.server.route('pages.test/*', ({ path }) => pause(SERVER_MS,
    `<!doctype html><h1 id="h"></h1><script>h.append('${path} ${visit}')</script>`));
  const expected = () => paths.map((path) => `${path} ${visit}`);
  const settle = () => bench.allClosed().then(() => visit++);

  const tryPeer = async (sessions) => {
    const start = performance.now();
    assert.deepEqual(await readWithPeer(bench, sessions), expected());
    const ms = performance.now() - start;
    await settle();
    return { sessions, ms };
  };
  // The sessions double for as long as that makes the peer faster.
  let best = await tryPeer(FEWEST_SESSIONS);
  for (let next; (next = await tryPeer(best.sessions * 2)).ms < best.ms;) best = next;
  const { sessions } = best;
  const race = await bench.race({
    monosurf: () => readWithMonosurf(bench),
    peer: () => readWithPeer(bench, sessions),
    bare: () => readBare(bench),
    expected,
    settle,
    long: true,
    warmUps: 0,
  });
  const shared = { ...race, timesFaster: 3 };
  yield { title: `${PAGES} pages, against parallel batches`, note: `${sessions}`, ...shared };
  if (bench.isSecond) return;
  const peer = { samples: [(await tryPeer(1)).ms] };
  yield { title: `${PAGES} pages, against its batch`, ...shared, peer };
}
