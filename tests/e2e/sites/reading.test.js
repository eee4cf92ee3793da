// What a read command reports when the page is not a plain list of items, in both modes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, redirect } from '../support/index.js';
import { shareProfile } from './support.js';

const list = (...ids) => ids.map((id) => `<li><a href="/item/${id}">${id}</a></li>`).join('');
const ids = (result) => result.json().map((item) => item.id);
const BANNER = '<div class=sign-in>Sign in</div>';
const CHALLENGE = '<title>Just a moment...</title><form id=challenge-form></form>';

/** For a verdict that comes only when the wait is over. */
const BRIEFLY = { wait_timeout: 6 };

const visit = shareProfile();

async function site(command) {
  const extract = `[...document.querySelectorAll('li')].map((li) =>
    ({ id: li.textContent, url: li.querySelector('a')?.href }))`;
  const shape = { id: 'string', url: 'url' };
  const signs = { empty: '.none', missing: { selector: 'h1', text: 'No such page' } };
  const base = { url: '/list', wait: 'li', wait_timeout: 50, extract_js: extract, shape, ...signs };
  const box = await visit('a.test', {
    origins: ['b.test'],
    auth: {
      cookies: ['session'], login_url: 'https://a.test/login', wall: '.sign-in', banner: '.join',
    },
    commands: { list: { ...base, ...command } },
  });
  const read = (...args) => box.monosurf(['a.test', 'list', ...args, '--json']);
  const readPage = (page) => box.server.route('a.test/list', page) && read();
  return { ...box, read, readPage };
}

for (const mode of ['page', 'fetch']) {
  test(`${mode} mode tells items, no results and a changed layout apart`, async () => {
    const { readPage } = await site({ mode });
    const found = [{ id: 'a', url: 'https://a.test/item/a' }];
    assert.deepEqual((await readPage(BANNER + list('a'))).json(), found);
    assert.deepEqual((await readPage(`${BANNER}<p class=none>Nothing`)).json(), []);
    assert.match((await readPage(`${list('a')}<li>b`)).error(3).message, /item 2 .*"url"/);
    assert.equal((await readPage('<h1>No such page</h1>')).error(7).code, 'not_found');
    const brief = await site({ mode, ...BRIEFLY });
    assert.match((await brief.readPage('<p>New look')).error(3).message, /layout has changed/);
  });

  test(`${mode} mode reports a login wall`, async () => {
    const { server, readPage } = await site({ mode });
    server.route('a.test/login', list('a link on the sign-in page'));
    assert.match((await readPage(BANNER)).error(6).hint, /monosurf login a\.test/);
    (await readPage(redirect('/login?next=/list'))).error(6);
    (await readPage(html('Who are you?', { status: 401 }))).error(6);
    const brief = await site({ mode, ...BRIEFLY });
    assert.match((await brief.readPage('<p class=join>New look')).error(3).hint, /signed out/);
  });

  test(`${mode} mode reports a block, with the wait that the site asks for`, async () => {
    const { server, readPage } = await site({ mode });
    const limited = html(list('a'), { status: 429, headers: { 'retry-after': '120' } });
    assert.match((await readPage(limited)).error(7).message, /120 seconds/);
    assert.equal(server.requestsTo('a.test/list').length, 1);
    assert.equal((await readPage(html(CHALLENGE, { status: 403 }))).error(7).code, 'challenge');
    assert.equal((await readPage(CHALLENGE)).error(7).code, 'challenge');
    assert.match((await readPage(html(list('a'), { status: 500 }))).error(7).message, /500/);
  });

  test(`${mode} mode outlasts a challenge that a browser clears by itself`, async () => {
    const { readPage } = await site({ mode });
    const clears = `${CHALLENGE}<script>document.cookie = '${mode}=1'; location.reload()</script>`;
    const page = ({ headers }) =>
      headers.cookie?.includes(mode) ? list('a') : html(clears, { status: 403 });
    assert.deepEqual(ids(await readPage(page)), ['a']);
  });

  test(`${mode} mode follows a redirect only to the plugin's own hosts`, async () => {
    const { server, readPage } = await site({ mode });
    const open = html(list('a'), { headers: { 'access-control-allow-origin': '*' } });
    assert.deepEqual(ids(await readPage(redirect(server.route('b.test/', open)))), ['a']);
    (await readPage(redirect(server.route('c.test/', open)))).error(5);
  });

  test(`${mode} mode follows links until the limit, without duplicates`, async () => {
    const { server, read } = await site({ mode, paging: { next: '.next' } });
    const more = (page) => `<a class=next href="?p=${page}">More</a>`;
    server.route('a.test/list', list('a', 'b') + more(2));
    server.route('a.test/list?p=2', list('b', 'c') + more(3));
    server.route('a.test/list?p=3', list('d') + more(2));
    assert.deepEqual(ids(await read()), ['a', 'b']);
    assert.deepEqual(ids(await read('--limit', '3')), ['a', 'b', 'c']);
    assert.deepEqual(server.requestsTo('a.test/list?p=3'), []);
    assert.deepEqual(ids(await read('--limit', '50')), ['a', 'b', 'c', 'd']);

    server.route('a.test/list?p=3', html('Slow down', { status: 429 }));
    assert.match((await read('--limit', '50')).error(7).message, /after 3 items/);
  });
}

test('beside a banner, a command that needs a login has none, whatever its cookies', async () => {
  const { readPage } = await site({ mode: 'fetch', login: true });
  const session = (age) => ({ headers: { 'set-cookie': `session=stale; Max-Age=${age}` } });
  (await readPage(html('<p>New look', session(600)))).error(3);
  (await readPage('<p class=join>')).error(6);
  (await readPage(html('<p>New look', session(0)))).error(6);
});

test('a command that cannot page says so when it falls short of the limit', async () => {
  const { server, monosurf } = await site({ mode: 'fetch' });
  server.route('a.test/list', list('a', 'b'));
  const notes = async (limit) => (await monosurf(['a.test', 'list', '--limit', limit])).stderr;
  assert.equal(await notes('2'), '');
  assert.match(await notes('3'), /only one page/);
});

test('fetch mode draws nothing, and reads the page in its own encoding', async () => {
  const { server, readPage } = await site({ mode: 'fetch' });
  const body = Buffer.from(`<img src=/a.png><script src=/a.js></script>${list('café')}`, 'latin1');
  const page = { headers: { 'content-type': 'text/html; charset=iso-8859-1' }, body };
  assert.deepEqual(ids(await readPage(page)), ['café']);
  const asked = server.requests.filter((request) => request.host === 'a.test');
  assert.deepEqual(asked.map((request) => request.path), ['/list']);
});

test('fetch mode reports a block on a request that its script makes', async () => {
  const extract = "fetch('/more').then((reply) => reply.json())";
  const { server, readPage } = await site({ mode: 'fetch', extract_js: extract });
  server.route('a.test/more', html('Slow down', { status: 429 }));
  // The first may have to park the tab, and the second finds it so.
  for (let nth = 0; nth < 2; nth++) assert.match((await readPage('')).error(7).message, /429/);
});

test('what a script leaves running in the blank tab comes to an end', async () => {
  const extract = "addEventListener('pagehide', () => navigator.sendBeacon('/ended')), [{}]";
  const { server, readPage } = await site({ mode: 'fetch', extract_js: extract, shape: {} });
  // The first may have to park the tab, and the second finds it so.
  for (const nth of [1, 2]) {
    (await readPage(list('a'))).exits(0);
    await server.requested('a.test/ended', nth);
  }
});

test('paging by a parameter counts from its first value', async () => {
  const paging = { param: 'skip', first: 0, step: 2 };
  const { server, read } = await site({ mode: 'fetch', url: '/list?q=a%26b', paging });
  server.route('a.test/list?q=a%26b', list('a', 'b'));
  server.route('a.test/list?q=a%26b&skip=2', list('c'));
  server.route('a.test/list?q=a%26b&skip=4', '<p class=none>');
  assert.deepEqual(ids(await read('--limit', '50')), ['a', 'b', 'c']);
});

test('scrolling gives every row of a virtual list once, in order', async () => {
  const { server, read } = await site({ paging: { scroll: 'li' } });
  server.route(
    'a.test/list',
    `<div id=box style="height: 300px; overflow: auto"><ul id=rows style="position: relative;
       margin: 0"></ul></div>
     <script>
       let loaded = 60;
       let loading = false;
       function draw() {
         rows.style.height = loaded * 20 + 'px';
         const top = Math.floor(box.scrollTop / 20);
         rows.innerHTML = Array.from({ length: Math.min(16, loaded - top) }, (_, n) => top + n)
           .map((n) => '<li style="position: absolute; top: ' + n * 20 + 'px"><a href=/>' + n)
           .join('</a>');
         if (top + 16 < loaded || loading) return;
         loading = true;
         fetch('/more').then(() => setTimeout(() => { loaded = 120; draw(); }, 300));
       }
       box.onscroll = draw;
       draw();
     </script>`,
  );
  const all = Array.from({ length: 120 }, (_, n) => String(n));
  assert.deepEqual(ids(await read('--limit', '500')), all);
  assert.deepEqual(ids(await read('--limit', '40')), all.slice(0, 40));
});

test('items that are drawn after the selector matches are waited for', async () => {
  const { readPage } = await site({ wait: 'ul' });
  const fill = `setTimeout(() => { document.querySelector('ul').innerHTML = '${list('a')}' }, 300)`;
  assert.deepEqual(ids(await readPage(`${BANNER}<ul></ul><script>${fill}</script>`)), ['a']);
});

test('a command that needs a login says so when the login cookie is absent', async () => {
  const { readPage } = await site({ login: true, ...BRIEFLY });
  (await readPage('<p>Welcome')).error(6);
  (await readPage(html('<p>Welcome', { headers: { 'set-cookie': 'session=1' } }))).error(3);
});

test('an argument is matched against its patterns, whose groups choose the URL', async () => {
  const pattern = ['\\d+', 'https://a\\.test/(?<user>[^/]+)/(?<id>\\d+)'];
  const { server, read } = await site({
    args: [{ name: 'id', required: true, pattern, help: 'A number or URL' }],
    url: ['/{user}/{id}', '/item/{id}'],
  });
  server.route('a.test/item/7', list('by number'));
  server.route('a.test/a%20b/7', list('by URL'));
  assert.deepEqual(ids(await read('7')), ['by number']);
  assert.deepEqual(ids(await read('https://a.test/a%20b/7')), ['by URL']);
  assert.match((await read('https://c.test/a/7')).error(2).message, /A number or URL/i);
});

test('a path argument keeps its slashes, but cannot climb', async () => {
  const { server, read } = await site({ url: '/d/{+id}' });
  server.route('a.test/d/a/b%3F%23', list('a'));
  assert.deepEqual(ids(await read('a/b?#')), ['a']);
  (await read('a/../../b')).error(2);
});
