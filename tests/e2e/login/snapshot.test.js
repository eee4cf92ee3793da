import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { SECRET, assertNoSecretStored, cookie, setUpAccount } from './support/account.js';
import { EXTENSION_ORIGIN, arm, ask, frame, hostPath, repliesOf } from './support/host.js';
import { startKeyring } from './support/keyring.js';

const storeOf = (box) => path.join(box.home, 'monosurf.db');

function keyFileOf(box) {
  const folder = path.join(box.home, 'keys');
  const name = existsSync(folder) && readdirSync(folder).find((file) => /^snapshots/.test(file));
  return name ? path.join(folder, name) : undefined;
}

const finding = async (box, check) =>
  JSON.parse((await box.monosurf(['doctor', '--json'])).stdout).find((row) => row.check === check);

/** Runs `action` while a file has other content. */
async function whileAltered(file, alter, action) {
  const original = readFileSync(file);
  writeFileSync(file, alter(Buffer.from(original)));
  const result = await action();
  writeFileSync(file, original);
  return result;
}

test('each kind of harm to a snapshot or its key has its own error', async (t) => {
  const box = await setUpAccount(t);
  await box.ok('grant', 'a.test');
  await box.importCookies([cookie('sid', SECRET)]);
  const ours = readFileSync(storeOf(box)).indexOf('MSSNAP');
  const twin = box.cookieFile([cookie('sid', SECRET, { domain: 'b.test' })]);
  await box.ok('cookies', 'import', 'b.test', twin);
  await box.ok('start');
  const key = keyFileOf(box);
  assert.equal(statSync(key).mode & 0o777, 0o600);
  assert.match((await finding(box, 'login key')).detail, /owner-only file/);

  // The two snapshots are of one length, and the first ends its page of the store.
  const length = 4096 - (ours % 4096);
  const middle = ours + 60;
  const harms = {
    wrong_key: [key, () => 'ab'.repeat(32)],
    key_malformed: [key, () => 'hunter2'],
    damaged_snapshot: [storeOf(box), (bytes) => bytes.fill(~bytes[middle], middle, middle + 1)],
    not_a_snapshot: [storeOf(box), (bytes) => bytes.fill('[{"name":"sid"}]', ours, ours + length)],
    swapped_snapshot: [storeOf(box), (bytes) => {
      const theirs = bytes.indexOf('MSSNAP');
      return bytes.copyWithin(ours, theirs, theirs + length);
    }],
  };
  for (const [code, [file, alter]] of Object.entries(harms)) {
    assert.equal((await whileAltered(file, alter, () => box.fails(1, 'a.test', 'me'))).code, code);
  }
  const damage = await whileAltered(...harms.damaged_snapshot, () => finding(box, 'login a.test'));
  assert.match(damage.fix, /monosurf cookies forget a\.test/);
  assert.deepEqual(box.server.requestsTo('a.test/me'), []);
  assert.equal(await box.me(), `sid=${SECRET}`);
});

test('a lost key is replaced only once no snapshot needs it', async (t) => {
  const box = await setUpAccount(t);
  const file = box.cookieFile([cookie('sid', '1')]);
  await box.ok('cookies', 'import', 'a.test', file);
  rmSync(keyFileOf(box));

  assert.equal((await box.fails(1, 'cookies', 'import', 'a.test', file)).code, 'key_missing');
  assert.equal(keyFileOf(box), undefined);
  await box.ok('cookies', 'forget', 'a.test');
  await box.ok('cookies', 'import', 'a.test', file);
});

test('a kill in the middle of a save leaves the old snapshot', async (t) => {
  const box = await setUpAccount(t);
  await box.importCookies([cookie('sid', 'old')]);
  const bridge = await arm(box, 'a.test');
  const { target } = await ask(box, { type: 'status' });
  const cookies = Array.from({ length: 150 }, (_, n) => cookie(`c${n}`, SECRET.repeat(600)));
  cookies.push(cookie('sid', 'new'));
  const input = frame({ version: 1, type: 'import', host: 'a.test', target, cookies });

  // The system kills the host when the store outgrows this limit, half way through the commit.
  const limit = statSync(storeOf(box)).size + 100_000;
  const limited = ['--core=0', `--fsize=${limit}`, hostPath, EXTENSION_ORIGIN];
  assert.equal((await repliesOf(box.spawn('prlimit', limited, { input }))).signal, 'SIGXFSZ');
  await bridge.stop();
  assertNoSecretStored(box);

  assert.deepEqual(await box.json('grants'), []);
  await box.ok('grant', 'a.test');
  assert.equal(await box.me(), 'sid=old');
});

test('the key lives in a real keyring, and a locked one never leads to a new key', async (t) => {
  const box = await setUpAccount(t);
  const file = box.cookieFile([cookie('sid', SECRET)]);
  const importFails = async () => (await box.fails(1, 'cookies', 'import', 'a.test', file)).code;
  await box.ok('grant', 'a.test');
  await box.ok('start');
  const keyring = await startKeyring(box);
  Object.assign(box.env, keyring.env);

  await keyring.lock();
  assert.equal(await importFails(), 'keyring_locked');
  await keyring.unlock();
  await box.ok('cookies', 'import', 'a.test', file);
  assert.match((await finding(box, 'login key')).detail, /in the system keyring/);

  await keyring.lock();
  assert.equal((await box.fails(1, 'a.test', 'me')).code, 'keyring_locked');
  assert.equal(await importFails(), 'keyring_locked');
  await keyring.stop();
  assert.equal(await importFails(), 'no_keyring');
  await keyring.unlock();
  assert.equal(await box.me(), `sid=${SECRET}`);

  const items = await keyring.items();
  assert.equal(items.length, 1);
  await keyring.remove(items[0]);
  assert.equal(await importFails(), 'key_missing');
  await keyring.lock();
  assert.equal(await box.me(), `sid=${SECRET}`, 'a live login needs no key');
  assert.equal(keyFileOf(box), undefined);
});
