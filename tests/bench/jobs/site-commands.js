// Each bundled command that has a saved page, on the first such page, through each interface.
// Loading a real page takes nearly all of the time, so each interface has just one run.
import { PAGES } from '../../e2e/sites/saved-pages.js';
import { served } from '../../e2e/sites/support.js';
import { capture, needsCaptures } from '../../e2e/support/index.js';
import { hasItems, openInterfaces, timeCalls } from '../interfaces.js';
import { openRunPage } from '../tray-interface.js';

export const needsOneBrowser = true;

export async function measure(bench) {
  if (needsCaptures.skip) return [];
  const { sandbox, monosurf } = bench;
  await bench.useProfile('lobste.rs');
  const interfaces = { ...await openInterfaces(bench), tray: await openRunPage(sandbox) };

  const rows = [];
  for (const [site, pages] of Object.entries(PAGES)) {
    (await monosurf(['grant', site])).exits(0);
    for (const { name: command, args } of (await monosurf([site, '--json'])).json()) {
      const saved = pages.find(([, line]) => line.split(' ')[0] === command && !/ --/.test(line));
      if (!saved) continue;
      const [file, line, place, count] = saved;
      sandbox.server.reset();
      sandbox.server.route(place, served(file, capture(`${site}/${file}`)));
      const given = line.split(' ').slice(1).map((word, index) => [args[index].name, word]);
      // A saved list never grows, and without a limit the command would wait to see that.
      const call = { site, command, values: Object.fromEntries(given), limit: count };
      const [title, check] = [`${site} ${command}`, hasItems(count)];
      rows.push(...await timeCalls(bench, interfaces, () => [{ title, check, ...call }], 1));
    }
  }
  return { title: 'Bundled commands on saved pages', rows };
}
