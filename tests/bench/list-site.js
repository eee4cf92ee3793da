import { setTimeout as pause } from 'node:timers/promises';

const ITEMS = 30;
const IMAGE_DELAY_MS = 50;

export const DOMAIN = 'list.test';
export const EXTRACT = `[...document.querySelectorAll('.item')].map((item) => ({
  title: item.querySelector('a').textContent,
  url: item.querySelector('a').href,
}))`;

/** Serves a list whose items change with each visit, so that a stale answer is a wrong one. */
export function serveList(server, { slowImages = false } = {}) {
  let visit = 0;
  const items = () => Array.from({ length: ITEMS }, (_, index) => ({
    title: `Story ${index} of visit ${visit}`,
    url: `https://${DOMAIN}/story/${visit}-${index}`,
  }));
  const markup = ({ title, url }) =>
    `<li class="item"><a href="${url}">${title}</a>${slowImages ? `<img src="${url}.svg">` : ''}`;

  server.route(`${DOMAIN}/favicon.ico`, { status: 204 });
  server.route(`${DOMAIN}/*`, () => pause(IMAGE_DELAY_MS, {
    headers: { 'content-type': 'image/svg+xml' },
    body: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  }));
  const url = server.route(`${DOMAIN}/`, () => {
    visit++;
    return `<!doctype html><title>Stories</title><ol>${items().map(markup).join('')}</ol>`;
  });
  return { url, items };
}

/** Readies both tools to read the list in a browser that stays open, for `bench.race`. */
export async function warmReaders(bench, options) {
  const { url, items } = serveList(bench.sandbox.server, options);
  await bench.sandbox.installPlugin(DOMAIN, {
    commands: { top: { url: '/', wait: '.item', extract_js: EXTRACT } },
  });
  await bench.useProfile(DOMAIN);
  return {
    monosurf: async () => (await bench.monosurf([DOMAIN, 'top', '--json'])).json(),
    peer: async () => (await bench.peerBatch(['open', url], ['eval', EXTRACT]))[1].result,
    expected: items,
  };
}

/** As `warmReaders`, with Playwright's CLI and the bare client too. */
export async function allWarmReaders(bench, options) {
  const readers = await warmReaders(bench, options);
  const url = `https://${DOMAIN}/`;
  const tab = await (await bench.bareBrowser().newTab()).open(url);
  await bench.openInPlaywright(url);
  const code = `async (page) => {
    await page.goto('${url}', { waitUntil: 'domcontentloaded' });
    return page.evaluate(() => ${EXTRACT});
  }`;
  const fetched = `fetch('/').then((reply) => reply.text()).then((text) => {
    const document = new DOMParser().parseFromString(text, 'text/html');
    return ${EXTRACT};
  })`;
  return {
    ...readers,
    playwright: async () => (await bench.playwright(['run-code', code])).json(),
    bare: async () =>
      options?.fetches ? tab.evaluate(fetched) : (await tab.open(url)).evaluate(EXTRACT),
  };
}
