import { DOMAIN, EXTRACT, allWarmReaders } from '../list-site.js';

export async function measure(bench) {
  const readers = await allWarmReaders(bench, { fetches: true });
  const shape = { title: 'string', url: 'url' };
  await bench.sandbox.installPlugin(DOMAIN, {
    commands: { top: { url: '/', mode: 'fetch', extract_js: EXTRACT, shape } },
  });
  return { title: 'Warm fetch-mode command', timesFaster: 3, ...(await bench.race(readers)) };
}
