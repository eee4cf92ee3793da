import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { chromium } from 'playwright-core';
import { crashPagesOf, gate, html, json, openTerminal, until } from '../support/index.js';
import { startRelay } from '../support/relay.js';
import { parseLines, range, reports, warmSandbox } from './support.js';

const BY_ID = ['--collect', '.row', '--field', 'id=@data-id', '--field', 'text=', '--key', 'id'];
const ids = (text) => parseLines(text).map(({ id }) => Number(id));
const rows = (numbers) =>
  numbers.map((id) => `<p class="row" data-id="${id}" style="height: 90px">Row ${id}</p>`).join('');
const tenRows = (page) => json(rows(range(10, page * 10)));

/** 500 rows over 15 recycled nodes. Rows 7 and 8 read the same, and those from 250 come late. */
const VIRTUAL = `<div id="box" style="height: 300px; overflow: auto; position: relative">
  <div style="height: 15000px">${'<div class="row" style="position: absolute"></div>'.repeat(15)}
  </div></div><script>
  let known = 250, asked;
  function draw() {
    const first = Math.min(Math.floor(box.scrollTop / 30), 485);
    if (first + 15 > known) asked ??= fetch('/late').then(() => draw(known = 500));
    for (let id = first; id < Math.min(first + 15, known); id++) {
      const row = document.querySelectorAll('.row')[id % 15];
      Object.assign(row, { textContent: 'Row ' + (id === 8 ? 7 : id) }).dataset.id = id;
      row.style.top = id * 30 + 'px';
    }
  }
  (box.onscroll = draw)();</script>`;

/** 60 rows of 50 px in a box of 200, which draws only those in view. */
const windowed = ({ flow, side, offset, start = 0, known = 60 }) => `
  <div id="box" style="width: 200px; height: 200px; overflow: auto; display: flex; ${flow}">
  <div id="all" style="flex: 0 0 3000px; position: relative"></div></div><script>
  box.${offset} = ${start};
  (box.onscroll = () => {
    const first = Math.floor(Math.abs(box.${offset}) / 50);
    all.innerHTML = [0, 1, 2, 3, 4].map((n) => first + n).filter((id) => id < ${known}).map((id) =>
      \`<div class="row" data-id="\${id}" style="position: absolute; width: 50px; height: 50px;
        ${side}: \${id * 50}px"></div>\`).join('');
  })();</script>`;
const COLUMN = { flow: 'flex-direction: column', side: 'top', offset: 'scrollTop' };

/** Draws nothing new until it has been scrolled to its very end, and then a few frames late. */
const SLEEPER = `${windowed(COLUMN)}<script>const draw = box.onscroll;
  const later = (frames) => frames ? requestAnimationFrame(() => later(frames - 1)) : draw();
  let awake;
  box.onscroll = () => awake ? draw() : (awake = box.scrollTop > 2700) && later(3);</script>`;

/** Opens at its newest row, and fetches older ones at its top. */
const CHAT = `<div id="box" style="height: 200px; overflow: auto">${rows(range(10, 50))}</div>
  <script>let page = 5, busy;
  box.scrollTop = 1e6;
  box.onscroll = async () => {
    if (busy || box.scrollTop > 50 || !page) return;
    const older = await (await (busy = fetch('/older?page=' + --page))).json();
    const below = box.scrollHeight - box.scrollTop;
    box.insertAdjacentHTML('afterbegin', older);
    box.scrollTop = box.scrollHeight - below;
    busy = false;
  };</script>`;

/** Grows only in a tab that is drawn, since it needs an observer and an animation frame. */
const FEED = `<main id="list">${rows(range(10))}</main><footer>.</footer><script>
  let page = 0;
  new IntersectionObserver((changes) => changes.at(-1).isIntersecting &&
    requestAnimationFrame(async () => {
      const reply = await fetch('/more?page=' + ++page);
      if (reply.ok) list.insertAdjacentHTML('beforeend', await reply.json());
    })).observe(document.querySelector('footer'));</script>`;

describe('browse --collect', { concurrency: 2 }, async () => {
  const sandbox = await warmSandbox();
  const { server, monosurf, read } = sandbox;
  const collect = (url, ...options) => monosurf(['browse', url, ...BY_ID, '--json', ...options]);
  /** A feed of three pages of ten rows, after which `then` answers. */
  function serveFeed(host, then) {
    server.route(`${host}/more`, ({ query }) => {
      const page = Number(query.get('page'));
      return page < 3 ? tenRows(page) : then(page);
    });
    return server.route(`${host}/`, FEED);
  }

  test('a virtual list of 500 rows gives exactly 500, in order', async () => {
    server.route('virtual.test/late', () => new Promise((done) => setTimeout(done, 500, 'ok')));
    const run = await collect(server.route('virtual.test/', VIRTUAL), '--patience', '0.5');
    assert.deepEqual(ids(run.text()), range(500));
    const [{ items, stall_reason: reason }] = reports(run, 'collected');
    assert.deepEqual([items, reason], [500, 'no_growth']);
  });

  test('a virtual list that is slow to draw loses no row, with or without a sign', async () => {
    const signed = SLEEPER.replace('</div></div>', '</div><p class="end">That is all</div>');
    await Promise.all([[SLEEPER], [signed, '--until', '.end']].map(async ([page, ...until], n) => {
      const url = server.route(`sleeper.test/${n}`, page);
      assert.deepEqual(ids((await collect(url, '--patience', '1', ...until)).text()), range(60));
    }));
  });

  test('a list that runs upward or sideways is read to its end', async () => {
    server.route('ways.test/older', ({ query }) => tenRows(Number(query.get('page'))));
    const lists = {
      chat: CHAT,
      middle: windowed({ ...COLUMN, start: 1500 }),
      reversed: windowed({ ...COLUMN, flow: 'flex-direction: column-reverse', side: 'bottom' }),
      rightward: windowed({ flow: '', side: 'left', offset: 'scrollLeft' }),
      leftward: windowed({ flow: 'direction: rtl', side: 'right', offset: 'scrollLeft' }),
    };
    await Promise.all(Object.entries(lists).map(async ([name, page]) => {
      const run = await collect(server.route(`ways.test/${name}`, page), '--patience', '1');
      assert.deepEqual(ids(run.text()).sort((a, b) => a - b), range(60), name);
    }));
  });

  test('a list that stops short of its end is a failure', async () => {
    const once = (code) => `${rows(range(20))}<script>onscroll = () => ${code}</script>`;
    const stops = [
      ['incomplete', /"Load more" button/, `${rows([0])}<button>Load more</button>`],
      ['incomplete', /"\.end" never showed/, rows([0]), '--until', '.end'],
      ['incomplete', /still loading/, `<div aria-busy=true>${rows([0])}</div>`],
      ['list_gone', /is gone/, once('document.body.replaceChildren()')],
    ];
    await Promise.all(stops.map(async ([reason, words, page, ...options], index) => {
      const url = server.route(`short.test/${index}`, page);
      const { code, message } = (await collect(url, '--patience', '0.2', ...options)).error(3);
      assert.equal(code, reason);
      assert.match(message, words);
    }));
  });

  test('rows that fill only once they are in view are all read', async () => {
    const url = server.route('lazy.test/', `${'<p class="row" style="height: 90px">'.repeat(60)}
      <script>document.querySelectorAll('.row').forEach((row, id) => new IntersectionObserver(
        ([seen]) => seen.isIntersecting && row.append(row.dataset.id = id)).observe(row));
      </script>`);
    assert.deepEqual(ids((await collect(url, '--limit', '60')).text()), range(60));
  });

  test('a long list loses no row that is added at its end, in its middle or in place', async () => {
    const url = server.route('long.test/', `<main id="list">${rows(range(2500))}</main><script>
      const row = (id) => \`<p class="row" data-id="\${id}" style="height: 900px">\`;
      const changes = [
        () => list.insertAdjacentHTML('beforeend', row(2500)),
        () => (list.children[5].outerHTML = row(2501)),
        () => (list.children[6].dataset.id = 2502),
        () => list.children[7].insertAdjacentHTML('afterend', row(2503)),
      ];
      onscroll = () => changes.shift()?.(list.style.marginTop = (5 - changes.length) * 999 + 'px');
      </script>`);
    const run = await collect(url, '--limit', '2504');
    assert.deepEqual(ids(run.text()).sort((a, b) => a - b), range(2504));
  });

  test('a feed grows in a background tab, and in a minimised window, or fails', async (t) => {
    const url = serveFeed('hidden.test', () => json('<p class="end">That is all'));
    const env = { DISPLAY: await sandbox.startDisplay() };
    const { wsUrl, browser } = await sandbox.startChromium({ headless: false, env });
    for (const windowState of ['normal', 'minimized']) {
      const client = await chromium.connectOverCDP(wsUrl);
      const cdp = await client.newBrowserCDPSession();
      const { targetId } = await until('the first tab', async () =>
        (await cdp.send('Target.getTargets')).targetInfos.find(({ type }) => type === 'page'));
      const { windowId } = await cdp.send('Browser.getWindowForTarget', { targetId });
      await cdp.send('Browser.setWindowBounds', { windowId, bounds: { windowState } });
      await client.close();

      const run = await collect(url, '--until', '.end', '--cdp-url', wsUrl);
      assert.deepEqual(ids(run.text()), range(30));
      assert.equal(reports(run, 'collected')[0].stall_reason, 'end');
    }
    const refuses = ['Emulation.setFocusEmulationEnabled', 'Page.startScreencast'];
    const undrawn = await startRelay(t, wsUrl, { refuses });
    const run = await collect(url, '--patience', '0.2', '--cdp-url', undrawn);
    assert.equal(run.error(3).code, 'hidden');
    await browser.stop();
  });

  test('--next follows links and buttons to the end', async () => {
    server.route('pages.test/1', `${rows([0, 1])}<a class="next" href="2">Next</a>`);
    server.route('pages.test/2', `${rows([1, 2])}<button class="next" onclick="this.disabled = true;
      this.insertAdjacentHTML('beforebegin', '<p class=row data-id=3>=1+1')">More</button>`);
    const next = ['browse', 'pages.test/1', ...BY_ID, '--next'];
    const run = await monosurf([...next, '.next']);
    assert.deepEqual(ids(run.text()), range(4));
    assert.match(run.stderr, /items=4 .*stall_reason=end/);
    const table = await monosurf([...next, '.next', '--limit', '2', '--format', 'csv']);
    assert.deepEqual(table.text().trim().split(/\r?\n/), ['id,text', '0,Row 0', '1,Row 1']);
    assert.match((await monosurf([...next, '.nxt'])).stderr, /"\.nxt" led to no second page/);
  });

  test('--next reads all of each page, and a box below the fold grows', async () => {
    const paged = [1, 2].map((page) => server.route(`tables.test/${page}`,
      `${windowed(COLUMN).replace('data-id="${id}"', `data-id="\${id + ${(page - 1) * 60}}"`)}
      ${page === 1 ? '<a href="2">Next</a>' : ''}`));
    assert.deepEqual(ids((await collect(paged[0], '--next', 'a')).text()), range(120));

    serveFeed('boxed.test', () => json('<p class="end">That is all'));
    const boxed = server.route('boxed.test/',
      `<div style="margin-top: 500px; height: 600px; overflow: auto">${FEED}</div>`);
    assert.deepEqual(ids((await collect(boxed, '--until', '.end')).text()), range(30));
  });

  test('a wall, a block or a failed request is never the end of the list', async () => {
    const endings = [
      ['login_needed', 6, json('<form>Sign in <input type="password"></form>')],
      ['login_needed', 6, json('', { status: 401 })],
      ['rate_limited', 7, json('', { status: 429 })],
      ['http_status', 7, json('', { status: 500 })],
      ['challenge', 7, json('<form id="challenge-form">Are you human?</form>')],
      ['network', 7, { headers: { 'content-encoding': 'gzip' }, body: 'not gzip' }],
    ];
    await Promise.all(endings.map(async ([reason, code, reply], index) => {
      const run = await collect(serveFeed(`stop${index}.test`, () => reply));
      assert.equal(run.error(code).code, reason);
      assert.deepEqual(ids(run.stdout), range(30));
      assert.equal(reports(run, 'collected')[0].stall_reason, reason);
    }));
    server.route('wall.test/2', html('<input type="password">'));
    const paged = server.route('wall.test/1', `${rows([0])}<a href="2">Next</a>`);
    (await collect(paged, '--next', 'a', '--patience', '0.2')).exits(6);
  });

  test('a crash is a failure, and keeps what was collected', async () => {
    const url = serveFeed('crash.test', gate);
    const harvest = sandbox.start(['browse', url, ...BY_ID, '--ephemeral']);
    await harvest.printed('stdout', /"29"/);
    crashPagesOf(harvest.child.pid);
    assert.deepEqual(ids((await harvest.finished()).exits(8).stdout), range(30));
  });

  test('--resume continues after a kill, and nothing else touches the file', async () => {
    const rest = gate();
    const url = serveFeed('resume.test', (page) => rest.then(() => tenRows(page)));
    const output = ['--output', 'items.jsonl', '--limit', '50'];
    const first = sandbox.start(['browse', url, ...BY_ID, ...output]);
    await server.requested('resume.test/more?page=3');
    await until('30 items', () => read('items.jsonl').includes('"29"'));
    assert.equal((await collect(url, ...output, '--resume')).error(1).code, 'in_use');
    await first.stop();
    appendFileSync(`${sandbox.dir}/items.jsonl`, '{"id":"30","te');
    const before = read('items.jsonl');

    assert.equal((await collect(url, ...output)).error(1).code, 'exists');
    const other = await collect(url, ...output, '--resume', '--field', 'more=b');
    assert.equal(other.error(1).code, 'not_resumable');
    assert.equal(read('items.jsonl'), before);

    rest.open();
    const [report] = reports((await collect(url, ...output, '--resume')).exits(0), 'collected');
    assert.deepEqual(ids(read('items.jsonl')), range(50));
    assert.deepEqual([report.resumed, report.items, report.stall_reason], [30, 20, 'limit']);
  });

  test('progress shows on a terminal', async () => {
    const url = serveFeed('watched.test', gate);
    const command = ['monosurf', 'browse', url, ...BY_ID, '--output', 'watched.jsonl'];
    const terminal = await openTerminal(sandbox, command);
    await terminal.shows(/collected \d+/);
    await terminal.press('C-c');
  });
});
