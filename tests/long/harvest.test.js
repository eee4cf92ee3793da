// Harvests that can only be judged once the longest wait has passed.
import assert from 'node:assert/strict';
import test from 'node:test';
import { hang, setUp } from '../e2e/support/index.js';

const TALL = '<p class="row" style="height: 2000px">Row</p>';
/** Has room for 100 rows, and draws only the first 20. */
const HOLLOW = `<div id="box" style="height: 200px; overflow: auto">
  <div id="all" style="height: 5000px; position: relative"></div></div><script>
  (box.onscroll = () => {
    const first = Math.floor(box.scrollTop / 50);
    all.innerHTML = [0, 1, 2, 3, 4].map((n) => first + n).filter((id) => id < 20).map((id) =>
      \`<div class="row" style="position: absolute; height: 50px; top: \${id * 50}px">
        \${id}</div>\`).join('');
  })();</script>`;

test('a list whose rows never come is a failure', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('a.test/more', hang);
  const cases = [
    [7, /\/more failed \(no answer\)/, `${TALL}<script>onscrollend = () => {
      onscrollend = null; fetch('/more'); }</script>`],
    [3, /after 20 items: the list keeps room for rows/, HOLLOW],
    [4, /every field is blank/, TALL, '--field', 'title=h2'],
  ];
  await Promise.all(cases.map(async ([code, words, page, ...options], index) => {
    const url = server.route(`a.test/${index}`, page);
    const run = await monosurf(['browse', url, '--collect', '.row', '--json', ...options]);
    assert.match(run.error(code).message, words);
  }));
});

test('rows whose answer trickles in for longer than the patience are waited for', async (t) => {
  const { server, monosurf } = await setUp(t);
  server.route('slow.test/more', (_, response) => {
    response.writeHead(200, { 'content-type': 'application/json' }).write('"<p>Second');
    let parts = 50;
    const timer = setInterval(() => {
      if (parts-- > 0) return response.write(' ');
      clearInterval(timer);
      return response.end('"');
    }, 100);
  });
  const url = server.route('slow.test/', `<p>First</p><script>fetch('/more').then(async (reply) =>
    document.body.insertAdjacentHTML('beforeend', await reply.json()))</script>`);
  const run = await monosurf(['browse', url, '--collect', 'p']);
  assert.deepEqual(run.text().split('\n'), ['{"text":"First"}', '{"text":"Second"}']);
});
