// Two accounts, made for the test and removed after it. One has logins; the other must reach none.
import assert from 'node:assert/strict';
import { chmodSync, cpSync, lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { SECRET, accountPlugin, cookie, echo } from '../e2e/login/support/account.js';
import { binDir, descendantsOf, freePort, processesNaming, readProc, setUp, until }
  from '../e2e/support/index.js';

const needsRoot = { skip: process.getuid() !== 0 && 'needs root, to add accounts' };

/** Prints each path, of those on stdin, that this account can read, write or enter. */
const REACHABLE = `while read -r file; do
  if test -r "$file" -o -w "$file" -o -x "$file"; then echo "$file"; fi
done`;

/** Asks the keeper at a socket for its status, and prints the reply or the failure. */
const ASK_KEEPER = `require('net').connect(process.argv[1])
  .on('error', ({ code }) => console.log(code))
  .on('data', (reply) => (console.log(String(reply)), process.exit()))
  .write('{"id":1,"method":"Keeper.status","params":{}}\\0')`;

/** An account that is as careless as can be: its home is open to all, and its umask is 0. */
async function addAccount(box, role) {
  const name = `monosurf-${role}-${process.pid}`;
  const home = path.join(box.dir, role);
  (await box.run('useradd', ['--create-home', '--home-dir', home, '--user-group', name])).exits(0);
  chmodSync(home, 0o755);
  const env = { HOME: home, MONOSURF_HOME: undefined, XDG_RUNTIME_DIR: undefined };
  const start = (words, options) => box.spawn('setpriv', [
    `--reuid=${name}`, `--regid=${name}`, '--clear-groups', 'sh', '-c', 'umask 0; exec "$@"', 'sh',
    ...words,
  ], { ...options, env: { ...env, ...options?.env } });
  const run = (words, options) => start(words, options).finished();
  const uid = (await run(['id', '-u'])).text();
  const processes = () => processesNaming('')
    .filter(({ commandLine }) => commandLine)
    .filter(({ pid }) => readProc(pid, 'status').includes(`\nUid:\t${uid}\t`));

  box.defer(async () => {
    for (const { pid } of processes()) await box.run('sh', ['-c', `kill -9 ${pid}`]);
    await until(`the processes of ${name} to end`, () => processes().length === 0);
    (await box.run('userdel', ['--force', name])).exits(0);
  });
  return {
    start,
    run,
    processes,
    data: path.join(home, '.local/share/Monolex/monosurf'),
    ok: async (...args) => (await run(['monosurf', ...args])).exits(0),
  };
}

const within = (folder) =>
  [folder, ...readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name))];

test('one account can open no data file or keeper of another', needsRoot, async (t) => {
  const box = await setUp(t);
  const bin = path.join(box.dir, 'bin');
  cpSync(binDir, bin, { recursive: true });
  cpSync(process.execPath, path.join(bin, 'node'));
  box.env.PATH = `${bin}:/usr/sbin:/usr/bin:/sbin:/bin`;
  chmodSync(box.dir, 0o755);
  chmodSync(box.tmp, 0o1777);
  const owner = await addAccount(box, 'owner');
  const other = await addAccount(box, 'other');

  box.server.route('a.test/me', echo);
  const plugin = { description: 'A site', base_url: 'https://a.test', ...accountPlugin() };
  (await owner.run(['sh', '-ec', 'mkdir -p "$0/sites"; cat >"$0/sites/a.test.json"', owner.data],
    { input: JSON.stringify(plugin) })).exits(0);
  await owner.ok('sites', 'sign', 'a.test');
  await owner.ok('cookies', 'import', 'a.test',
    box.writeFile('login.json', JSON.stringify([cookie('sid', SECRET)])));
  await owner.ok('grant', 'a.test');
  assert.deepEqual((await owner.ok('a.test', 'me', '--json')).json(), [{ sent: `sid=${SECRET}` }]);
  await owner.start(['monosurf', 'bridge', 'a.test']).printed('stderr', /armed/);
  await owner.ok('open', 'https://a.test/me', '--ephemeral');
  const socket = path.join(owner.data, 'profiles/default/keeper.sock');
  const askKeeper = async (account) =>
    (await account.run(['node', '-e', ASK_KEEPER, socket])).text();

  await t.test("the browser's sandbox is on, and no secret is on a command line", async () => {
    const { pid } = (await owner.ok('profile', 'info', '--json')).json();
    const renderers = descendantsOf(pid).filter((child) => /=renderer/.test(child.commandLine));
    assert.ok(renderers.some((child) => /^Seccomp:\s*2/m.test(readProc(child.pid, 'status'))));
    for (const { commandLine } of owner.processes()) {
      assert.doesNotMatch(commandLine, RegExp(`${SECRET}|--no-sandbox|--remote-debugging-port`));
    }
  });

  await t.test("no file is in reach, not even a throwaway browser's", async () => {
    const temporary = within(box.tmp).slice(1);
    assert.ok(temporary.some((file) => file.includes('monosurf-run')));
    const files = [...within(owner.data), ...temporary];
    const reachable = (account) =>
      account.run(['sh', '-c', REACHABLE], { input: `${files.join('\n')}\n` });
    assert.match((await reachable(owner)).text(), /monosurf\.db/);
    assert.equal((await reachable(other)).text(), '');
  });

  await t.test('MonoSurf refuses the folder of another', async () => {
    const env = { MONOSURF_HOME: owner.data };
    const result = await other.run(['monosurf', 'a.test', 'me', '--json'], { env });
    assert.equal(result.error(1).code, 'foreign_folder');
  });

  await t.test("a profile on the same port never takes the other's browser", async () => {
    const port = `${await freePort()}`;
    for (const who of [owner, other]) await who.ok('profile', 'new', 'shared', '--port', port);
    await owner.ok('start', '--profile', 'shared');
    (await other.run(['monosurf', 'start', '--profile', 'shared'])).exits(5);
    await other.run(['monosurf', 'stop', '--profile', 'shared']);
    assert.equal((await owner.ok('profile', 'info', 'shared', '--json')).json().running, true);
  });

  await t.test('the keeper answers its owner alone, even in an open folder', async () => {
    assert.match(await askKeeper(owner), /keeper_pid/);
    assert.equal(await askKeeper(other), 'EACCES');
    for (let file = socket; file.startsWith(owner.data); file = path.dirname(file)) {
      chmodSync(file, 0o777);
    }
    assert.match(await askKeeper(other), /^(|ECONNRESET|EPIPE)$/);

    await owner.ok('grants');
    assert.equal(lstatSync(owner.data).mode & 0o777, 0o700);
  });
});
