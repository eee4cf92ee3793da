// A full snapshot of a long saved article.
import path from 'node:path';
import { buildSync } from 'esbuild';
import { capture, needsCaptures, repoRoot } from '../../e2e/support/index.js';
import { openInAll } from '../step-tabs.js';

/** To give the same output, the bare client runs our own walk. */
const walk = () => buildSync({
  entryPoints: [path.join(repoRoot, 'engine/page/js/snapshot.js')],
  bundle: true,
  globalName: 'walk',
  write: false,
}).outputFiles[0].text;

export async function measure(bench) {
  if (needsCaptures.skip) return [];
  const article = capture('en.wikipedia.org/article-1.html');
  const url = bench.sandbox.server.route('en.wikipedia.org/wiki/Article', article);
  const tab = await openInAll(bench, url);
  await tab.evaluate(walk());
  const reachesTheEnd = (text) => text.includes('Cookie statement');
  const race = await bench.race({
    monosurf: async () => reachesTheEnd((await bench.monosurf(['snapshot', '--full'])).text()),
    peer: async () => reachesTheEnd((await bench.peer(['snapshot'])).text()),
    playwright: async () => reachesTheEnd((await bench.playwright(['snapshot'])).text()),
    bare: async () => reachesTheEnd(JSON.stringify(await tab.evaluate('walk.default({}, 1)'))),
    expected: () => true,
  });
  return { title: 'Step: snapshot of Wikipedia', timesFaster: 5, inMean: true, ...race };
}
