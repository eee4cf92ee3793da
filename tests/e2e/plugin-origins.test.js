import assert from 'node:assert/strict';
import test from 'node:test';
import { redirect, setUp } from './support/index.js';

const WHERE = 'fetch("/ran").then(() => [{ host: location.hostname }])';
const hostsThatRan = (server) =>
  server.requests.filter(({ path }) => path === '/ran').map(({ host }) => host);

test("a plugin whose base_url is not its file's domain cannot be signed or run", async (t) => {
  const { server, monosurf, writePlugin } = await setUp(t);
  for (const base_url of [
    'https://other.test', 'https://a.test.other.test', 'https://a.test@other.test',
    'https://nota.test', 'https://other.test/a.test', 'https://other.test\\@a.test',
    'file://a.test/etc', 'a.test',
  ]) {
    writePlugin('a.test', { base_url, commands: { go: { url: '/', extract_js: WHERE } } });
    for (const args of [['sites', 'sign', 'a.test'], ['a.test', 'go']]) {
      const { code, stderr } = await monosurf(args);
      assert.ok([1, 5].includes(code), `${base_url}: exit ${code}`);
      assert.match(stderr, /base_url/);
    }
  }
  assert.deepEqual(server.requests, []);
});

test('base_url may have www, a port, or be localhost', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  for (const [domain, base_url, host] of [
    ['a.test', 'https://www.a.test:8443/', 'www.a.test'],
    ['localhost', `http://localhost:${server.port}`, 'localhost'],
  ]) {
    server.route(`${host}/page`, 'ok');
    const commands = { go: { url: '/page', extract_js: WHERE } };
    await installPlugin(domain, { base_url, commands });
    assert.deepEqual((await monosurf([domain, 'go', '--json'])).json(), [{ host }]);
  }
});

test("no spelling of a command's url reaches another host", async (t) => {
  const { server, monosurf, writePlugin } = await setUp(t);
  server.route('a.test/*', 'ok');
  for (const [url, ...args] of [
    ['@other.test/'], ['.other.test/'], ['//other.test/'], ['/\\other.test/'], ['/\t/other.test/'],
    ['https://other.test/'], ['https://a.test@other.test/'], ['https://a.test.other.test/'],
    ['javascript:fetch("https://other.test/")'], ['{query}', 'https://other.test/'],
    ['/{query}', '/other.test/'], ['/{id}/other.test/'], ['https://a.test{query}/', '.other.test'],
  ]) {
    writePlugin('a.test', { commands: { go: { url, extract_js: '[{ host: location.host }]' } } });
    await monosurf(['sites', 'sign', 'a.test']);
    const result = await monosurf(['a.test', 'go', ...args, '--json']);
    if (result.code === 0) assert.deepEqual(result.json(), [{ host: 'a.test' }], url);
    else assert.ok([1, 2, 5].includes(result.code), `${url}: ${result.stderr}`);
    assert.deepEqual(server.requests.filter(({ host }) => host.includes('other')), [], url);
  }
});

test('no script runs on a host that the page was redirected to', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  await installPlugin('a.test', { commands: { go: { url: '/', wait: 'h1', extract_js: WHERE } } });
  for (const [host, reply] of [
    ['nota.test', redirect('https://nota.test/')],
    ['a.test.other.test', '<script>onload = () => location = "//a.test.other.test"</script>'],
  ]) {
    server.route('a.test/', reply);
    server.route(`${host}/`, '<h1>Looks right</h1>');
    const { message } = (await monosurf(['a.test', 'go', '--json'])).error(5);
    assert.ok(message.includes(host), message);
  }
  assert.deepEqual(hostsThatRan(server), []);
});

test('a host in origins is shown when signing, and may be reached', async (t) => {
  const { server, monosurf, writePlugin } = await setUp(t);
  server.route('a.test/', redirect(server.route('friend.test/', 'ok')));
  writePlugin('a.test', {
    origins: ['friend.test'],
    commands: {
      moved: { url: '/', extract_js: WHERE },
      direct: { url: 'https://friend.test/', extract_js: WHERE },
    },
  });
  const { stdout, stderr } = (await monosurf(['sites', 'sign', 'a.test'])).exits(0);
  assert.match(stdout + stderr, /friend\.test/);
  for (const name of ['moved', 'direct']) (await monosurf(['a.test', name])).exits(0);
  assert.deepEqual(hostsThatRan(server), ['friend.test', 'friend.test']);
});
