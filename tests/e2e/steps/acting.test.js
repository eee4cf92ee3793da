import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { buildSync } from 'esbuild';
import { gate, hang, html, json, repoRoot } from '../support/index.js';
import { refOf, setUpSteps } from './support.js';

/** For a verdict that comes only when the wait is over. */
const BRIEFLY = ['--timeout', '10'];

const SIGN_UP = `<title>Join</title><form method=post action=/join>
  <label>Name * <input name=name value=old required></label>
  <label for=p>Password</label><input id=p name=pw type=password>
  <label>Born <input name=born type=date></label>
  <label>Country <select name=country>
    <option value=de>Germany<option value=pt>Portugal</select></label>
  <textarea name=bio aria-label=About></textarea>
  <input id=terms name=terms type=checkbox hidden><label for=terms>I agree</label>
  <label><input name=news type=checkbox checked>News</label>
  <div style="height:3000px"></div><button>Sign up</button></form>`;

const REACT_APP = `
  import { useState } from 'react';
  import { createPortal } from 'react-dom';
  import { createRoot } from 'react-dom/client';
  function App() {
    const [items, setItems] = useState(['Item 1', 'Item 2']);
    const [draft, setDraft] = useState(null);
    const save = async () => {
      const saved = await (await fetch('/items', { method: 'POST', body: draft })).json();
      setItems([...items, saved]);
      setDraft(null);
    };
    return <>
      {items.map((item, i) => <div className="item" key={i}>{item}
        <button onClick={() => setItems(items.toSpliced(i, 1))}>Delete</button></div>)}
      <button onClick={() => setDraft('')}>Add</button><button>Save</button>
      {draft !== null && createPortal(
        <div id="veil" style={{ position: 'fixed', inset: 0 }}>
          <div role="dialog" aria-modal="true" aria-label="New item" style={{ margin: 200 }}>
            <input placeholder="Title" value={draft}
              onChange={(event) => setDraft(event.target.value.slice(0, 10))} />
            <button disabled={!draft} onClick={save}>Save</button>
          </div>
        </div>, document.body)}
    </>;
  }
  createRoot(document.querySelector('main')).render(<App />);`;

test('actions', async (t) => {
  const { server, step, fails, show, dir, writeFile } = await setUpSteps(t);

  await t.test('complete a sign-up form', async () => {
    server.route('a.test/join', '<title>Done</title><h1>Welcome</h1>');
    const form = await show(SIGN_UP);
    assert.equal(await step('fill', 'label=Name', 'Ada "L" 李'), 'filled textbox "Name *"');
    await step('type', ' x', 'textbox=name');
    await step('fill', refOf(form, 'textbox "Password"'), 'hunter2');
    await step('fill', 'label=Born', '1815-12-10');
    await step('fill', 'label=About', 'one\r\ntwo');
    await step('select', 'label=Country', 'Portugal');
    await step('check', refOf(form, 'checkbox "I agree"'));
    await step('check', 'label=I agree');
    await step('check', 'checkbox=News', '--off');
    assert.match(await fails(3, 'not_selected', 'select', 'select', 'Peru'), /"Germany","Portugal"/);
    await fails(3, 'one_line', 'fill', 'label=Name', 'a\nb');

    await step('eval', `p.setAttribute('value', p.value); p.type = 'text'`);
    assert.doesNotMatch((await step('snapshot')) + (await step('get', 'html')), /hunter2/);
    await fails(3, 'unreadable', 'get', 'value', '#p');
    assert.equal(await step('get', 'value', 'select'), 'Portugal');

    assert.equal(
      await step('click', 'button=Sign up'),
      'clicked button "Sign up"\nnow at https://a.test/join "Done"',
    );
    const [{ body }] = server.requestsTo('a.test/join');
    assert.deepEqual(Object.fromEntries(new URLSearchParams(body)), {
      name: 'Ada "L" 李 x', pw: 'hunter2', born: '1815-12-10', country: 'pt',
      bio: 'one\r\ntwo', terms: 'on',
    });
    await fails(3, 'stale_ref', 'click', refOf(form, 'button "Sign up"'));
    assert.match(await step('back'), /^now at \S+page-1 "Join"$/);
  });

  await t.test('empty a box, and write in an editor and in one that is unfit', async () => {
    await show(`<input id=a value=old><input id=n type=number value=1><input id=r readonly>
      <div id=e contenteditable><p>Old</p><p>words</p></div><input type=email id=m value=a@>`);
    await step('fill', '#a', '');
    await step('fill', '#n', '42');
    await step('type', 'b.test', '#m');
    await step('fill', '#e', 'Two\nlines');
    await step('type', '!', '#e');
    assert.deepEqual(JSON.parse(await step('eval', '[a.value, n.value, m.value, e.textContent]')), [
      '', '42', 'a@b.test', 'Twolines!',
    ]);
    await step('fill', '#e', '');
    await fails(3, 'read_only', 'fill', '#r', 'x', ...BRIEFLY);
  });

  await t.test('drive a React app with a modal, where a stale ref hits nothing', async () => {
    const { outputFiles } = buildSync({
      stdin: { contents: REACT_APP, loader: 'jsx', resolveDir: repoRoot },
      bundle: true, minify: true, write: false, jsx: 'automatic',
    });
    server.route('a.test/app.js', { body: outputFiles[0].text });
    server.route('a.test/items', ({ body }) => json(body));
    await show('<main></main><script src=/app.js></script>');
    await step('wait', 'button=Add');

    const list = await fails(3, 'ambiguous', 'click', 'button=Delete');
    const [, first] = list.match(/(@\d+) button "Delete" in "Item 1 ?Delete"\n.*Item 2/);
    await step('click', first);
    assert.match(await fails(3, 'stale_ref', 'click', first), /is now @\d+/);

    await step('click', 'text=add');
    assert.match(await step('snapshot'), /\n<dialog "New item">\n.*\[button "Save" @\d+ disabled\]/);
    assert.match(await fails(3, 'text_differs', 'fill', 'label=Title', 'Far too long'), /"Far too lo"/);
    await step('fill', 'label=Title', 'Milk');
    await step('click', 'button=Save');
    await step('wait', 'dialog=New item', '--gone');
    assert.match(await step('get', 'text'), /^Item 2 ?Delete\nMilk ?Delete\n/);
  });

  await t.test('wait until a target can be used, with real input', async () => {
    const ready = gate();
    server.route('a.test/ready', () => ready);
    await show(`<button id=b disabled style="position:relative">Go</button><a id=menu>Menu</a>
      <style>#menu:hover::after { content: '!' }</style><script>
        const log = [];
        b.onclick = (event) => log.push(event.isTrusted, b.getAnimations().length);
        onkeydown = (event) => log.push(event.key, event.ctrlKey);
        fetch('/ready').then(() => {
          b.disabled = false;
          b.animate({ left: ['0', '300px'] }, 300);
        });
      </script>`);
    const clicked = step('click', '#b');
    ready.open('');
    await clicked;
    await step('press', 'Ctrl+k');
    await step('hover', 'text=Menu');
    assert.equal(await step('eval', `[...log, menu.matches(':hover')]`), '[true,0,"k",true,true]');
    await fails(2, 'usage', 'press', 'Nope');
    await fails(2, 'bad_target', 'click', 'Sign up!');
  });

  await t.test('the mouse presses as a real one does', async () => {
    await show('<button onpointerdown="title = [event.buttons, event.pressure]">Go</button>');
    await step('click', 'button');
    assert.equal(await step('get', 'attr', 'button', 'title'), '1,0.5');
  });

  await t.test('a press that would land elsewhere is kept from the page', async () => {
    await show(`<button id=b onmouseenter="trap.hidden = false">Go</button>
      <div id=trap hidden style="position:fixed;inset:0" onclick="sprung = true"></div>
      <script>var sprung = false</script>`);
    assert.match(await fails(3, 'covered', 'click', '#b', ...BRIEFLY), /<div#trap>/);
    assert.equal(await step('eval', 'sprung'), 'false');
  });

  await t.test('say that a write or the next page failed', async () => {
    server.route('a.test/broken', html('Oops', { status: 500 }));
    await show(`<button onclick="fetch('/broken', { method: 'POST' })">Send</button>
      <label><input type=checkbox onclick="return false">Stuck</label><a href=/broken>On</a>`);
    assert.match(await step('click', 'button'), /\nthe site answered a write with HTTP 500$/);
    await fails(3, 'not_checked', 'check', 'input');
    assert.match(await fails(7, 'http_status', 'click', 'link=On'), /^clicked link "On", but then/);
    assert.equal(await step('get', 'text'), 'Oops');

    server.route('a.test/silent', hang);
    await show('<form method=post action=/silent><button>Pay</button></form>');
    await step('hover', 'button');
    await fails(9, 'unproven', 'click', 'button', ...BRIEFLY);
    assert.equal(server.requestsTo('a.test/silent').length, 1);
  });

  await t.test('answer dialogs', async () => {
    await show(`<button onclick="alert('Hi'); out.textContent = prompt('Name?') + confirm('Sure?')">
      Ask</button><p id=out>`);
    assert.match(await step('click', 'button'), /alert dialog "Hi" was accepted\nprompt dialog "Name\?" is open/);
    assert.match(await fails(3, 'dialog_open', 'snapshot'), /Name\?/);
    assert.match(await step('dialog', 'accept', 'Ada'), /^accepted\nconfirm dialog "Sure\?" is open/);
    assert.equal(await step('dialog', 'dismiss'), 'dismissed');
    assert.equal(await step('get', 'text', '#out'), 'Adafalse');
    await fails(3, 'no_dialog', 'dialog', 'accept');

    await show(`<button onclick="textContent = prompt('Rename?', 'Old name')">Rename</button>`);
    await step('click', 'button');
    await step('dialog', 'accept');
    assert.equal(await step('get', 'text', 'button'), 'Old name');
  });

  await t.test('never repeat a password, under whatever name it is sent', async () => {
    server.route('a.test/untitled',
      '<script>console.log(location.search)</script><a href=#up>Up</a>');
    await show('<form action=/untitled><input type=password name=p></form>');
    await step('fill', 'input', 'hunter 2&');
    assert.match(await step('press', 'Enter'), /\?p=\*{3} "a\.test\/untitled\?p=\*{3}"/);
    const looks = ['snapshot --urls', 'get url', 'get markdown', 'tab', 'network', 'console'];
    for (const look of looks) {
      const text = await step(...look.split(' '), '--json');
      assert.match(text, /\?p=\*{3}/);
      assert.doesNotMatch(text, /hunter/);
    }
  });

  await t.test('upload and download', async () => {
    const headers = { 'content-disposition': 'attachment; filename=report.csv' };
    server.route('a.test/report', { headers, body: 'a,b\n' });
    server.route('a.test/cut', (request, response) => {
      response.writeHead(200, { ...headers, 'content-length': 99999 });
      response.write('x'.repeat(5000), () => response.destroy());
    });
    server.route('a.test/files', 'Got them');
    await show(`<form method=post action=/files enctype=multipart/form-data>
      <input type=file name=one id=one><input type=file name=many id=many multiple hidden>
      <button type=button onclick="many.click()">Attach</button><button>Send</button></form>
      <a href=/report>Report</a> <a href=/report target=_blank>Aside</a> <a href=/cut>Cut</a>
      <a href="data:,made" download=made.txt>Made</a>`);

    assert.match(await step('click', 'link=Report'), /offered the download "report\.csv"/);
    assert.match(await step('click', 'link=Made'), /offered the download "made\.txt"/);
    for (const [link, content] of [['Report', 'a,b\n'], ['Made', 'made'], ['Aside', 'a,b\n']]) {
      assert.match(await step('download', `link=${link}`, 'saved'), /^saved 4 bytes as saved/);
      assert.equal(readFileSync(path.join(dir, 'saved'), 'utf8'), content);
    }
    for (const place of ['absent/cut', '.']) await fails(2, 'usage', 'download', 'link=Cut', place);
    assert.deepEqual(server.requestsTo('a.test/cut'), []);
    await fails(7, 'download_failed', 'download', 'link=Cut', 'cut');
    assert.equal(existsSync(path.join(dir, 'cut')), false);

    writeFile('é 1.txt', 'first');
    writeFile('2.txt', 'second');
    await fails(1, 'not_found', 'upload', '#one', 'absent');
    await fails(3, 'one_file', 'upload', '#one', '2.txt', 'saved');
    await step('upload', '#one', 'é 1.txt');
    assert.match(await step('click', 'button=Attach'), /asked for a file/);
    await step('upload', 'button=Attach', '2.txt', 'saved');
    await step('press', 'Enter', 'button=Send');
    assert.match(server.requestsTo('a.test/files')[0].body, /é 1\.txt.*first.*second.*a,b/s);
  });

  await t.test('reach into frames, from other sites too', async () => {
    const form = (name) => `<form action=/sent><input name=${name} aria-label=${name}>
      <button>Send ${name}</button></form>`;
    for (const host of ['a', 'sub.a', 'b', 'c']) server.route(`${host}.test/sent`, 'Sent');
    server.route('a.test/inner', form('own'));
    server.route('sub.a.test/', form('near'));
    server.route('c.test/', form('deep'));
    server.route('b.test/', `${form('far')}<iframe src=https://c.test/></iframe>`);
    const page = await show(`<iframe src=/inner></iframe><iframe src=https://sub.a.test/></iframe>
      <div style="height:2000px"></div>
      <iframe src=https://b.test/ width=500 height=400 style="padding:9px"></iframe>`);
    assert.match(page, /<frame https:\/\/b\.test>\n.*far.*\n<frame https:\/\/c\.test>\n/);

    for (const [name, host] of [['own', 'a'], ['near', 'sub.a'], ['deep', 'c'], ['far', 'b']]) {
      await step('fill', `label=${name}`, 'x');
      await step('type', 'y');
      await step('click', refOf(page, `button "Send ${name}"`));
      assert.equal((await server.requested(`${host}.test/sent`)).query.get(name), 'xy');
    }
  });

  await t.test('follow a pop-up, which closes itself', async () => {
    server.route('b.test/auth', `<title>Auth</title>
      <button onclick="opener.postMessage('Signed in', '*'); window.close()">Allow</button>`);
    const page = await show(`
      <button onclick="window.open('https://b.test/auth', '', 'popup')">
      Sign in</button>
      <script>onmessage = ({ data }) => document.body.append(data)</script>`);
    const [, number] = (await step('click', 'button')).match(/a new tab opened: `tab (\d+)`/);
    assert.match(await step('tab', number), /\n\* \d+ https:\/\/b\.test\/auth "Auth"$/);
    await fails(3, 'stale_ref', 'click', refOf(page, 'button "Sign in"'));
    assert.match(await step('click', 'button=Allow'), /\nthe tab closed$/);
    await step('wait', '--text', 'signed in');
  });
});
