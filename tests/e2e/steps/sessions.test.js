import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { connect } from '../mcp/support.js';
import { processesNaming, redirect, until } from '../support/index.js';
import { refOf, setUpSteps } from './support.js';

test('throwaway sessions share nothing, and an abandoned one leaves no browser', async (t) => {
  const { server, step, fails, dir } = await setUpSteps(t);
  const url = server.route('a.test/', 'Hello');
  await fails(2, 'no_session', 'snapshot');
  await fails(2, 'usage', 'open', url, '--session', '../x');
  await Promise.all([step('open', url), step('open', url, '--session', 'other')]);
  await step('eval', `document.cookie = 'mine=1'`);
  assert.equal(await step('eval', 'document.cookie', '--session', 'other'), '');

  assert.equal(await step('close'), 'closed');
  assert.equal(await step('close'), 'nothing was open');
  await step('open', url, '--session', 'other', '--expire', '100ms');
  await until('the session to expire', () => processesNaming(`=${dir}/`).length === 0);
  await fails(2, 'no_session', 'snapshot', '--session', 'other');
});

test('sessions in a profile', async (t) => {
  const box = await setUpSteps(t);
  const { server, step, fails, monosurf } = box;
  (await monosurf(['profile', 'new', 'work'])).exits(0);
  box.env.MONOSURF_PROFILE = 'work';

  await t.test('have their own tabs, take turns, and expire one by one', async () => {
    const url = server.route('a.test/', '<button onclick="n++">Add</button><script>n = 0</script>');
    await fails(2, 'usage', 'open', url, '--insecure');
    await step('open', url);
    await step('open', `${url}?other`, '--session', 'other');
    await Promise.all([1, 2, 3].map(() => step('click', 'button')));
    assert.equal(await step('eval', 'n'), '3');
    assert.equal(await step('eval', 'n', '--session', 'other'), '0');

    await step('open', `${url}?second`, '--new-tab');
    assert.deepEqual(JSON.parse(await step('tab', '--json')).map((tab) => tab.url), [
      url, `${url}?second`,
    ]);
    await fails(3, 'no_tab', 'tab', '3');
    assert.match(await step('tab', '--close'), /^\* 1 \S+ "a\.test"$/);

    await step('open', url, '--session', 'other', '--expire', '1ms');
    await until('the session to expire', async () =>
      (await monosurf(['tab', '--session', 'other'])).code === 2);
    assert.equal(await step('eval', 'n'), '3');
    await step('close');
  });

  await t.test('keep an agent to its grants, in frames too', async () => {
    server.route('b.test/', `<title>secret</title><input autofocus aria-label=secret>
      <script>console.log('secret'); fetch('/secret')</script>`);
    server.route('a.test/away', redirect('https://b.test/'));
    const attachment = { headers: { 'content-disposition': 'attachment' }, body: 'data' };
    for (const host of ['a', 'b']) server.route(`${host}.test/file`, attachment);
    server.route('a.test/framed', `<button>Own</button><a href=/away>Away</a><a href=/file>File</a>
      <a href=https://b.test/file>Theirs</a><iframe src=https://b.test/></iframe>`);
    const folder = path.dirname(box.writeFile('files/note', ''));
    const options = ['--profile', 'work', '--files', folder];
    const { ok, fails: refused, call } = await connect(box, options);
    const grant = async (...args) => (await monosurf(['grant', ...args])).exits(0);

    await refused(5, 'open', { url: 'a.test/framed' });
    await grant('a.test');
    await refused(5, 'open', { url: 'file:///etc/passwd' });
    await ok('open', { url: 'a.test/framed' });
    const page = await ok('snapshot');
    assert.match(page, /\n<frame https:\/\/b\.test not granted\/>$/);
    assert.doesNotMatch(page + (await ok('console')) + (await ok('network')), /secret/);
    assert.match(await refused(5, 'screenshot'), /frame from https:\/\/b\.test/);
    await refused(5, 'click', { target: refOf(page, 'button "Own"') });
    await refused(5, 'eval', { script: '1' });

    await grant('a.test', '--write');
    await ok('click', { target: refOf(page, 'button "Own"') });
    await ok('download', { target: 'link=File', file: 'got' });
    assert.equal(readFileSync(path.join(folder, 'got'), 'utf8'), 'data');
    for (const file of ['../got', 'note']) {
      await refused(5, 'download', { target: 'link=File', file });
    }
    assert.match(await refused(5, 'download', { target: 'link=Theirs', file: 'x' }), /read grant/);
    assert.deepEqual(readdirSync(folder), ['got', 'note']);
    await refused(5, 'press', { key: 'Control+v' });

    await grant('b.test');
    const field = refOf(await ok('snapshot'), 'textbox "secret"');
    assert.equal((await call('screenshot')).content.at(-1).type, 'image');
    await refused(5, 'fill', { target: field, text: 'x' });
    await ok('eval', { script: `document.querySelector('iframe').focus()` });
    await refused(5, 'press', { key: 'x' });
    assert.equal(await ok('get', { what: 'value', target: field }), '');

    (await monosurf(['revoke', 'b.test'])).exits(0);
    assert.doesNotMatch(await refused(5, 'click', { target: 'link=Away' }), /secret/);
    await refused(5, 'snapshot');
    assert.doesNotMatch(await ok('tab'), /secret/);
    assert.match(await ok('back'), /a\.test\/framed/);
  });
});
