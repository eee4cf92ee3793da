import { warmReaders } from '../list-site.js';

export async function measure(bench) {
  const race = await bench.race(await warmReaders(bench, { slowImages: true }));
  return { title: 'Warm site command, 30 slow images', timesFaster: 4, ...race };
}
