// Lists that draw late, out of order or in the wrong place. A harvest must get each row once.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { parseLines, range, warmSandbox } from '../e2e/evidence/support.js';
import { repoRoot } from '../e2e/support/index.js';

const ROWS = 120;
const TOOLS = `<!doctype html><body style="margin: 0"><script>
  const row = (id, style = 'height: 50px') =>
    \`<div class="row" data-id="\${id}" style="\${style}">Row \${id}</div>\`;
  const all = Array.from({ length: ${ROWS} }, (_, id) => id);
  const debounced = (draw, ms, timer) => () => (clearTimeout(timer), timer = setTimeout(draw, ms));
</script>`;

/** Rows of 50 px in the window. `drawn` is code for the ids to draw, from those `inView`. */
const virtual = ({ drawn = 'inView', wait = 0, around = (list) => list, more = '' }) => `
  ${around(`<div id="list" style="flex: 1; position: relative; height: ${ROWS * 50}px"></div>`)}
  <script>const draw = () => {
    const top = -list.getBoundingClientRect().top;
    const inView = all.filter((id) => id * 50 + 50 > top && id * 50 < top + innerHeight);
    list.innerHTML = (${drawn}).map((id) =>
      row(id, \`position: absolute; width: 100%; height: 50px; top: \${id * 50}px\`)).join('');
  };
  ${more};
  draw();
  onscroll = debounced(draw, ${wait});</script>`;

const besideSidebar = (content) => `<div style="display: flex; align-items: start">${content}
  <aside style="width: 200px; height: 15000px">Links</aside></div>`;

/** Grows when its trigger shows, which stands between `before` and `after`. */
const feed = (after, before = '') => `<div id="list"></div>${before}<p id="trigger">.</p>${after}
  <script>
  const add = () =>
    list.insertAdjacentHTML('beforeend', all.splice(0, 40).map((id) => row(id)).join(''));
  add();
  new IntersectionObserver(([seen]) => seen.isIntersecting && add()).observe(trigger);</script>`;
const REPEATED = '<div class="row" data-id="0" style="height: 400px">Popular</div>'.repeat(4);

const LISTS = {
  'has other rows below it': [feed(`<div style="margin-top: 30px">${REPEATED}</div>`)],
  'has other rows in a box beside it':
    [feed(`<aside style="position: fixed; top: 0; right: 0; height: 300px; overflow: auto">
      ${REPEATED}</aside>`)],
  'is in a box that hides its scroll bar': [`<div id="box" style="height: 400px; overflow: hidden">
    ${virtual({ more: 'box.onscroll = draw' })}</div>`],
  'is on a page that never stops polling':
    [`${feed('')}<script>setInterval(() => fetch('/news?since=' + Date.now()), 500)</script>`,
      '--timeout', '25'],
  'repeats a page': [`<script>const page = Number(location.search.slice(1));
    const first = [0, 0, 60][page];
    document.write(all.slice(first, first + 60).map((id) => row(id)).join(''));
    if (page < 2) document.write(\`<a href="?\${page + 1}">Next</a>\`);</script>`, '--next', 'a'],
  'shows its end, and draws nothing until it is in view': [virtual({
    around: (list) => `<header style="height: 1000px">Site</header>${list}<p class="end">End</p>`,
  }), '--until', '.end'],
  'draws after a pause, beside a longer sidebar': [virtual({ wait: 150, around: besideSidebar })],
  'keeps its last row drawn': [virtual({ wait: 150, drawn: 'inView.concat(all.at(-1))' })],
  'draws nothing until it is in view':
    [virtual({ around: (list) => `<header style="height: 1000px">Site</header>${list}` })],
  'shows its end before its data has come': [virtual({
    around: (list) => `${list}<p class="end">That is all</p>`,
    drawn: 'inView.filter((id) => id < known)',
    more: 'let known = 0; setInterval(() => known < all.length && draw(known += 40), 700)',
  }), '--until', '.end'],
  'fills each slot a while after it shows': [`<script>for (const id of all) {
    const slot = document.body.appendChild(document.createElement('div'));
    slot.style.height = '100px';
    let timer;
    new IntersectionObserver((changes) => {
      clearTimeout(timer);
      slot.innerHTML = '';
      if (!changes.at(-1).isIntersecting) return;
      timer = setTimeout(() => (slot.innerHTML = row(id, 'height: 100px')), (id * 7) % 5 * 60);
    }).observe(slot);
  }</script>`],
  'has columns of uneven cards': [`<div id="list" style="position: relative"></div><script>
    const ends = [0, 0, 0];
    const cards = all.map((id) => {
      const [top, height] = [Math.min(...ends), 100 + (id * 2) % 7 * 90];
      const column = ends.indexOf(top);
      ends[column] += height + 10;
      return { top, height, html: row(id, \`position: absolute; width: 30%;
        left: \${column * 33}%; top: \${top}px; height: \${height}px\`) };
    });
    list.style.height = Math.max(...ends) + 'px';
    const draw = () => (list.innerHTML = cards
      .filter(({ top, height }) => top + height > scrollY && top < scrollY + innerHeight)
      .map(({ html }) => html).join(''));
    draw();
    onscroll = debounced(draw, 100);</script>`],
  'has its trigger past an advert, beside a longer sidebar':
    [besideSidebar(`<div>${feed('', '<p style="height: 1200px">Advert</p>')}</div>`)],
  'draws the second half of each page late': [`<div id="list"></div><button id="on">Next</button>
    <script>const take = (count) => all.splice(0, count).map((id) => row(id)).join('');
    list.innerHTML = take(40);
    on.onclick = () => {
      list.innerHTML = take(20);
      setTimeout(() => (list.innerHTML += take(20), on.disabled = !all.length), 300);
    };</script>`, '--next', 'button'],
};

const VIRTUOSO = `
  import { useState } from 'react';
  import { createRoot } from 'react-dom/client';
  import { Virtuoso } from 'react-virtuoso';
  const common = { style: { height: 400 }, totalCount: ${ROWS}, itemContent: (id) =>
    <div className="row" data-id={id} style={{ height: 30 + (id * 4) % 5 * 35 }}>Row {id}</div> };
  function Chat() {
    const [count, setCount] = useState(40);
    return <Virtuoso {...common} totalCount={count} firstItemIndex={${ROWS} - count}
      initialTopMostItemIndex={39}
      startReached={() => setTimeout(setCount, 300, Math.min(${ROWS}, count + 40))} />;
  }
  const seek = { enter: (speed) => Math.abs(speed) > 50, exit: (speed) => Math.abs(speed) < 10 };
  const lists = {
    plain: <Virtuoso {...common} />,
    pinned: <Virtuoso {...common} topItemCount={2} />,
    placeholders: <Virtuoso {...common} scrollSeekConfiguration={seek}
      components={{ ScrollSeekPlaceholder: ({ height }) => <div style={{ height }} /> }} />,
    chat: <Chat />,
  };
  createRoot(document.querySelector('main')).render(lists[location.search.slice(1)]);`;

describe('a harvest gets every row', { concurrency: 2 }, async () => {
  const { server, monosurf } = await warmSandbox();
  async function assertWhole(url, ...options) {
    const collect = ['browse', url, '--collect', '.row', '--field', 'id=@data-id'];
    const run = await monosurf([...collect, ...options]);
    const ids = parseLines(run.text()).map(({ id }) => Number(id));
    assert.deepEqual(ids.sort((a, b) => a - b), range(ROWS));
  }

  for (const [index, [habit, [page, ...options]]] of Object.entries(LISTS).entries()) {
    test(`of a list that ${habit}`, () =>
      assertWhole(server.route(`a.test/${index}`, TOOLS + page), ...options));
  }

  const { outputFiles } = buildSync({
    stdin: { contents: VIRTUOSO, loader: 'jsx', resolveDir: repoRoot },
    bundle: true, minify: true, write: false, jsx: 'automatic',
  });
  server.route('b.test/app.js', { body: outputFiles[0].text });
  const app = server.route('b.test/', '<!doctype html><main></main><script src=/app.js></script>');
  for (const kind of ['plain', 'pinned', 'placeholders', 'chat']) {
    test(`of React Virtuoso, which guesses heights: ${kind}`, () => assertWhole(`${app}?${kind}`));
  }
});
