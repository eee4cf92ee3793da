import { EXTRACT, serveList } from '../list-site.js';

export async function measure(bench) {
  const { url, items } = serveList(bench.sandbox.server);
  const race = await bench.race({
    monosurf: async () => (await bench.monosurf(['browse', url, '--eval', EXTRACT])).json(),
    peer: async () =>
      (await bench.peerBatch(['open', url], ['eval', EXTRACT], ['close']))[1].result,
    expected: items,
    settle: bench.allClosed,
  });
  return { title: 'Cold: launch, load, extract, close', timesFaster: 2, ...race };
}
