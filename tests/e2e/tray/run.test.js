import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cookie, setUpAccount } from '../login/support/account.js';
import { gate, hang, until } from '../support/index.js';
import { startTray } from './support/tray.js';

const ITEMS = [
  { title: '<b>Zebra</b> & co', price: 10.5, url: 'https://a.test/zebra' },
  { title: '=1+1 한글', price: 9.25, url: 'file:///etc/hostname' },
];

/** The button is a pixel wide, so the point to click at has a fraction that matters. */
const COMPOSER = `<textarea id=box></textarea>
  <button id=send style="all: unset; position: fixed; left: 300px; top: 200px; width: 1px;
    height: 1px; overflow: hidden">Send</button>
  <script>send.onclick = () => fetch('/posts', { method: 'POST', body: box.value })
    .then(() => document.body.insertAdjacentHTML('beforeend', '<p id=sent>Sent'))</script>`;

const plugin = {
  commands: {
    list: {
      url: '/list?above={above}',
      args: [{ name: 'above', type: 'number', default: 0 }],
      extract_js: JSON.stringify(ITEMS),
    },
    words: { url: '/', extract_js: '["first word", "second word"]' },
    changed: { url: '/', extract_js: 'missing.length' },
    slow: { url: '/slow', extract_js: '[]' },
    post: {
      intent: 'write',
      url: '/compose',
      actions: [{ type: '{text}', into: '#box' }, { click: '#send', mouse: true, sends: true }],
      evidence: { done: '#sent' },
    },
  },
};

/** Builds a locale whose decimal mark is a comma, and returns the variables that choose it. */
async function commaLocale(box) {
  const name = 'de_DE.ISO-8859-1';
  (await box.run('localedef', ['-i', 'de_DE', '-f', 'ISO-8859-1', `./${name}`])).exits(0);
  const env = { LOCPATH: box.dir, LC_NUMERIC: name };
  assert.equal((await box.run('locale', ['decimal_point'], { env })).text(), ',');
  return env;
}

/** Makes a script the default browser, and returns the file in which it notes its argument. */
function installLinkOpener(box) {
  const opened = path.join(box.dir, 'opened');
  const script = box.writeFile('open', `#!/bin/sh\necho "$1" >> ${opened}`, { mode: 0o700 });
  box.writeFile('home/.local/share/applications/open.desktop',
    `[Desktop Entry]\nType=Application\nName=Open\nExec=${script} %u\n`);
  box.writeFile('home/.config/mimeapps.list',
    '[Default Applications]\nx-scheme-handler/https=open.desktop\n');
  return opened;
}

test('the Run page, where the decimal mark is a comma', async (t) => {
  const box = await setUpAccount(t, { plugin });
  box.server.route('a.test/slow', hang);
  box.server.route('a.test/compose', COMPOSER);
  const opened = installLinkOpener(box);
  const expirationDate = 4_000_000_000.5;
  await box.importCookies([cookie('sid', '1', { expirationDate })]);
  const { env, keys, notifications, panel, window, quit } =
    await startTray(box, await commaLocale(box));
  await panel.click('Open MonoSurf');
  await window.open('Run');
  await window.type('Search sites', 'a.test');
  await window.choose('Command', 'list');

  await t.test('a refusal leads to its grant, and a bad argument is named', async () => {
    await window.run();
    await window.press('Grant…');
    await window.press('Grant');
    await window.find('Ready to Run');
    await window.type('above', 'many');
    await window.run();
    await window.find(/^above: .*many/);
  });

  await t.test('fractions reach the site and the browser, and come back', async () => {
    await window.type('above', '0.75');
    await window.run();
    await window.find('a.test list: 2 results');
    const [request] = box.server.requestsTo('a.test/list');
    assert.deepEqual([request.query.get('above'), request.headers.cookie], ['0.75', 'sid=1']);
    await window.find('10.5');
    await window.find(ITEMS[0].title);
    await window.assertControlsAreNamed();
  });

  await t.test('results are sorted, copied and exported as shown', async () => {
    await window.press('price');
    await window.press('Copy');
    await window.find(/^Copied/);
    const copied = (await box.run('xclip', ['-o', '-selection', 'clipboard'], { env })).text();
    assert.match(copied, /^title,price,url\s+'=1\+1 한글,9\.25,.*\s+<b>Zebra<\/b> & co,10\.5,/);

    const file = path.join(box.dir, 'results.json');
    await window.press('Export…');
    await window.type(/^(Name:)?$/, file);
    await window.press('Export');
    await window.find('Exported the results');
    assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')), [...ITEMS].reverse());
  });

  await t.test('Enter opens a web link, and no other kind', async () => {
    await window.focus('Results');
    await keys('Home', 'Return', 'End', 'Return');
    await until('the link', () => existsSync(opened) && readFileSync(opened, 'utf8'));
    assert.equal(readFileSync(opened, 'utf8'), `${ITEMS[0].url}\n`);
  });

  await t.test('items that are not objects are shown too', async () => {
    await window.choose('Command', 'words');
    await window.run();
    await window.find('second word');
  });

  await t.test('a slow command can be cancelled', async () => {
    await window.choose('Command', 'slow');
    await window.run();
    await box.server.requested('a.test/slow');
    await window.press('Cancel: Running a.test slow');
    await window.find('Cancelled');
  });

  await t.test('a write asks first, and is sent once', async () => {
    await box.ok('grant', 'a.test', '--write');
    await window.choose('Command', 'post (writes)');
    await window.type('text', '--dry-run <i>é');
    await window.run();
    await window.find(/as “work”[^]*text: --dry-run <i>é/);
    await window.press('Cancel');
    await window.run();
    await window.find('Send');
    assert.deepEqual(box.server.requestsTo('a.test/compose'), []);
    await window.press('Send');
    await window.find('a.test post: done');
    const posts = box.server.requestsTo('a.test/posts').map(({ body }) => body);
    assert.deepEqual(posts, ['--dry-run <i>é']);
  });

  await t.test('a write that ends behind a closed window is told, until it is seen', async () => {
    const answer = gate();
    box.server.route('a.test/posts', () => answer);
    await window.run();
    await window.press('Send');
    await box.server.requested('a.test/posts', 2);
    await keys('ctrl+w');
    await window.lacks('Command');
    answer.open('Posted');
    const told = await notifications.received('“a.test post” is done');
    await panel.item('“a.test post” is done…');
    await panel.showsIcon('attention');
    notifications.press(told, 'Show');
    await window.find('a.test post: done');
    await panel.lacks(/is done/);
  });

  await t.test('a write that is cancelled after it was sent is not called undone', async () => {
    box.server.route('a.test/posts', hang);
    await window.run();
    await window.press('Send');
    await box.server.requested('a.test/posts', 3);
    await panel.click('Quit');
    await window.find('Quit Before the Write Has Ended?');
    await window.press('Cancel');
    await window.open('Profiles');
    await window.press('Cancel: Running a.test post');
    await window.find('“a.test post” may or may not have happened');
    await window.press('Show');
    await window.find('It May or May Not Have Happened');
  });

  await t.test('advice names nothing that only a terminal has', async () => {
    await window.choose('Command', 'changed');
    await window.run();
    await window.find('The Command Failed');
    assert.doesNotMatch((await window.texts()).join('\n'), /`monosurf| --\w/);
  });

  await t.test('a command that runs as nobody has no login', async () => {
    await window.choose('Command', 'list');
    await window.choose('Profile', /^Nobody/);
    await window.run();
    await window.find('a.test list: 2 results');
    assert.equal(box.server.requestsTo('a.test/list')[1].headers.cookie, undefined);
  });
  await quit();
});
