// Many clients share one profile. MONOSURF_SOAK is the number of commands.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import test from 'node:test';
import { parseLines } from '../e2e/evidence/support.js';
import { cookie } from '../e2e/login/support/account.js';
import { descendantsOf, gate, html, json, readProc, setUp, until } from '../e2e/support/index.js';
import { Chance } from './support/chance.js';

const COMMANDS = Number(process.env.MONOSURF_SOAK ?? 10_000);
const CLIENTS = 16;
const ROUNDS = 10;
const MAX_IDLE_TABS = 4;
const SITES = ['a.test', 'b.test', 'c.test'];

const HEADING = '[{ text: document.querySelector("h1, pre").textContent }]';
const PLUGIN = {
  auth: { cookies: ['sid'] },
  commands: {
    page: { url: '/page?id={id}', wait: 'h1', wait_timeout: 50, extract_js: HEADING },
    data: { url: '/data?id={id}', mode: 'fetch', wait_timeout: 50, extract_js: HEADING },
    post: {
      url: '/form',
      intent: 'write',
      wait_timeout: 50,
      actions: [{ type: '{text}', into: 'input' }, { click: 'button', sends: true }],
      evidence: { done: 'h1' },
      extract_js: HEADING,
    },
  },
};

/** Every answer names its request and the login that came with it, so none can pass for another. */
function serve({ server }, site, { posts, arrivals }) {
  const answer = (id, { headers }) => `${id} ${headers.cookie}`;
  const id = (request) => request.query.get('id');
  server.route(`${site}/page`, (request) => `<h1>${answer(id(request), request)}</h1>
    <script>document.title = sessionStorage.id ?? 'clean'; sessionStorage.id = 'left'</script>`);
  server.route(`${site}/data`, (request) => json(answer(id(request), request)));
  server.route(`${site}/list`, (request) =>
    [0, 1, 2].map((row) => `<p>${answer(id(request) + row, request)}`).join(''));
  server.route(`${site}/gone`, html('Gone', { status: 410 }));
  server.route(`${site}/hang`, (request) => void arrivals.get(id(request)).open());
  server.route(`${site}/form`, '<form method=post action=/post><input name=id><button>Go');
  server.route(`${site}/post`, (request) => {
    const sent = new URLSearchParams(request.body).get('id');
    posts.set(sent, (posts.get(sent) ?? 0) + 1);
    return `<h1>${answer(sent, request)}</h1>`;
  });
}

/** Each job is `[weight, commands, run]`. */
function jobsFor(box, { posts, arrivals }) {
  const run = (...args) => box.monosurf([...args, '--timeout', '55']);
  const text = async (...args) => (await run(...args, '--json')).json()[0].text;
  const browse = ({ page }, ...args) => run('browse', page, ...args);
  return [
    [6, 1, async (job) => assert.equal((await browse(job)).text(), job.answer)],
    [4, 1, async (job) => assert.equal(await text(job.site, 'page', job.id), job.answer)],
    [6, 1, async (job) => assert.equal(await text(job.site, 'data', job.id), `"${job.answer}"`)],
    [3, 1, async (job) => {
      const script = '[location.search, document.title, history.length <= 2]';
      const seen = (await browse(job, '--eval', script)).json();
      assert.deepEqual(seen, [`?id=${job.id}`, 'clean', true]);
    }],
    [2, 1, async ({ site, id, answer }) => {
      assert.equal(await text(site, 'post', id), answer);
      assert.equal(posts.get(id), 1);
    }],
    [1, 1, async ({ site, id }) => {
      const list = `https://${site}/list?id=${id}`;
      const result = await run('browse', list, '--collect', 'p', '--limit', '3');
      assert.deepEqual(parseLines(result.text()).map((row) => row.text),
        [0, 1, 2].map((row) => `${id}${row} sid=${site}`));
    }],
    [1, 1, async (job) => {
      const [picture, log] = ['.png', '.jsonl'].map((type) => path.join(box.dir, job.id + type));
      (await browse(job, '--screenshot', picture, '--network-log', log)).exits(0);
      const urls = parseLines(readFileSync(log, 'utf8')).map(({ url }) => url);
      assert.deepEqual(urls.filter((url) => url.includes('/page')), [job.page]);
      for (const file of [picture, log]) rmSync(file);
    }],
    [1, 1, async ({ site }) => (await run('browse', `https://${site}/gone`)).exits(7)],
    [1, 1, async ({ site, id }) => {
      arrivals.set(id, gate());
      const running = box.start(['browse', `https://${site}/hang?id=${id}`, '--timeout', '5m']);
      await Promise.race([arrivals.get(id), running.finished()]);
      await running.stop();
      assert.equal(running.child.signalCode, 'SIGKILL', running.stderr);
    }],
    [1, 3, async ({ id, page, answer }) => {
      (await run('open', page, '--session', id)).exits(0);
      assert.equal((await run('eval', 'document.body.innerText', '--session', id)).text(), answer);
      (await box.monosurf(['close', '--session', id])).exits(0);
    }],
  ].flatMap(([weight, commands, start]) => Array(weight).fill({ commands, start }));
}

const megabytes = (pid, file, field) =>
  Number(readProc(pid, file).match(RegExp(`^${field}:\\s*(\\d+)`, 'm'))?.[1] ?? 0) / 1024;

/** Asks the browser, since the keeper would not count a tab that it has lost. */
async function countTabs({ home }) {
  const socket = net.connect(path.join(home, 'profiles/work/keeper.sock')).setEncoding('utf8');
  socket.write('{"id":1,"method":"Target.getTargets","params":{}}\0');
  let reply = '';
  while (!reply.endsWith('\0')) reply += await once(socket, 'data');
  await once(socket.end(), 'close');
  const { targetInfos } = JSON.parse(reply.slice(0, -1)).result;
  return targetInfos.filter(({ type }) => type === 'page').length;
}

/** What the keeper and the browser hold, once the keeper has closed its spare tabs. */
async function measure(box, { keeper }) {
  const tabs = await until('the spare tabs to close', async () => {
    const count = await countTabs(box);
    return count <= MAX_IDLE_TABS && count;
  });
  return {
    tabs,
    descriptors: readdirSync(`/proc/${keeper}/fd`).length,
    keeperMB: megabytes(keeper, 'status', 'RssAnon'),
    browserMB: descendantsOf(keeper)
      .reduce((sum, { pid }) => sum + megabytes(pid, 'smaps_rollup', 'Pss_Anon'), 0),
  };
}

test(`${COMMANDS} mixed commands from ${CLIENTS} clients`, async (t) => {
  const box = await setUp(t);
  const ok = async (...args) => (await box.monosurf(args)).exits(0);
  const seen = { posts: new Map(), arrivals: new Map() };
  await ok('profile', 'new', 'work');
  await ok('profile', 'use', 'work');
  for (const site of SITES) {
    serve(box, site, seen);
    await box.installPlugin(site, PLUGIN);
    const login = JSON.stringify([cookie('sid', site, { domain: site })]);
    await ok('cookies', 'import', site, box.writeFile('login.json', login));
    await ok('grant', site, '--write');
  }
  const processes = async () => {
    const { pid, keeper_pid: keeper } = (await ok('profile', 'info', '--json')).json();
    return { pid, keeper };
  };
  await ok('start');
  const first = await processes();

  const chance = new Chance(t);
  const jobs = jobsFor(box, seen);
  const rounds = [];
  let done = 0;
  async function client(goal) {
    while (done < goal) {
      const [site, { commands, start }] = [chance.pick(SITES), chance.pick(jobs)];
      const id = `n${done}x`;
      done += commands;
      await start({ site, id, page: `https://${site}/page?id=${id}`, answer: `${id} sid=${site}` });
    }
  }
  for (let round = 1; round <= ROUNDS; round++) {
    const goal = (COMMANDS * round) / ROUNDS;
    await Promise.all(Array.from({ length: CLIENTS }, () => client(goal)));
    const held = await measure(box, first);
    rounds.push(held);
    console.log(`${done} commands: ${held.tabs} tabs; keeper ${held.descriptors} descriptors, ` +
      `${held.keeperMB.toFixed(2)} MB; browser ${held.browserMB.toFixed(0)} MB`);
  }

  assert.deepEqual(await processes(), first);
  const growth = (key) => {
    const least = (some) => Math.min(...some.map((held) => held[key]));
    return least(rounds.slice(-3)) - least(rounds.slice(1, 4));
  };
  assert.equal(growth('descriptors'), 0);
  assert.ok(growth('keeperMB') < 0.25, `the keeper grew by ${growth('keeperMB')} MB`);
  assert.ok(growth('browserMB') < 200, `the browser grew by ${growth('browserMB')} MB`);
});
