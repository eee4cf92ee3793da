import assert from 'node:assert/strict';
import test from 'node:test';
import { openTerminal } from '../support/index.js';
import { setUpProfile } from './support.js';

const ECHO = 'https://a.test/echo';

/** Profiles "work" and, if asked, "home", each with a cookie of its name and leave to read. */
async function setUpProfiles(t, ...others) {
  const sandbox = await setUpProfile(t);
  const { monosurf, installPlugin } = sandbox;
  await installPlugin('a.test', {
    commands: { who: { url: '/echo', extract_js: '[{ cookie: document.body.innerText }]' } },
    display: { who: { template: '{cookie}' } },
  });
  for (const name of others) (await monosurf(['profile', 'new', name])).exits(0);
  for (const name of ['work', ...others]) {
    (await monosurf(['grant', 'a.test', '--profile', name])).exits(0);
    (await monosurf(['browse', `https://a.test/set?cookie=in=${name}`, '--profile', name])).exits(0);
  }
  return sandbox;
}

test('a site command takes the only profile, but browse stays ephemeral', async (t) => {
  const { monosurf } = await setUpProfiles(t);
  assert.equal((await monosurf(['a.test', 'who'])).text(), 'in=work');
  assert.equal((await monosurf(['browse', ECHO])).text(), 'none');
  (await monosurf(['browse', ECHO, '--profile', 'absent'])).exits(2);
});

test('--profile comes before the variable, and that before the default', async (t) => {
  const { monosurf } = await setUpProfiles(t, 'home');
  const seen = async (args, env) => (await monosurf(args, { env })).text();
  (await monosurf(['profile', 'use', 'home'])).exits(0);
  for (const command of [['browse', ECHO], ['a.test', 'who']]) {
    assert.equal(await seen(command), 'in=home');
    assert.equal(await seen(command, { MONOSURF_PROFILE: 'work' }), 'in=work');
    assert.equal(await seen([...command, '--profile', 'home'], { MONOSURF_PROFILE: 'work' }),
      'in=home');
  }
  assert.equal(await seen(['browse', ECHO, '--ephemeral'], { MONOSURF_PROFILE: 'work' }), 'none');
});

test('among several profiles a site command asks a person, and never guesses', async (t) => {
  const sandbox = await setUpProfiles(t, 'home');
  const { stderr } = (await sandbox.monosurf(['a.test', 'who'], { input: '1\n' })).exits(2);
  assert.match(stderr, /home, work[^]*--profile/);

  const terminal = await openTerminal(sandbox, ['sh', '-c', 'monosurf a.test who; cat']);
  const [, number] = await terminal.shows(/(\d) +work/);
  await terminal.type(`${number}\n`);
  await terminal.shows(/^in=work$/m);
});
