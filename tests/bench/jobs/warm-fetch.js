import { DOMAIN, EXTRACT, warmReaders } from '../list-site.js';

export async function measure(bench) {
  const readers = await warmReaders(bench);
  const shape = { title: 'string', url: 'url' };
  await bench.sandbox.installPlugin(DOMAIN, {
    commands: { top: { url: '/', mode: 'fetch', extract_js: EXTRACT, shape } },
  });
  return { title: 'Warm fetch-mode command', timesFaster: 3, ...(await bench.race(readers)) };
}
