import assert from 'node:assert/strict';
import test from 'node:test';
import { crashPagesOf, filesUnder, gate, patiently, shellQuote } from '../support/index.js';
import { setUpProfile } from './support.js';

const PLAIN = 'https://a.test/echo';
const STATE = `({
  global: typeof marker, name: window.name, session: Object.keys(sessionStorage),
  referrer: document.referrer, size: [innerWidth, innerHeight], opener: !!opener,
})`;
const LEAVE_STATE = `window.marker = window.name = sessionStorage.left = 'over';
  addEventListener('beforeunload', (event) => event.preventDefault());
  addEventListener('pagehide', () => (window.name = sessionStorage.late = 'over'));`;

/** Starts a command in the profile that waits for ever, and resolves once its page runs. */
async function startWaiting({ server, start }, place) {
  const url = server.route(place, `<script>onload = () => fetch('?up')</script>`);
  const command = start(['browse', url, '--profile', 'work', '--wait', '.no', '--timeout', '5m']);
  await server.requested(`${place}?up`);
  return command;
}

test("nothing that a command leaves in a tab reaches the tab's next user", async (t) => {
  const { server, browse } = await setUpProfile(t);
  const state = async (url) => (await browse(url, ['--eval', STATE])).json();
  const other = server.route('b.test/', 'ok');
  const fresh = await state(PLAIN);
  server.route('b.test/frame', '<script>sessionStorage.framed = 1</script>');

  for (const page of [
    `<script>${LEAVE_STATE}</script>`,
    `<script>${LEAVE_STATE} history.pushState(1, '', '/one');</script>`,
    `<script>${LEAVE_STATE} location.replace('${other}');</script>`,
    `<iframe src="https://b.test/frame"></iframe><script>${LEAVE_STATE}</script>`,
  ]) {
    const url = server.route('a.test/dirty', page);
    (await browse(url, ['--viewport', '321x234', '--eval', `${LEAVE_STATE} 1`])).exits(0);
    assert.deepEqual(await state(PLAIN), fresh, page);
    assert.deepEqual(await state(other), fresh, page);
  }
});

test('--insecure has the login of its site, and weakens no later command', async (t) => {
  const { server, browse, monosurf, env } = await setUpProfile(t);
  env.MONOSURF_BROWSER_ARGS = shellQuote(server.browserFlags({ trusted: false }));
  (await browse('http://a.test/set?cookie=old=1&cookie=kept=1')).exits(0);

  const script = `document.cookie = 'old=; Max-Age=0'; document.cookie = 'new=1';
    document.body.innerText`;
  assert.equal((await browse(PLAIN, ['--insecure', '--eval', script])).text(), 'old=1; kept=1');
  (await browse('https://a.test/strict')).exits(7);
  assert.equal((await browse('http://a.test/echo')).text(), 'kept=1; new=1');

  const input = `browse ${PLAIN} --insecure\nbrowse https://a.test/strict\n`;
  const { stdout } = await monosurf(['batch', '--jobs', '1'], { input });
  assert.match(stdout, /none.*\n.*"tls"/);
  assert.deepEqual(server.requestsTo('a.test/strict'), []);
});

test('a page stops running once its command has ended', async (t) => {
  const { server, browse } = await setUpProfile(t);
  const hungUp = gate();
  server.route('a.test/stream', (_, response) => void response.on('close', hungUp.open).write('.'));
  const url = server.route('a.test/first', 'first');
  (await browse(url, ['--eval', 'fetch("/stream").then((reply) => (window.kept = reply).ok)']))
    .exits(0);
  await patiently('the page to hang up', hungUp);
});

test('a page that spins, or loops on dialogs, spoils no later command', async (t) => {
  const { browse, cookies, startProfile } = await setUpProfile(t);
  (await startProfile()).exits(0);
  for (const script of ['for (;;);', 'for (;;) alert(1);']) {
    (await browse(PLAIN, ['--eval', `setTimeout(() => { ${script} }, 20), 1`])).exits(0);
    (await browse(PLAIN, ['--eval', script, '--timeout', '1'])).exits(4);
    assert.deepEqual(await cookies(), ['none'], script);
  }
});

test('a failed navigation never gives the page of the command before', async (t) => {
  const { server, browse, cookies, dir } = await setUpProfile(t);
  const headers = { 'content-disposition': 'attachment; filename=gift.bin' };
  for (const reply of [{ status: 204 }, { headers, body: 'x' }]) {
    assert.deepEqual(await cookies(), ['none']);
    assert.equal((await browse(server.route('a.test/no-page', reply))).exits(7).stdout, '');
  }
  assert.deepEqual(filesUnder(dir).filter((file) => file.includes('gift.')), []);
});

test('a command that is frozen under a flood, or killed, harms no other', async (t) => {
  const sandbox = await setUpProfile(t);
  const { server, start, cookies, info } = sandbox;
  const frozen = gate();
  server.route('b.test/go', () => frozen.then(() => 'go'));
  const script = `fetch('/go').then(() => (setTimeout(() => fetch('/sent')), 'x'.repeat(2e7)))`;
  const url = server.route('b.test/', 'ok');
  const slow = start(['browse', url, '--profile', 'work', '--eval', script]);
  await server.requested('b.test/go');
  slow.child.kill('SIGSTOP');
  frozen.open();
  await server.requested('b.test/sent');
  const { pid } = await info();
  assert.deepEqual(await cookies(), ['none']);

  await (await startWaiting(sandbox, 'a.test/killed')).stop('SIGKILL');
  assert.deepEqual(await cookies(), ['none']);
  slow.child.kill('SIGCONT');
  assert.equal((await slow.finished()).text().length, 2e7);
  assert.equal((await info()).pid, pid);
});

test('a crashed page fails its command, and the next one works', async (t) => {
  const sandbox = await setUpProfile(t);
  const command = await startWaiting(sandbox, 'a.test/doomed');
  crashPagesOf((await sandbox.info()).pid);
  (await command.finished()).exits(8);
  assert.deepEqual(await sandbox.cookies(), ['none']);
});

test('stopping a profile ends the commands that use it', async (t) => {
  const sandbox = await setUpProfile(t);
  const command = await startWaiting(sandbox, 'a.test/waiting');
  (await sandbox.stopProfile()).exits(0);
  (await command.finished()).exits(8);
  assert.equal((await sandbox.info()).running, false);
});
