import { FIELDS, parseLines, serveFeed } from '../feed-site.js';

const TOTAL = 400;
const STEP = 40;
// Half of the wait that the peer's own guide gives for content that loads on scrolling.
const WAIT_MS = 500;
const EXTRACT = `[...document.querySelectorAll('.row')].map((row) => (
  { id: row.dataset.id, title: row.querySelector('a').textContent }))`;

/** Both tools know how many rows there are, so neither waits to see that the feed has ended. */
export async function measure(bench) {
  const { url, items } = serveFeed(bench.sandbox.server, { total: TOTAL, step: STEP });
  await bench.useProfile('feed.test');
  const collect = ['browse', url, '--collect', '.row', ...FIELDS, '--limit', `${TOTAL}`];
  const loop = Array(TOTAL / STEP - 1).fill([['scroll', 'down', '9999'], ['wait', `${WAIT_MS}`]]);
  const steps = [['open', url], ['wait', '.row'], ...loop.flat(), ['eval', EXTRACT]];
  const race = await bench.race({
    monosurf: async () => parseLines((await bench.monosurf(collect)).text()),
    peer: async () => (await bench.peerBatch(...steps)).at(-1).result,
    expected: items,
    long: true,
  });
  return { title: `Harvest ${TOTAL} rows in ${TOTAL / STEP} loads`, timesFaster: 5, ...race };
}
