// Typing and clicking in a plugin's actions.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { json } from '../support/index.js';
import { bundled, shareProfile } from './support.js';

const TEXT = 'one  two\n\n한국어 日本語　🇰🇷 👨‍👩‍👧 e\u0301\n https://a.test/x';
const SEND = `<button onclick="send()">Send</button><script>
  window.send = () => fetch('/sent', { method: 'POST', body: window.typed })
    .then(() => document.body.insertAdjacentHTML('beforeend', '<p role=alert>Sent</p>'));
  addEventListener('keydown', (event) => event.key === 'Enter' && send());
</script>`;
const editorPage = `<div id=place></div><script src="/editor.js"></script>
  <script>mountEditor(place, (text) => { window.typed = text; })</script>`;

const visit = shareProfile({ write: true });

/** A site with one page, and a command that runs `actions` on it and waits for an alert. */
async function site(page, actions, more = {}) {
  const evidence = { done: '[role=alert]' };
  const post = { url: '/', intent: 'write', wait_timeout: 50, actions, evidence, ...more };
  const { server, monosurf, run } = await visit('a.test', { commands: { post } });
  server.route('a.test/', `<!doctype html>${page}${SEND}`);
  server.route('a.test/sent', json({}));
  return {
    server,
    run,
    post: (...args) => monosurf(['a.test', 'post', ...args, '--json']),
    sent: () => server.requestsTo('a.test/sent').map((request) => request.body),
  };
}

const typeInto = (into, ...between) => [
  { type: '{text}', into },
  ...between,
  { click: 'button', sends: true },
];

for (const [editor, method] of [
  ['draft', 'insert'],
  ['draft', 'paste'],
  ['lexical', 'insert'],
  ['lexical', 'paste'],
  ['prosemirror', 'insert'],
]) {
  test(`${editor} holds exactly the text that was entered by ${method}`, async () => {
    const actions = typeInto('[contenteditable]');
    const { server, post, sent } = await site(editorPage, actions, { input_method: method });
    server.route('a.test/editor.js', bundled(`editors/${editor}.js`));
    (await post(TEXT)).exits(0);
    assert.deepEqual(sent(), [TEXT]);
  });
}

test('a line break appears once and never submits, and an old draft is replaced', async () => {
  const page = '<textarea oninput="window.typed = this.value">An old draft</textarea>';
  const { post, sent } = await site(page, typeInto('textarea'));
  (await post(TEXT.replaceAll('\n', '\r\n'))).exits(0);
  assert.deepEqual(sent(), [TEXT]);
});

test('type adds to the element that has the focus', async () => {
  const page = '<input oninput="window.typed = this.value">';
  const actions = [{ click: 'input' }, { type: '{text}' }, { type: '!' }, typeInto()[1]];
  const { post, sent } = await site(page, actions);
  (await post('Hi')).exits(0);
  assert.deepEqual(sent(), ['Hi!']);
});

const later = `<textarea
  oninput="setTimeout(() => { this.value = ''; this.className = 'emptied'; }, 150)"></textarea>`;
for (const [fault, page, actions, message] of [
  ['cuts the text short', '<textarea maxlength=3></textarea>', typeInto('textarea'), /holds/],
  ['has one line', '<input>', typeInto('input'), /line/],
  ['is read-only', '<textarea readonly></textarea>', typeInto('textarea'), /read-only/],
  ['lacks the focus', '<textarea></textarea>', typeInto(undefined), /focus/],
  ['drops the text later', later, typeInto('textarea', { wait: '.emptied' }), /holds/],
]) {
  test(`nothing is sent when the box ${fault}`, async () => {
    const { post, sent } = await site(page, actions);
    assert.match((await post(TEXT)).error(3).message, message);
    assert.deepEqual(sent(), []);
  });
}

test('text that is not UTF-8 is refused before the site is opened', async () => {
  const { server, run } = await site('<textarea></textarea>', typeInto('textarea'));
  (await run('sh', ['-c', 'monosurf a.test post "$(printf \'a\\377\')"'])).exits(2);
  assert.deepEqual(server.requestsTo('a.test/'), []);
});

test('a real mouse reaches a control that acts on pointerdown, far down the page', async () => {
  const page = '<p style="height: 3000px"></p><b onpointerdown="event.isTrusted && send()">Go</b>';
  const { post, sent } = await site(page, [{ click: 'b', mouse: true, sends: true }]);
  (await post()).exits(0);
  assert.equal(sent().length, 1);
});

const COVER = '<div id=banner style="position: fixed; inset: 0">Accept cookies</div>';
for (const [fault, page, click, code, message] of [
  ['covered', COVER, { click: 'button', mouse: true }, 3, /covered by .*banner/],
  ['disabled', '<button id=a disabled>A</button>', { click: '#a' }, 3, /disabled/],
  ['ambiguous', '<button>Other</button>', { click: 'button', mouse: true }, 3, /2 elements/],
  ['missing', '', { click: '#a', wait_timeout: 0.3 }, 4, /#a/],
]) {
  test(`a click on a control that is ${fault} fails and says so`, async () => {
    const { post, sent } = await site(page, [{ ...click, sends: true }]);
    assert.match((await post()).error(code).message, message);
    assert.deepEqual(sent(), []);
  });
}

test('a confirm dialog is accepted only by a command that says so', async () => {
  const page = `<b onclick="confirm('Sure?') && prompt('Name', 'old') === 'old' && send()">Go</b>`;
  const actions = [{ click: 'b', mouse: true, sends: true, wait_timeout: 50 }];
  const wary = await site(page, actions, { wait_timeout: 1 });
  assert.match((await wary.post()).exits(9).stderr, /Sure\?/);
  assert.deepEqual(wary.sent(), []);

  const willing = await site(page, actions, { dialogs: 'accept' });
  (await willing.post()).exits(0);
  assert.equal(willing.sent().length, 1);
});
