// Every way in which a command without a browser changes the data folder, for faults to strike.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { SECRET, cookie } from '../login/support/account.js';
import { EXTENSION_ORIGIN, frame, repliesOf } from '../login/support/host.js';
import { Registry, plugin } from '../registry/support.js';
import { Home } from './home.js';

/** The description of a plugin that the person has edited, and which must never be lost. */
export const EDIT = 'My own work';

const jar = (size) => [cookie('sid', SECRET)]
  .concat(Array.from({ length: size - 1 }, (_, n) => cookie(`c${n}`, SECRET.repeat(500))));
const described = (domain, description) => plugin(domain, 'one', { description });

/** `prepare(home)` resolves with `start(home)`, which starts the program that makes the change. */
const command = (args, options) => async () => (home) => home.start(args, options);

async function prepareSync(home) {
  const bridge = home.start(['bridge', '--keep']);
  await bridge.printed('stderr', /armed/);
  const talk = (where, request) => where.spawn('monolex-native-host', [EXTENSION_ORIGIN], {
    input: frame({ version: 1, host: 'a.test', ...request }),
  });
  const [{ target }] = (await repliesOf(talk(home, { type: 'status' }))).replies;
  const start = (where) => talk(where, { type: 'import', target, cookies: jar(30) });
  return Object.assign(start, { end: () => bridge.stop() });
}

/** Whether the program said that it made its change. The host says so in its reply. */
export const claimsSuccess = ({ code, stdout }) => code === 0 && !stdout.includes('"ok":false');

/**
 * Resolves with `used`, a folder that has one of everything, and `changes`, each a
 * `{name, from, prepare}` whose `from` is the folder to try it on a copy of.
 */
export async function setUpChanges(box) {
  const registry = await Registry.start(box);
  const token = await registry.developer('ada', 'partner');
  const cookies = (size) => box.writeFile(`${size}.json`, JSON.stringify(jar(size)));
  const publish = (description) => Promise.all(['pulled.test', 'edited.test']
    .map((site) => registry.upload(site, described(site, description))));

  const fresh = new Home(box);
  fresh.write('sites/a.test.json', plugin('a.test'));
  const used = fresh.copy();
  await publish('First');
  for (const args of [
    ['sites', 'sign', 'a.test'], ['cookies', 'import', 'a.test', cookies(2)],
    ['profile', 'use', 'default'], ['grant', 'b.test'],
    ['registry', 'add', registry.url, '--key', registry.key], ['sites', 'pull', '--all'], ['sites'],
  ]) await used.ok(args);
  await publish('Second');
  used.write('sites/edited.test.json', described('edited.test', EDIT));
  used.write('sites/a.test.json', described('a.test', 'Changed'));

  const changes = [
    ['the first import', fresh, command(['cookies', 'import', 'a.test', cookies(2)])],
    ['the first signing', fresh, command(['sites', 'sign', 'a.test'])],
    ['an import', used, command(['cookies', 'import', 'a.test', cookies(20)])],
    ['a Sync', used, prepareSync],
    ['a grant', used, command(['grant', 'pulled.test', '--write'])],
    ['a logout', used, command(['logout', 'a.test'])],
    ['a signing', used, command(['sites', 'sign', 'a.test'])],
    ['a pull', used, command(['sites', 'pull', 'pulled.test'])],
    ['a pull over an edit', used, command(['sites', 'pull', 'edited.test', '--force'])],
    ['a reset', used, command(['sites', 'reset', 'edited.test'])],
    ['a registry login', used, command(['registry', 'login'], { input: token })],
    ['a new profile', used, command(['profile', 'new', 'other'])],
    ['removing a profile', used, command(['profile', 'rm', 'default', '--yes'])],
  ];
  return { used, changes: changes.map(([name, from, prepare]) => ({ name, from, prepare })) };
}

/**
 * Makes a change once, undisturbed. Resolves with `trial(disturb)`, which makes it again on a new
 * copy and checks what is left. `disturb(start, home)` resolves with the program's result.
 */
export async function rehearse({ from, prepare }) {
  async function onCopy(action) {
    const home = from.copy();
    const start = await prepare(home);
    const outcome = await action(start, home);
    await start.end?.();
    home.remove();
    return outcome;
  }
  const make = async (start, home) => {
    const result = await start(home).finished();
    assert.ok(claimsSuccess(result), `${result.command}\n${result.stderr}${result.stdout}`);
    return home.things();
  };
  const before = await onCopy((_, home) => home.things());
  const after = await onCopy(make);
  assert.notDeepEqual(after, before);
  assert.deepEqual(after.damage, []);

  return (disturb) => onCopy(async (start, home) => {
    const result = await disturb(start, home);
    const things = await home.things();
    const context = `after ${result.command}\n${result.stderr}`;
    for (const [name, thing] of Object.entries(things)) {
      if (!claimsSuccess(result) && isDeepStrictEqual(thing, before[name])) continue;
      assert.deepEqual(thing, after[name], `${name} is ${JSON.stringify(thing)} ${context}`);
    }
    assert.equal(home.keeps(EDIT), from.keeps(EDIT), `the edit is lost ${context}`);
    if (!isDeepStrictEqual(things, after)) {
      assert.deepEqual(await make(start, home), after, `a second try ${context}`);
    }
    return result;
  });
}
