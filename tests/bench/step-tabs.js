/** Opens `url` in both tools' tabs, which stay open until the job ends. */
export async function openInBoth(bench, url) {
  bench.sandbox.defer(() => bench.monosurf(['close']));
  (await bench.monosurf(['open', url])).exits(0);
  (await bench.peer(['open', url])).exits(0);
}
