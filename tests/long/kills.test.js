// kill -9 at seeded moments. MONOSURF_KILLS is how many each test deals; MONOSURF_SEED picks them.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rehearse, setUpChanges } from '../e2e/faults/changes.js';
import { accountPlugin, cookie, setCookies, setUpAccount } from '../e2e/login/support/account.js';
import { startDesktop } from '../e2e/login/support/desktop.js';
import { sync } from '../e2e/login/support/host.js';
import { gate, setUp, until } from '../e2e/support/index.js';
import { startSession } from '../e2e/tray/support/tray.js';
import { Chance } from './support/chance.js';
import { browserProcessesOf, browsersOf, keepersOf } from './support/processes.js';

const KILLS = Number(process.env.MONOSURF_KILLS ?? 12);

/** Whether any of these processes was still there to be killed. */
const killAll = (processes) => processes.filter(({ pid }) => {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}).length > 0;

const killCommand = ({ child }) => child.kill('SIGKILL');
const victimsIn = (box) => ({
  command: killCommand,
  keeper: () => killAll(keepersOf(box)),
  browser: () => killAll(browsersOf(box)),
});

/**
 * Runs `round(strike, number)` until enough kills have been dealt. `strike(running, ended)` kills
 * the next of `victims` at some moment before `ended`, and resolves with its name, or with nothing
 * if it came too late. The first round is left alone, to learn how long one takes.
 */
async function deal(t, victims, round) {
  const chance = new Chance(t);
  const names = Object.keys(victims);
  let span;
  let dealt = 0;
  async function strike(running, ended = running.finished()) {
    const began = performance.now();
    const name = names[dealt % names.length];
    let over = false;
    const end = ended.then(() => {
      over = true;
      return performance.now() - began;
    });
    if (span) await Promise.race([end, chance.moment(span)]);
    if (span && !over && victims[name](running)) {
      dealt++;
      return name;
    }
    span = await end;
    return undefined;
  }
  for (let number = 0; dealt < KILLS; number++) await round(strike, number);
  t.diagnostic(`${dealt} kills`);
}

async function assertNothingLeft(box) {
  await box.ok('stop');
  await until('every process to end', () =>
    browserProcessesOf(box).length + keepersOf(box).length === 0);
}

/** A profile whose login is `sid=first`. */
async function setUpLogin(t, commands) {
  const plugin = accountPlugin();
  Object.assign(plugin.commands, commands);
  const box = await setUpAccount(t, { plugin });
  await box.ok('profile', 'use', 'work');
  await box.importCookies([cookie('sid', 'first')]);
  await box.ok('grant', 'a.test', '--write');
  assert.equal(await box.me(), 'sid=first');
  return box;
}

/** Returns `check(next, done)`: the login must be `next`, or unless `done`, what it was. */
function watchLogin(box) {
  let current = 'sid=first';
  return async (next, done, context) => {
    const sent = await box.me();
    assert.ok(sent === next || (!done && sent === current), `${sent}, not ${next}: ${context}`);
    current = sent;
  };
}

test('changes to the data folder', async (t) => {
  const { changes } = await setUpChanges(await setUp(t));
  for (const change of changes) {
    await t.test(change.name, async (each) => {
      const trial = await rehearse(change);
      await deal(each, { program: killCommand }, (strike) => trial(async (start, home) => {
        const running = start(home);
        await strike(running);
        return running.finished();
      }));
    });
  }
});

test('a throwaway browser ends with its command, and its folder with the next', async (t) => {
  const box = await setUp(t);
  const browse = ['browse', box.server.route('a.test/', 'Hello')];
  const { command, browser } = victimsIn(box);
  await deal(t, { command, browser }, async (strike) => {
    const running = box.start(browse);
    const victim = await strike(running);
    const { code, stdout, stderr } = await running.finished();
    assert.ok(code === 0 ? stdout === 'Hello\n' : code === 8 || victim === 'command', stderr);
    await until('the browser to end', () => browserProcessesOf(box).length === 0);
  });
  assert.equal((await box.monosurf(browse)).text(), 'Hello');
  assert.deepEqual(readdirSync(box.tmp), []);
});

test('a start that puts a saved login into the browser', async (t) => {
  const box = await setUpLogin(t);
  const check = watchLogin(box);
  await deal(t, victimsIn(box), async (strike, number) => {
    await box.ok('logout', 'a.test');
    await box.ok('stop');
    await box.importCookies([cookie('sid', `${number}`), cookie('twin', `${number}`)]);
    await box.ok('grant', 'a.test');
    const victim = await strike(box.start(['a.test', 'me']));
    await check(`sid=${number}; twin=${number}`, true, victim);
  });
  await assertNothingLeft(box);
});

test('a restore over a live login', async (t) => {
  const box = await setUpLogin(t);
  const check = watchLogin(box);
  await deal(t, victimsIn(box), async (strike, number) => {
    await box.importCookies([cookie(`only${number}`, '1'), cookie('sid', `${number}`)]);
    const running = box.start(['cookies', 'restore', 'a.test', '--replace']);
    const victim = await strike(running);
    await running.finished();
    await check(`only${number}=1; sid=${number}`, !victim, victim);
  });
  await assertNothingLeft(box);
});

test('a stop', async (t) => {
  const box = await setUpLogin(t);
  await deal(t, victimsIn(box), async (strike) => {
    const victim = await strike(box.start(['stop']));
    assert.equal(await box.me(), 'sid=first', victim);
  });
  await assertNothingLeft(box);
});

test('a write is sent at most once, and its outcome is never wrong', async (t) => {
  const actions = [{ type: '{text}', into: 'input' }, { click: 'button', sends: true }];
  const post = { url: '/form', intent: 'write', actions, evidence: { done: '#saved' } };
  const box = await setUpLogin(t, { post });
  box.server.route('a.test/form', '<form method=post action=/post><input name=n><button>Go');
  box.server.route('a.test/post', '<p id=saved>Saved');
  const codes = [];
  await deal(t, victimsIn(box), async (strike, number) => {
    const running = box.start(['a.test', 'post', `${number}`]);
    await strike(running);
    codes[number] = (await running.finished()).code;
    assert.equal(await box.me(), 'sid=first');
  });
  await assertNothingLeft(box);
  codes.forEach((code, number) => {
    const sent = box.server.requestsTo('a.test/post').filter(({ body }) => body === `n=${number}`);
    const allowed = code === 0 ? [1] : code === 9 || code === null ? [0, 1] : [0];
    assert.ok(allowed.includes(sent.length), `exit ${code} after ${sent.length} posts`);
  });
});

test('a harvest resumes to every row, once', async (t) => {
  const box = await setUpLogin(t);
  const rows = Array.from({ length: 200 }, (_, n) => `Row ${n}`);
  box.server.route('a.test/list', ({ query }) => {
    const from = Number(query.get('from'));
    const page = rows.slice(from, from + 40).map((row) => `<p>${row}</p>`);
    return `${page.join('')}<a href="?from=${from + 40}">Next</a>`;
  });
  await deal(t, victimsIn(box), async (strike, number) => {
    const file = path.join(box.dir, `${number}.jsonl`);
    const harvest = ['browse', 'https://a.test/list', '--collect', 'p', '--field', 'text=',
      '--next', 'a', '--limit', '200', '--output', file, '--resume'];
    const harvested = () => (existsSync(file) ? readFileSync(file, 'utf8') : '')
      .split('\n').filter(Boolean).map((line) => JSON.parse(line).text);
    const running = box.start(harvest);
    await strike(running);
    const { code } = await running.finished();
    assert.deepEqual(harvested(), code === 0 ? rows : rows.slice(0, harvested().length));
    await box.ok(...harvest);
    assert.deepEqual(harvested(), rows);
  });
  await assertNothingLeft(box);
});

/** Serves a sign-in page that needs no typing. Resolves once the window holds its cookie. */
function serveSignIn({ server }, number) {
  const signedIn = gate();
  const page = setCookies(`sid=${number}; HttpOnly`);
  server.route('a.test/login', { ...page, body: `<img src="/in?${number}">` });
  server.route(`a.test/in?${number}`, () => (signedIn.open(), 'ok'));
  return signedIn;
}

test('a login', async (t) => {
  const box = await setUpLogin(t);
  const { env } = await startDesktop(box);
  const check = watchLogin(box);
  await deal(t, victimsIn(box), async (strike, number) => {
    const signedIn = serveSignIn(box, number);
    const running = box.start(['login', 'a.test'], { env, input: null });
    signedIn.then(() => running.child.stdin.write('\n'));
    const victim = await strike(running);
    const { code, stderr } = await running.finished();
    await check(`sid=${number}`, code === 0, `${victim}\n${stderr}`);
  });
  await assertNothingLeft(box);
});

test('the tray, during a login or a Sync', async (t) => {
  const box = await setUpLogin(t);
  const { launch, startPanel } = await startSession(box);
  const check = watchLogin(box);
  const logins = async () =>
    (await box.json('audit')).filter(({ action }) => action === 'login').length;

  await deal(t, { tray: killCommand }, async (strike, number) => {
    const panel = await startPanel();
    const tray = launch();
    const before = await logins();
    await panel.click('Sync from Browser');
    await panel.showsIcon('armed');
    const signedIn = serveSignIn(box, number);
    await panel.click('Log In', 'a.test');
    const finishing = signedIn
      .then(() => sync(box, [cookie('sid', `${number}`, { httpOnly: true })]))
      .then(() => panel.click('Done: Logging in to a.test'))
      .then(() => until('the login', async () => tray.child.killed || (await logins()) > before));
    const victim = await strike(tray, finishing);
    await tray.stop();
    panel.stop();
    await check(`sid=${number}`, !victim);
    assert.deepEqual((await box.json('bridge', 'status')).armed, []);
  });
  await assertNothingLeft(box);
});
