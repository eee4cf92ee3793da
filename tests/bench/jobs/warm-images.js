import { allWarmReaders } from '../list-site.js';

export async function measure(bench) {
  const race = await bench.race(await allWarmReaders(bench, { slowImages: true }));
  return { title: 'Warm site command, 30 slow images', timesFaster: 4, inMean: true, ...race };
}
