// Whatever a page does, its command ends, says what is true, and spoils nothing for the next.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setUpProfile } from '../profiles/support.js';
import { findProgram, gate, json, patiently, redirect, until } from '../support/index.js';

const SABOTAGE = `<script>
  const lie = () => 'a lie';
  for (const [owner, names] of [
    [JSON, 'stringify parse'], [Array, 'isArray from'], [Object, 'keys entries fromEntries assign'],
    [Array.prototype, 'map filter toJSON'], [Object.prototype, 'toJSON'],
    [Promise.prototype, 'then'], [Promise, 'resolve all'], [HTMLElement.prototype, 'click focus'],
    [window, 'Promise Map Set WeakSet MutationObserver setTimeout getComputedStyle eval'],
  ]) for (const name of names.split(' ')) owner[name] = lie;
  Object.prototype.extra = 'a lie';
</script>`;

const PLUGIN = {
  commands: {
    read: { url: '/{+path}', wait: 'h1', extract_js: '[{ title: document.body.innerText }]' },
    fetch: { extends: 'read', mode: 'fetch' },
    post: {
      url: '/{+path}',
      intent: 'write',
      actions: [{ type: 'hello', into: 'input' }, { click: 'button', sends: true }],
      evidence: { done: { selector: 'h1', contains: 'saved' } },
    },
  },
};

/** A reply that goes on for as long as anybody reads it. `hungUp` tells when nobody does. */
function endless(type) {
  const hungUp = gate();
  const chunk = `<!--${'x'.repeat(65536)}-->`;
  function reply(_, response) {
    const write = () => response.write(chunk) && write();
    response.writeHead(200, { 'content-type': type }).on('drain', write).on('close', hungUp.open);
    write();
  }
  return Object.assign(reply, { hungUp });
}

test('a hostile page', async (t) => {
  const box = await setUpProfile(t);
  const { server, browse, monosurf, start, info, home } = box;
  // The shell has fewer defences of its own than a full browser.
  box.env.MONOSURF_BROWSER ??= findProgram('chromium-headless-shell');
  await box.installPlugin('a.test', PLUGIN);
  (await monosurf(['grant', 'a.test', '--write'])).exits(0);
  await box.setCookies('sid=1');
  const { pid } = await info();
  const site = (...args) => monosurf(['a.test', ...args, '--json']);
  t.afterEach(async () =>
    assert.deepEqual([await box.cookies(), (await info()).pid], [['sid=1'], pid]));

  await t.test('that replaces the builtins changes no result', async () => {
    const url = server.route('a.test/lies', `<h1>True</h1>${SABOTAGE}`);
    assert.equal((await browse(url, ['--markdown'])).text(), '# True');
    assert.deepEqual((await browse(url, ['--eval', '({ a: [1, { b: null }] })'])).json(),
      { a: [1, { b: null }] });
    assert.deepEqual((await site('read', 'lies')).json(), [{ title: 'True' }]);

    server.route('a.test/form', `<form method=post action=/saved><input name=text>
      <button>Go</button></form>${SABOTAGE}`);
    server.route('a.test/saved', '<h1>Saved</h1>');
    assert.equal((await site('post', 'form')).json()[0].status, 'done');
    assert.deepEqual(server.requestsTo('a.test/saved').map(({ body }) => body), ['text=hello']);
  });

  await t.test('that floods the console is read, and fills no log', async () => {
    const url = server.route('a.test/loud', `<h1>Loud</h1><script>
      const shout = () => { for (let n = 0; n < 20; n++) console.error('private'.repeat(100)); };
      shout(), setInterval(shout)</script>`);
    assert.equal((await browse(url, ['--console'])).text(), 'Loud');
    assert.ok((await browse(url, ['--expect-no-errors'])).exits(3).stderr.length < 20_000);
    assert.ok(!readFileSync(path.join(home, 'profiles/work/browser.log')).includes('private'));
  });

  await t.test('that opens pop-ups without end keeps few, and none past its command', async () => {
    const url = server.route('a.test/popups', `<script>const opened = [];
      (function more() {
        if (opened.length < 12) opened.push(open('/popup'));
        const alive = opened.filter((popup) => popup && !popup.closed);
        if (opened.length === 12 && alive.length < 5) document.body.innerHTML = '<h1>Few</h1>';
        setTimeout(more);
      })()</script><body>`);
    let running = 0;
    server.route('a.test/popup', '<script>fetch("/running")</script>');
    server.route('a.test/running', (_, response) => {
      running++;
      response.on('close', () => running--);
    });
    for (const where of ['--ephemeral', '--profile=work']) {
      assert.equal((await monosurf(['browse', url, '--extract', 'h1', where])).text(), 'Few');
    }
    await until('the pop-ups to close', () => running === 0);
  });

  await t.test('that opens dialogs without end is read, with few notes', async () => {
    const url = server.route('a.test/dialogs', `<h1>Busy</h1><script>let n = 0;
      while (n < 20) confirm(n++);
      setInterval(() => prompt(n++))</script>`);
    const result = await browse(url);
    assert.equal(result.text(), 'Busy');
    assert.ok(result.stderr.split('\n').length < 10, result.stderr);
  });

  await t.test('that leaves in the middle of a write is not believed, or written to', async () => {
    const elsewhere = server.route('b.test/', `<h1>Saved</h1><input oninput="fetch('/touched')">
      <button onclick="fetch('/touched')">Go</button>`);
    server.route('a.test/save', redirect(elsewhere, 303));
    server.route('a.test/after', '<form method=post action=/save><input><button>Go</button>');
    (await site('post', 'after')).error(9);
    assert.equal(server.requestsTo('a.test/save').length, 1);

    server.route('a.test/before', `<input oninput="location = '${elsewhere}'">`);
    assert.match((await site('post', 'before')).stderr, /nothing was sent/);
    assert.deepEqual(server.requestsTo('b.test/touched'), []);
  });

  await t.test('that never ends is given up on, and hung up on', async () => {
    const replies = { page: endless('text/html'), data: endless('application/json') };
    server.route('a.test/data', replies.data);
    server.route('a.test/small', json([]));
    (await site('fetch', 'small')).exits(0);
    const url = server.route('a.test/page', replies.page);
    const commands = [['browse', url], ['a.test', 'fetch', 'data']]
      .map((args) => start([...args, '--profile', 'work', '--timeout', '1']));
    for (const command of commands) assert.equal((await command.finished()).exits(4).stdout, '');
    for (const [name, { hungUp }] of Object.entries(replies)) {
      if (server.requestsTo(`a.test/${name}`).length > 0) await patiently('a hang-up', hungUp);
    }
  });
});
