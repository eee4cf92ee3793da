// A full snapshot of a long saved article.
import { capture, needsCaptures } from '../../e2e/support/index.js';
import { openInBoth } from '../step-tabs.js';

export async function measure(bench) {
  if (needsCaptures.skip) return [];
  const article = capture('en.wikipedia.org/article-1.html');
  await openInBoth(bench, bench.sandbox.server.route('en.wikipedia.org/wiki/Article', article));
  const reachesTheEnd = (result) => result.text().includes('Cookie statement');
  const race = await bench.race({
    monosurf: async () => reachesTheEnd(await bench.monosurf(['snapshot', '--full'])),
    peer: async () => reachesTheEnd(await bench.peer(['snapshot'])),
    expected: () => true,
  });
  return { title: 'Step: snapshot of Wikipedia', timesFaster: 5, ...race };
}
