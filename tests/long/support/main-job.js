import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Server, html, repoRoot, shellQuote } from '../../e2e/support/index.js';

const read = (file) => readFileSync(path.join(repoRoot, file), 'utf8');

/** The first block of shell commands after `words` in a document, so that the docs are tested. */
export function stepsAfter(document, words) {
  const [, rest] = read(document).split(words);
  return rest.match(/```sh\n([^`]*)```/)[1];
}

/** Serves a news site and an account page. Returns a function that runs the user's monosurf. */
export async function serveSites(t, system) {
  const server = await Server.start();
  t.after(() => server.close());
  const news = 'news.ycombinator.com';
  server.route(`${news}/*`, read(`tests/fixtures/sites/${news}/list.html`));
  server.route('shop.test/me', ({ headers }) => `<h1>${headers.cookie ?? 'nobody'}</h1>`);
  const rotated = { 'set-cookie': 'sid=rotated; Secure; Path=/' };
  server.route('shop.test/rotate', html('<h1>ok</h1>', { headers: rotated }));

  const flags = shellQuote([shellQuote(server.browserFlags())]);
  return (words) => system.asUser(`MONOSURF_BROWSER_ARGS=${flags} monosurf ${words}`);
}

export const whoAmI = (monosurf) => monosurf('browse https://shop.test/me --profile me --extract h1');

/** A bundled site as a command, then a page with the user's login. Leaves the profile running. */
export async function runMainJob(system, monosurf) {
  const stories = JSON.parse(await monosurf('news.ycombinator.com top --limit 2 --json'));
  assert.equal(stories.length, 2);
  assert.ok(stories.every(({ title }) => title));

  await system.asUser(String.raw`printf 'shop.test\tFALSE\t/\tTRUE\t0\tsid\talice\n' >cookies.txt`);
  await monosurf('profile new me');
  await monosurf('cookies import shop.test cookies.txt');
  await monosurf('grant shop.test');
  assert.equal(await whoAmI(monosurf), 'sid=alice');

  // This fails unless the native host starts, and the extension is whole.
  await monosurf('bridge install --user-data-dir browser');
}
