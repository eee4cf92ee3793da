export const needsNoBrowser = true;

export async function measure(bench) {
  const printsVersion = async (tool) => /\d+\.\d+\.\d+/.test((await tool(['--version'])).text());
  const race = await bench.race({
    monosurf: () => printsVersion(bench.monosurf),
    peer: () => printsVersion(bench.peer),
    expected: () => true,
    brief: true,
  });
  return { title: 'Start: --version', timesFaster: 1, ...race };
}
