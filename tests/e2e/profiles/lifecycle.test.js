import assert from 'node:assert/strict';
import { mkdirSync, readlinkSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import test from 'node:test';
import {
  descendantsOf, findProgram, isAlive, processesNaming, readProc, until,
} from '../support/index.js';
import { kill, setUpPortProfile, setUpProfile } from './support.js';

const LISTENING = '0A';

/** The TCP sockets on which these processes listen. */
function listenersOf(pids) {
  const listening = ['tcp', 'tcp6']
    .flatMap((table) => readProc('self', `net/${table}`).split('\n'))
    .map((row) => row.trim().split(/\s+/))
    .filter((fields) => fields[3] === LISTENING)
    .map((fields) => `socket:[${fields[9]}]`);
  const targetOf = (link) => {
    try {
      return readlinkSync(link);
    } catch {
      return ''; // It was closed while we looked.
    }
  };
  return pids
    .flatMap((pid) => readdirSync(`/proc/${pid}/fd`).map((fd) => targetOf(`/proc/${pid}/fd/${fd}`)))
    .filter((target) => listening.includes(target));
}

test('start and stop can be repeated, and a running profile opens no port', async (t) => {
  const { startProfile, stopProfile, info, run, home } = await setUpProfile(t);
  // A shell's $(…) ends only when nothing holds its pipe.
  (await run('sh', ['-c', 'said=$(monosurf start --profile work 2>&1)'])).exits(0);
  const { running, pid, keeper_pid, data_dir } = await info();
  assert.equal(running, true);
  assert.ok(readProc(pid, 'cmdline').includes(`--user-data-dir=${data_dir}`));
  assert.deepEqual(listenersOf([pid, keeper_pid]), []);
  assert.equal(statSync(path.join(home, 'profiles/work')).mode & 0o077, 0);

  (await startProfile()).exits(0);
  assert.equal((await info()).pid, pid);
  (await stopProfile()).exits(0);
  assert.deepEqual([isAlive(pid), isAlive(keeper_pid)], [false, false]);
  assert.equal((await info()).running, false);
  (await stopProfile()).exits(0);
});

const shell = findProgram('chromium-headless-shell', 'chrome-headless-shell');
for (const [kind, setUp, skip] of [
  ['private', setUpProfile],
  ['port', setUpPortProfile],
  ['headless shell', setUpShellProfile, !shell && 'the headless shell is not installed'],
]) {
  test(`a ${kind} profile keeps its logins however it ends, and recovers`, { skip }, async (t) => {
    const { setCookies, cookies, stopProfile, info, server } = await setUp(t);
    const endings = {
      stop: async () => (await stopProfile()).exits(0),
      shutdown: async () => kill((await info()).keeper_pid, 'SIGTERM'),
    };
    for (const [name, end] of Object.entries(endings)) {
      await setCookies(`pref=${name}; Max-Age=999`, `__Host-sid=${name}; HttpOnly; Secure; Path=/`);
      await end();
      assert.deepEqual(await cookies(), [`__Host-sid=${name}`, `pref=${name}`]);
    }
    assert.equal(server.requestsTo('a.test/set').length, 2, 'no old tab loads again');

    for (const victim of ['pid', 'keeper_pid']) {
      await kill((await info())[victim]);
      assert.deepEqual(await cookies(), ['__Host-sid=shutdown', 'pref=shutdown'], victim);
    }
  });
}

async function setUpShellProfile(t) {
  const sandbox = await setUpProfile(t);
  sandbox.env.MONOSURF_BROWSER = shell;
  return sandbox;
}

test('a browser that has hung is named, with the way out', async (t) => {
  const { startProfile, cookies, info } = await setUpProfile(t);
  (await startProfile()).exits(0);
  const { pid } = await info();
  process.kill(pid, 'SIGSTOP');
  const result = await startProfile(['--timeout', '200ms'])
    .finally(() => process.kill(pid, 'SIGCONT'));
  assert.match(result.exits(4).stderr, /does not answer[^]*monosurf stop/);
  assert.deepEqual(await cookies(), ['none']);
});

test('an idle profile stops by itself, but not under a command', async (t) => {
  const { browse, cookies, info, home } = await setUpProfile(t, ['--idle', '1']);
  const linger = 'document.cookie = "sid=1"; new Promise((done) => setTimeout(done, 1500, "up"))';
  assert.equal((await browse('https://a.test/echo', ['--eval', linger])).text(), 'up');
  // Asking the keeper for its state would count as a use.
  await until('the browser to end', () => processesNaming(`-dir=${home}/`).length === 0);
  assert.equal((await info()).running, false);
  assert.deepEqual(await cookies(), ['sid=1']);
});

test('twelve commands at once on a stopped profile are answered by one browser', async (t) => {
  const { server, monosurf, installPlugin, info } = await setUpProfile(t);
  // No page is sent until all twelve are asked for, so each must have a tab of its own.
  const hosts = ['a.test', 'b.test', 'c.test'];
  const pages = hosts.flatMap((host) => [0, 1, 2, 3].map((number) => `${host}/${number}`));
  for (const page of pages) {
    server.route(page, async () => {
      await Promise.all(pages.map((other) => server.requested(other)));
      return `<h1>${page}</h1>`;
    });
  }
  for (const host of hosts) {
    const extract_js = '[{ page: document.body.innerText }]';
    await installPlugin(host, { commands: { get: { url: '/{id}', wait: 'h1', extract_js } } });
    (await monosurf(['grant', host])).exits(0);
  }

  const results = await Promise.all(pages.map((page) => {
    const [host, id] = page.split('/');
    return monosurf([host, 'get', id, '--json', '--timeout', '50']);
  }));
  assert.deepEqual(results.map((result) => result.json()[0].page), pages);
  const { pid, data_dir } = await info();
  const browsers = processesNaming(`--user-data-dir=${data_dir} --remote-debugging-pipe`);
  // A child has its parent's command line until it starts its own program.
  const children = descendantsOf(pid).map((child) => child.pid);
  const pids = browsers.map((browser) => browser.pid).filter((other) => !children.includes(other));
  assert.deepEqual(pids.filter(isAlive), [pid]);
});

test('a data folder with a long, odd name holds a running profile', async (t) => {
  const { monosurf, env, dir, cookies, setCookies } = await setUpProfile(t);
  env.MONOSURF_HOME = path.join(dir, "it's 数据 ".repeat(12), 'x'.repeat(150));
  (await monosurf(['profile', 'new', 'work'])).exits(0);
  await setCookies('sid=1');
  assert.deepEqual(await cookies(), ['sid=1']);
});

async function lockFolder({ info }, owner) {
  const { data_dir } = await info();
  mkdirSync(data_dir, { recursive: true });
  symlinkSync(owner, path.join(data_dir, 'SingletonLock'));
  return path.join(data_dir, 'SingletonLock');
}

test('a lock is cleared when its process number now belongs to somebody else', async (t) => {
  const sandbox = await setUpProfile(t);
  const { child } = sandbox.spawn('cat', [], { input: null });
  await lockFolder(sandbox, `${hostname()}-${child.pid}`);
  (await sandbox.startProfile()).exits(0);
  assert.ok(isAlive(child.pid));
});

test("another machine's lock is explained, and kept", async (t) => {
  const sandbox = await setUpProfile(t);
  const lock = await lockFolder(sandbox, 'other-host-123');
  assert.match((await sandbox.startProfile()).exits(5).stderr, /other-host[^]*SingletonLock/);
  assert.equal(readlinkSync(lock), 'other-host-123');
});

test('a profile that is open in a browser of somebody else is not shared or deleted', async (t) => {
  const { startChromium, startProfile, monosurf, info } = await setUpProfile(t);
  const { browser } = await startChromium({ userDataDir: (await info()).data_dir });
  const family = [browser.child, ...descendantsOf(browser.child.pid)];
  const { stderr } = (await startProfile()).exits(5);
  assert.ok(family.some(({ pid }) => stderr.includes(`pid ${pid}`)), stderr);
  (await monosurf(['profile', 'rm', 'work', '--yes'])).exits(5);
  assert.ok(isAlive(browser.child.pid));
});
