// Each saved page, served alone under its real host name, must give every item.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { capture, needsCaptures } from '../support/index.js';
import { PAGES } from './saved-pages.js';
import { letters } from './source.js';
import { assertItems, served, shareProfile } from './support.js';

const visit = shareProfile();

for (const [domain, pages] of Object.entries(PAGES)) {
  for (const [file, command, place, count, secondMethod] of pages) {
    test(`${domain} ${command} reads ${file}`, needsCaptures, async () => {
      const { server, monosurf } = await visit(domain);
      const page = capture(`${domain}/${file}`);
      server.route(place, served(file, page));

      const items = (await monosurf([domain, ...command.split(' '), '--json'])).json();

      assert.equal(items.length, count);
      const comparable = items.map((item) => ({ ...item, letters: letters(item.text) }));
      assertItems(comparable, secondMethod(page.toString()));
    });
  }
}
