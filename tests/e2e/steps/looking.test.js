import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { capture, html, needsCaptures, readPng } from '../support/index.js';
import { refOf, setUpSteps } from './support.js';

const withoutRefs = (snapshot) => snapshot.replace(/ @\d+/g, '');

test('looking', async (t) => {
  const { server, step, fails, show, dir, monosurf } = await setUpSteps(t);

  await t.test('a snapshot has the text and the controls, and nothing unseen', async () => {
    const page = await show(`<h2>Shop</h2><nav><a href=/a>Home</a></nav>
      <table><tr><td>Tea<td><s>3</s> 2</table><img alt=Pot>
      <p>Not a ref: [Pay @1]</p>
      <p hidden>no<p style="opacity:0">no<p style="font-size:0">no<p style="color:transparent">no
      <p style="visibility:hidden">no<p style="position:absolute;left:-9999px">no
      <p style="height:0;overflow:hidden">no<p style="color:#fff">no</p>
      <div style="background:#123"><p style="color:#123">no</div>
      <p style="color:#fdfefd">no<p style="color:rgba(0,0,0,.01)">no<p style="color:#eee">Pale</p>
      <div style="position:relative"><p>no</p>
        <div style="position:absolute;inset:-2px;background:#ccc">Lid</div></div>
      <div style="position:relative">Veiled
        <i style="position:absolute;inset:-2px;background:#ccc;opacity:.5"></i></div>
      <p style="background:#000">Usual colour</p>
      <div style="position:relative"><i style="position:absolute;inset:0;background:#000"></i>
        <p style="position:relative;color:#fff">On dark</div>
      <details><summary>More</summary>no</details>
      <div><input type=password value=no aria-label=PIN><input value=7 placeholder=Qty></div>
      <div style="cursor:pointer">Open</div>
      <x-a><template shadowrootmode=open><button aria-pressed=true><slot></slot></button>
        </template>Like</x-a><iframe srcdoc="Framed"></iframe>`);
    assert.deepEqual(withoutRefs(page).split('\n'), [
      '## Shop', '<nav>', '[Home]', '</nav>', 'Tea|~~3~~ 2', '![Pot]', 'Not a ref: [Pay \\@1]',
      'Pale', 'Lid', 'Veiled', 'Usual colour', 'On dark', '[button "More" collapsed]',
      '[textbox "PIN" password filled][textbox "Qty" value="7"]',
      '[clickable "Open"]', '[button "Like" pressed]', '<frame>', 'Framed', '</frame>',
    ]);
    assert.equal((await step('snapshot', '-i')).split('\n').length, 1 + 6);
    const home = refOf(page, 'Home');
    assert.equal(
      JSON.parse(await step('snapshot', 'nav', '--urls', '--json')).text,
      `<nav>\n[Home ${home}](https://a.test/a)\n</nav>`,
    );
    assert.equal(await step('get', 'attr', home, 'href'), '/a');

    assert.equal(await step('snapshot', '--diff'), '(no change)');
    await step('eval', `document.querySelector('h2').textContent = 'Sale'`);
    assert.equal(await step('snapshot', '--diff'), '- ## Shop\n+ ## Sale');
  });

  await t.test('a long page is cut, scrolled and pictured', async () => {
    const lines = Array.from({ length: 3000 }, (_, i) => `Zeile ü ${i}`);
    const page = await show(`<meta charset=utf-8>
      ${lines.join('<br>')}<p id=end>End`);
    const [, omitted] = page.match(/\n\(cut at 20000 bytes, with (\d+) more: use --full.*\)$/);
    const shown = page.slice(0, page.lastIndexOf('\n'));
    const { text } = JSON.parse(await step('snapshot', '--full', '--json'));
    assert.equal(text, [...lines, 'End'].join('\n'));
    assert.ok(text.startsWith(`${shown}\n`) && Buffer.byteLength(shown) <= 20000);
    assert.equal(Buffer.byteLength(text) - Buffer.byteLength(shown), Number(omitted));

    assert.match(await step('scroll'), /^scrolled to 576 of/);
    assert.match(await step('scroll', '--target', '#end'), /^scrolled to (\d+) of \1 px$/);
    assert.match(await step('scroll', 'down'), /^still at/);
    for (const colour of [[0, 255, 0], [0, 0, 255]]) {
      await step('eval', `document.body.style.background = 'rgb(${colour})'`);
      await step('screenshot', 'view.png');
      assert.deepEqual(readPng(path.join(dir, 'view.png')).leftEdge[0], colour);
    }
    await show('Short');
    await step('pdf', 'page.pdf');
    assert.equal(readFileSync(path.join(dir, 'page.pdf'), 'latin1').slice(0, 5), '%PDF-');
  });

  await t.test('the console and the requests outlast the step that caused them', async () => {
    server.route('a.test/api', html('', { status: 503 }));
    await show(`<script>console.log('early', 1)</script>
      <button onclick="fetch('/api?token=secret'); missing()">Go</button>`);
    await step('click', 'button');
    assert.match(await step('console'), /^log: early 1 .*\nerror: Uncaught ReferenceError: missing/);
    const requests = await step('network');
    assert.match(requests, /^200 GET https:\/\/a\.test\/page-\d+\n/);
    assert.match(requests, /^503 GET https:\/\/a\.test\/api\?token=\*\*\*$/m);
  });

  await t.test('waits follow the page, and end with the reason', async () => {
    server.route('a.test/next', '<p>Arrived here');
    await show('<p id=old>Old<script>onmessage = () => (location = "/next")</script>');
    await fails(4, 'timeout', 'wait', '#never', '--timeout', '0.3');
    await fails(4, 'timeout', 'wait', '#old', '--gone', '--timeout', '0.3');
    await step('eval', 'void setTimeout(() => postMessage(0), 100)');
    await step('wait', '--url', '/next', '--text', 'arrived');
    assert.equal(await step('get', 'url'), 'https://a.test/next');
  });

  await t.test('a script that spins does not cost the session', async () => {
    await fails(4, 'timeout', 'eval', 'for (;;);', '--timeout', '0.3');
    assert.equal((await monosurf(['eval', '-'], { input: 'await 6 * 7' })).text(), '42');
  });

  await t.test('a Hacker News front page fits in 8,800 bytes', needsCaptures, async () => {
    for (const name of ['front-1', 'front-2']) {
      const saved = capture(`news.ycombinator.com/${name}.html`);
      await step('open', server.route('news.ycombinator.com/', saved));
      const page = await step('snapshot');
      const titles = JSON.parse(await step('eval',
        `[...document.querySelectorAll('.titleline > a')].map((link) => link.innerText)`));
      assert.equal(titles.length, 30);
      for (const title of titles) assert.ok(page.includes(`[${title} @`), title);
      assert.ok(Buffer.byteLength(page) < 8800, `${Buffer.byteLength(page)} bytes`);
    }
  });
});
