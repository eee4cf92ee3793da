import { allWarmReaders } from '../list-site.js';

export async function measure(bench) {
  const race = await bench.race({ ...(await allWarmReaders(bench)), brief: true });
  return { title: 'Warm site command', timesFaster: 1.5, inMean: true, ...race };
}
