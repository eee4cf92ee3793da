// Regenerates docs/tray.png. Usage: ./dev screenshot
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Sandbox, repoRoot, until } from '../e2e/support/index.js';
import { startStudio } from './studio.js';

const AREA = [0, 0, 1280, 600];
const ICON = ['1265', '15'];
const SITE = 'news.ycombinator.com';
const STORIES = [
  'A field guide to the mosses of old railways',
  'Show HN: A tide clock that needs no battery',
  'What we learned from firing 1,000 kilns',
  'The quiet comeback of the card index',
  'How lighthouses got their rhythms',
  'Ask HN: Which tool have you kept longest?',
  'Sorting a library by walking distance',
  'A compiler small enough to read at lunch',
];

const frontPage = () => `<table>${STORIES.map((title, index) => `
  <tr class=athing id=${4101 + index}><td class=rank>${index + 1}.
    <td class=titleline><a href="https://example.org/${index + 1}">${title}</a>
      <span class=sitestr>example.org</span>
  <tr><td class=subtext><span class=score>${300 - 31 * index} points</span>
    <a class=hnuser>ada</a> <span class=age title=2026-01-02T03:04:05></span> <a>discuss</a>`,
).join('')}</table>`;

const box = await Sandbox.create();
try {
  box.server.route(`${SITE}/*`, frontPage);
  for (const words of ['profile new Personal', 'profile new Work', 'profile use Personal',
    `grant ${SITE}`]) {
    (await box.monosurf(words.split(' '))).exits(0);
  }
  const { desktop, launch, photograph, window } = await startStudio(box, 'Adwaita');
  launch();
  await until('the tray', () => existsSync(path.join(box.home, 'tray.sock')));
  (await launch().finished()).exits(0);
  const id = await desktop.window('^MonoSurf$');
  await desktop.xdotool('windowsize', id, '950', '520', 'windowmove', id, '24', '54');

  await window.open('Run');
  await window.type('Search sites', SITE);
  await window.choose('Command', 'top');
  await window.type('Search sites', '');
  await window.run();
  await window.find(`${SITE} top: ${STORIES.length} results`);
  await desktop.xdotool('mousemove', ...ICON, 'click', '1');

  const picture = path.join(box.dir, 'screen.png');
  await photograph(picture, AREA);
  const file = path.join(repoRoot, 'docs/tray.png');
  (await box.run('pngquant', ['--force', '--strip', '--nofs', '--output', file, picture])).exits(0);
  console.log(`Wrote ${file}`);
} finally {
  await box.close();
}
