// A write ends done, not done or unknown, by evidence newer than the click, and sends once.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { hang, json, redirect } from '../support/index.js';
import { shareProfile } from './support.js';

const EVIDENCE = {
  done: { selector: '[role=alert]', contains: 'saved' },
  failed: { selector: '[role=alert]', contains: 'not saved' },
  url: '/notes/',
  link: 'a',
};
const OLD_TOAST = '<p role=alert>Saved <a href="/notes/1">View</a></p>';
const FORM = '<form method=post action="/save"><button>Save</button></form>';

/** A page whose button posts, and then runs `then`. */
const posting = (then) => `<button>Save</button><script>
  const toast = (html) => document.body.insertAdjacentHTML('beforeend', '<p role=alert>' + html);
  document.querySelector('button').onclick = async () => {
    await fetch('/save', { method: 'POST' });
    ${then};
  };</script>`;

const visit = shareProfile({ write: true });

async function site(page, { reply = json({}), ...more } = {}) {
  const actions = [{ click: 'button', sends: true, wait_timeout: 50 }];
  const save = { url: '/', intent: 'write', wait_timeout: 50, actions, evidence: EVIDENCE };
  const box = await visit('a.test', { commands: { save: { ...save, ...more } } });
  box.server.route('a.test/*', page);
  box.server.route('a.test/save', reply);
  return {
    ...box,
    save: (...args) => box.monosurf(['a.test', 'save', ...args, '--json']),
    posts: () => box.server.requestsTo('a.test/save').length,
  };
}

const NEW_TOAST = 'toast(\'Saved <a href="/notes/2">View</a>\')';
const FLASH = `${NEW_TOAST}; setTimeout(() => document.body.lastChild.remove(), 30)`;
for (const [how, page, options] of [
  ['a new toast beside an old one', OLD_TOAST + posting(NEW_TOAST)],
  ['a toast that only flashes', posting(FLASH)],
  ['a toast just before the page leaves', posting(`${NEW_TOAST}; location = '/home'`)],
  ['a change of address', posting("history.pushState({}, '', '/notes/2')")],
  ['the page that a form leads to', FORM, { reply: redirect('/notes/2', 303) }],
]) {
  test(`a write is proved by ${how}`, async () => {
    const { save, posts } = await site(page, options);
    assert.deepEqual((await save()).json(), [{ status: 'done', url: 'https://a.test/notes/2' }]);
    assert.equal(posts(), 1);
  });
}

const REDRAW = "const old = document.querySelector('p'); old.replaceWith(old.cloneNode(true))";
for (const [how, page, options] of [
  ['a toast that was there before', OLD_TOAST + posting('')],
  ['an old toast that is drawn again', OLD_TOAST + posting(REDRAW)],
  ['an old toast on a reloaded page', OLD_TOAST + FORM, { reply: redirect('/', 303) }],
  ['a hidden toast', posting(`${NEW_TOAST}; document.body.lastChild.hidden = true`)],
  ['a server that never answers', posting(NEW_TOAST), { reply: hang }],
  ['an error page at the right address', posting("location = '/notes/broken'")],
  ['a command with no evidence', posting(NEW_TOAST), { evidence: undefined }],
]) {
  test(`the outcome is unknown with ${how}`, async () => {
    const { server, save, posts } = await site(page, { wait_timeout: 1.5, ...options });
    server.route('a.test/notes/broken', { status: 500, body: 'Broken' });
    (await save()).error(9);
    await server.requested('a.test/save');
    assert.equal(posts(), 1);
  });
}

test('a command with no evidence stays until its requests are answered', async () => {
  for (const [intent, code] of [['write', 9], ['read', 0]]) {
    let answered = false;
    const slowly = async () => {
      answered = await setTimeout(300, true);
      return json({});
    };
    const plain = { intent, actions: [{ click: 'button' }], evidence: undefined };
    const { save } = await site(posting(''), { reply: slowly, ...plain });
    (await save()).exits(code);
    assert.ok(answered, intent);
  }
});

test('a write that the site refuses is not done, in the words of the site', async () => {
  const { save, posts } = await site(posting("toast('Not saved: too long')"));
  assert.match((await save()).error(3).message, /too long/);
  assert.equal(posts(), 1);
});

test('an interrupted write is unknown once it has been sent', async () => {
  const { server, start } = await site(posting(''), { reply: hang });
  const running = start(['a.test', 'save']);
  await server.requested('a.test/save');
  running.child.kill('SIGINT');
  assert.match((await running.finished()).stderr, /may or may not/);
});

test('without a marked step, a dry run lists the actions and opens nothing', async () => {
  const actions = [{ click: 'button' }, { wait: '.never', wait_timeout: 1.5 }];
  const { server, save, posts } = await site(posting(''), { actions, evidence: undefined });
  const steps = (await save('--dry-run')).json().map(({ value, ran }) => [value, ran]);
  assert.deepEqual(steps, [['https://a.test/', false], ['button', false], ['.never', false]]);
  assert.deepEqual(server.requestsTo('a.test/'), []);

  (await save()).error(9);
  await server.requested('a.test/save');
  assert.equal(posts(), 1);
});
