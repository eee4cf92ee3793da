import { warmReaders } from '../list-site.js';

export async function measure(bench) {
  const race = await bench.race(await warmReaders(bench));
  return { title: 'Warm site command', timesFaster: 1.5, ...race };
}
