import { BareBrowser } from '../bare.js';
import { EXTRACT, serveList } from '../list-site.js';

export async function measure(bench) {
  const { url, items } = serveList(bench.sandbox.server);
  // Most people set no TMPDIR, and then MonoSurf chooses where a throwaway browser lives.
  const env = { TMPDIR: undefined };
  const race = await bench.race({
    monosurf: async () =>
      (await bench.monosurf(['browse', url, '--eval', EXTRACT], { env })).json(),
    peer: async () =>
      (await bench.peerBatch(['open', url], ['eval', EXTRACT], ['close']))[1].result,
    playwright: async () => {
      await bench.playwright(['open', url]);
      const answer = (await bench.playwright(['eval', `() => ${EXTRACT}`])).json();
      await bench.playwright(['close']);
      return answer;
    },
    bare: async () => {
      const browser = new BareBrowser(bench.sandbox);
      const tab = await (await browser.newTab()).open(url);
      return tab.evaluate(EXTRACT).finally(browser.close);
    },
    expected: items,
    settle: bench.allClosed,
  });
  return { title: 'Cold: launch, load, extract, close', timesFaster: 2, inMean: true, ...race };
}
