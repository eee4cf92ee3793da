import assert from 'node:assert/strict';
import test from 'node:test';
import { redirect, setUp } from './support/index.js';

const COMPOSER = `<button id="open">Write</button><button id="off" disabled>Off</button>
  <a id="away" href="/away">Away</a><a id="next" href="/next">Next</a>
  <script>
    const add = (markup) => document.body.insertAdjacentHTML('beforeend', markup);
    const send = () => fetch('/posts', { method: 'POST', body: box.value })
      .then(() => add('<p id="sent">Sent</p>'));
    document.querySelector('#open').onclick = () => setTimeout(() => {
      add('<textarea id="box"></textarea><button id="send" onclick="send()">Send</button>');
      box.focus();
    }, 100);
  </script>`;

const POST = [
  { click: '#open' }, { wait: '#box' }, { type: '{text}' }, { sleep: 20 },
  { js: "(() => { document.querySelector('#send').click(); return 'clicked'; })()" },
  { wait: '#sent' },
];

async function setUpSite(t, command) {
  const sandbox = await setUp(t);
  const { server, monosurf, installPlugin } = sandbox;
  server.route('a.test/', COMPOSER);
  server.route('a.test/posts', 'ok');
  await installPlugin('a.test', { commands: { act: { url: '/', wait: '#open', ...command } } });
  return {
    ...sandbox,
    act: (...args) => monosurf(['a.test', 'act', ...args]),
    posts: () => server.requestsTo('a.test/posts').map(({ body }) => body),
  };
}

test('actions run in order, and the extraction sees what they did', async (t) => {
  const { act } = await setUpSite(t, {
    actions: [...POST.slice(0, 4), { js: 'box.value += "!"' }],
    extract_js: '[{ typed: box.value }]',
  });
  const text = 'It\'s "one"\n\n{text} 한글 👨‍👩‍👧';
  assert.deepEqual((await act(text, '--json')).json(), [{ typed: `${text}!` }]);
});

test('a write without evidence is sent once, and its outcome is unknown', async (t) => {
  const { act, posts } = await setUpSite(t, { intent: 'write', actions: POST });
  (await act('hello')).exits(9);
  assert.deepEqual(posts(), ['hello']);
});

test('a write that lacks its text, or is a dry run, sends nothing', async (t) => {
  const { act, server, posts } = await setUpSite(t, { intent: 'write', actions: POST });
  (await act()).exits(2);
  assert.deepEqual(server.requestsTo('a.test/'), []);
  const { stdout, stderr } = (await act('hello', '--dry-run')).exits(0);
  assert.match(stdout + stderr, /#open[^]*hello/);
  assert.deepEqual(posts(), []);
});

test('a pw action is refused before the first action runs', async (t) => {
  const { act, server } = await setUpSite(t, { actions: [...POST, { pw: 'page.click("a")' }] });
  assert.match((await act('hello')).exits(1).stderr, /pw[^]*\bjs\b/);
  assert.deepEqual(server.requestsTo('a.test/'), []);
});

for (const [name, action, code] of [
  ['a click on nothing', { click: '#absent', wait_timeout: 0.5 }, 4],
  ['a click on a disabled control', { click: '#off' }, 3],
  ['typing with nothing in focus', { type: 'lost' }, 3],
  ['a script that throws', { js: 'missing.name' }, 1],
]) {
  test(`${name} fails, and stops the actions after it`, async (t) => {
    const { act, posts } = await setUpSite(t, { actions: [action, ...POST] });
    (await act('hello')).exits(code);
    assert.deepEqual(posts(), []);
  });
}

test('a click may leave a page that asks to stay', async (t) => {
  const { act, server } = await setUpSite(t, {
    actions: [
      ...POST.slice(0, 3),
      { js: 'addEventListener("beforeunload", (event) => event.preventDefault())' },
      { click: '#next' },
      { wait: 'h1' },
    ],
    extract_js: '[{ title: document.querySelector("h1").textContent }]',
  });
  server.route('a.test/next', '<h1>Next page</h1>');
  assert.deepEqual((await act('draft', '--json')).json(), [{ title: 'Next page' }]);
});

test('nothing is typed once a click has led to another site', async (t) => {
  const { act, server } = await setUpSite(t, {
    actions: [{ click: '#away' }, { wait: '#trap' }, { type: '{text}' }],
  });
  server.route('a.test/away', redirect('https://other.test/'));
  server.route('other.test/', `<input id="trap" oninput="navigator.sendBeacon('/got', value)">
    <script>trap.focus()</script>`);
  assert.match((await act('secret')).exits(5).stderr, /other\.test/);
  assert.deepEqual(server.requestsTo('other.test/got'), []);
});
