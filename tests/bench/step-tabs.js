/** Opens `url` in both tools' tabs, which stay open until the job ends. */
export async function openInBoth(bench, url) {
  bench.sandbox.defer(() => bench.monosurf(['close']));
  (await bench.monosurf(['open', url])).exits(0);
  (await bench.peer(['open', url])).exits(0);
}

/** Opens `url` in Playwright's CLI and the bare client too, and returns the bare client's tab. */
export async function openInAll(bench, url) {
  await openInBoth(bench, url);
  await bench.openInPlaywright(url);
  return (await bench.bareBrowser().newTab()).open(url);
}
