// The bytes of a full snapshot, summed over the saved pages.
import { capture, capturedPages, needsCaptures } from '../../e2e/support/index.js';
import { openInBoth } from '../step-tabs.js';

export const needsOneBrowser = true;

export async function measure(bench) {
  if (needsCaptures.skip) return [];
  const kilobytes = (result) => Buffer.byteLength(result.text()) / 1000;
  let [ours, theirs] = [0, 0];
  for (const name of capturedPages()) {
    await openInBoth(bench, bench.sandbox.server.route(name, capture(name)));
    const [our, their] = await Promise.all([
      bench.monosurf(['snapshot', '--full', '--timeout', '50']),
      bench.peer(['snapshot']),
    ]);
    ours += kilobytes(our);
    theirs += kilobytes(their);
  }
  return {
    title: 'Snapshots of all saved pages',
    unit: 'KB',
    timesFaster: 2.5,
    monosurf: { samples: [ours] },
    peer: { samples: [theirs] },
  };
}
