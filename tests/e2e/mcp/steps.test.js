import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cookie, setUpAccount } from '../login/support/account.js';
import { html, processesNaming, setUp, until } from '../support/index.js';
import { connect, replies, toolCall, untrusted } from './support.js';

const refOf = (snapshot, name) => snapshot.match(new RegExp(`${name}"? (@\\d+)`))[1];

function serveShop(server) {
  server.route('a.test/', '<title>Shop</title><a href=/order>Order</a> <a href=//b.test>Bank</a>');
  server.route('a.test/order', `<form method=post action=/thanks enctype=multipart/form-data>
    <label>Name <input name=who></label><input type=file name=note><button>Buy</button></form>`);
  server.route('a.test/thanks', '<h1>Thanks</h1><a href=/receipt>Receipt</a>');
  const headers = { 'content-disposition': 'attachment' };
  server.route('a.test/receipt', html('paid', { headers }));
}

test('an agent completes a task of several pages, with files from one folder', async (t) => {
  const box = await setUp(t);
  serveShop(box.server);
  const folder = path.dirname(box.writeFile('files/note.txt', 'gift wrap'));
  symlinkSync(box.writeFile('private.txt', 'private'), path.join(folder, 'link.txt'));
  const { client, call, ok, fails } = await connect(box, ['--files', 'files']);

  await ok('open', { url: 'a.test' });
  await ok('click', { target: refOf(await ok('snapshot'), 'Order') });
  const form = await ok('snapshot', { interactive: true });
  await ok('fill', { target: refOf(form, 'Name'), text: '--json' });
  for (const file of ['../private.txt', path.join(box.dir, 'private.txt'), 'link.txt']) {
    await fails(5, 'upload', { target: '[type=file]', file: [file] });
  }
  await ok('upload', { target: '[type=file]', file: ['note.txt'] });
  assert.match(await ok('click', { target: refOf(form, 'Buy') }), /a\.test\/thanks/);
  assert.match(box.server.requestsTo('a.test/thanks')[0].body, /--json.*gift wrap/s);

  await fails(5, 'download', { target: 'text=Receipt', file: '../receipt.txt' });
  await ok('download', { target: 'text=Receipt', file: 'receipt.txt' });
  assert.equal(readFileSync(path.join(folder, 'receipt.txt'), 'utf8'), 'paid');
  const [, image] = (await call('screenshot')).content;
  assert.equal(Buffer.from(image.data, 'base64').toString('latin1', 1, 4), 'PNG');
  await fails(5, 'open', { url: 'file:///etc/passwd' });

  const other = { session: 'another conversation' };
  await fails(2, 'snapshot', other);
  const unnamed = await call('snapshot', { session: undefined });
  assert.match(unnamed.content[0].text, /exit 2.*"session" is missing/s);
  await ok('open', { url: 'a.test', ...other });
  assert.equal(await ok('get', { what: 'title', ...other }), 'Shop');
  assert.match(await ok('get', { what: 'url' }), /thanks/);

  await client.close();
  await until('its browsers to end', () => processesNaming(`=${box.dir}/`).length === 0);
});

test('steps that were sent at once run in turn, and get no files by default', async (t) => {
  const box = await setUp(t);
  serveShop(box.server);
  const input = [
    toolCall(1, 'open', { url: 'a.test/thanks' }),
    toolCall(2, 'download', { target: 'a', file: 'receipt.txt' }),
    toolCall(3, 'download', { target: 'a' }),
    toolCall(4, 'get', { what: 'text', target: 'h1' }),
  ].join('\n');
  const answers = replies(await box.monosurf(['mcp'], { input }));
  assert.deepEqual(answers.map(({ result }) => result.isError), [false, true, true, false]);
  assert.equal(untrusted(answers[3].result), 'Thanks');
  assert.ok(!existsSync(path.join(box.dir, 'receipt.txt')));
});

test('in a profile, a step needs the grant of the site that the tab shows', async (t) => {
  const box = await setUpAccount(t, { plugin: null });
  serveShop(box.server);
  await box.importCookies([cookie('sid', '1')]);
  await box.ok('grant', 'a.test');
  const { ok, fails } = await connect(box, ['--profile', 'work']);

  await fails(5, 'open', { url: 'b.test' });
  await ok('open', { url: 'a.test/me' });
  assert.match(await ok('snapshot'), /sid=1/);
  await ok('open', { url: 'a.test' });
  assert.match(await fails(5, 'click', { target: 'text=Order' }), /grant a\.test --write/);
  await fails(5, 'eval', { script: 'document.cookie' });
  assert.equal(box.server.requestsTo('a.test/order').length, 0);

  await box.ok('grant', 'a.test', '--write');
  box.server.route('b.test/', '<title>Balance 99</title><p>Balance 99');
  const followed = await fails(5, 'click', { target: 'text=Bank' });
  assert.match(followed, /^clicked link "Bank"/);
  assert.doesNotMatch(followed, /Balance/);
  for (const tool of ['snapshot', 'screenshot', 'console', 'network']) await fails(5, tool);
  await fails(5, 'eval', { script: '1' });
  assert.doesNotMatch(await ok('tab'), /Balance/);
  assert.ok((await box.json('audit')).some((row) => /agent/.test(JSON.stringify(row))));
});
