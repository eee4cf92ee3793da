import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { setUp } from './support/index.js';

async function setUpPage(t, page = '<title>Plain</title><script>var own = 41</script>') {
  const sandbox = await setUp(t);
  const url = sandbox.server.route('a.test/', page);
  const evaluate = (script, args = [], options = {}) =>
    sandbox.monosurf(['browse', url, '--eval', script, ...args], options);
  return { ...sandbox, url, evaluate };
}

test('a string is printed as it is, and anything else as JSON', async (t) => {
  const { evaluate } = await setUpPage(t);
  assert.equal((await evaluate('document.title + \' "é"\\n2\'')).text(), 'Plain "é"\n2');
  assert.equal((await evaluate('document.title', ['--json'])).json(), 'Plain');
  const mixed = await evaluate('Promise.resolve({ n: own + 1, N: [0.1, null, true, 1e21] })');
  assert.deepEqual(mixed.json(), { n: 42, N: [0.1, null, true, 1e21] });
});

test('values that JSON lacks are not passed off as null', async (t) => {
  const { evaluate } = await setUpPage(t);
  for (const [script, printed] of [['NaN', 'NaN'], ['1n', '1'], ['undefined', 'undefined']]) {
    assert.equal((await evaluate(script)).text(), printed);
  }
});

test('a script that fails, or whose result cannot be printed, is a failure', async (t) => {
  const { evaluate } = await setUpPage(t);
  for (const [script, cause] of [
    ['throw new Error("it broke")', /it broke/],
    ['Promise.reject("it refused")', /it refused/],
    ['1 +', /SyntaxError/],
    ['window', /\w/],
    ['Array(2000).fill().reduce((inner) => [inner], [])', /deep|nest/i],
  ]) {
    const { stdout, stderr } = (await evaluate(script)).exits(1);
    assert.equal(stdout, '');
    assert.match(stderr, cause);
  }
});

test('a script that never ends meets the deadline, however many events it sends', async (t) => {
  const { evaluate, server } = await setUpPage(t);
  const results = await Promise.all([
    'new Promise(() => {})',
    'for (;;);',
    'new Promise(() => setInterval(() => history.replaceState(0, "", `#${own++}`), 100))',
  ].map((script) => evaluate(script, ['--timeout', '3'])));
  for (const result of results) result.exits(4);
  assert.ok(server.requestsTo('a.test/').length > 0);
});

test('a script is not run again when its page goes away', async (t) => {
  const { evaluate, server } = await setUpPage(t);
  server.route('a.test/next', '<p>next');
  server.route('a.test/ran', 'ok');
  const result = await evaluate(
    'fetch("/ran", { method: "POST" }).then(() => new Promise(() => location.assign("/next")))');
  assert.match(result.exits(7).stderr, /navigat/i);
  assert.equal(server.requestsTo('a.test/ran').length, 1);
});

test('half an emoji and a NUL lose none of the text around them', async (t) => {
  const { evaluate, monosurf, url } = await setUpPage(t, `<p></p><script>
    const cut = 'a' + '😀'.slice(0, 1) + 'b' + '😀'.slice(1) + 'c';
    document.title = document.querySelector('p').textContent = cut;
    console.log(cut);
  </script>`);
  assert.equal((await evaluate('cut')).text(), 'a\ufffdb\ufffdc');
  const { stdout, stderr } = (await monosurf(['browse', url, '--console'])).exits(0);
  for (const text of [stdout, stderr]) assert.match(text, /a\ufffdb\ufffdc/);
  const { title, nul } = (await evaluate('({ title: document.title, nul: "x\\0y" })')).json();
  assert.equal(title, 'a\ufffdb\ufffdc');
  assert.match(nul, /^x.y$/);
});

test('a 2 MB script from stdin and a 50 MB result arrive whole', async (t) => {
  const { evaluate } = await setUpPage(t);
  const input = `'${'é123456789'.repeat(200_000)}'.repeat(23)`;
  const text = (await evaluate('-', ['--timeout', '120'], { input })).text();
  assert.ok(text === 'é123456789'.repeat(4_600_000), `got ${text.length} characters`);
});

test('numbers keep their decimal point in a locale that writes a comma', async (t) => {
  const { evaluate, run, dir } = await setUpPage(t);
  (await run('localedef', ['-i', 'de_DE', '-f', 'ISO-8859-1', path.join(dir, 'de_DE')])).exits(0);
  const env = { LOCPATH: dir, LC_ALL: 'de_DE' };
  assert.equal((await run('locale', ['decimal_point'], { env })).text(), ',');
  const result = await evaluate('[1.5, 4102444800.25]', ['--timeout', '30.5'], { env });
  assert.deepEqual(result.json(), [1.5, 4102444800.25]);
});
