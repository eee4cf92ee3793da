import assert from 'node:assert/strict';
import test from 'node:test';
import { setUp } from './support/index.js';

/** A site whose one command returns `rows`, as JSON text that is served byte for byte. */
async function setUpRows(t, rows, template) {
  const { server, monosurf, installPlugin } = await setUp(t);
  server.route('a.test/', 'ok');
  server.route('a.test/rows', typeof rows === 'string' ? rows : JSON.stringify(rows));
  await installPlugin('a.test', {
    commands: { list: { url: '/', extract_js: 'fetch("/rows").then((reply) => reply.text())' } },
    ...(template && { display: { list: { format: 'list', template } } }),
  });
  return async (...args) => (await monosurf(['a.test', 'list', ...args])).text();
}

const lines = (text) => text.split(/\r?\n|\r$/).filter(Boolean);

const BOOKS = [
  { rank: 1, title: 'Salt, "fat" | acid', note: 'two\nlines' },
  { rank: 2, title: '茶の本 {rank}', late: true },
  { rank: 3, title: 'Third', note: null },
];

test('a template fills each field once, and --limit keeps the first rows', async (t) => {
  const list = await setUpRows(t, BOOKS, '{rank}. {title}\n   [{late}]');
  assert.deepEqual(lines(await list('--limit', '2')),
    ['1. Salt, "fat" | acid', '   []', '2. 茶の本 {rank}', '   [true]']);
});

test('a result that is long enough to be held as text prints as its rows do', async (t) => {
  const { server, monosurf, installPlugin } = await setUp(t);
  await monosurf(['profile', 'new', 'work']);
  server.route('a.test/', 'ok');
  const extract = `Array.from({ length: args.query }, (_, n) => (${JSON.stringify(BOOKS)})[n % 3])`;
  const command = { url: '/', extract_js: extract, shape: { rank: 'integer' } };
  await installPlugin('a.test', { commands: { list: command } });
  await monosurf(['grant', 'a.test']);
  const list = async (...args) => (await monosurf(['a.test', 'list', ...args])).text();

  for (const format of ['text', 'json', 'jsonl', 'csv', 'md']) {
    const cut = await list('9000', '--limit', '6', '--format', format);
    assert.equal(cut, await list('6', '--format', format));
  }
  assert.deepEqual(JSON.parse(await list('9000', '--json')), Array(3000).fill(BOOKS).flat());
});

test('without a template, text shows every value', async (t) => {
  const list = await setUpRows(t, BOOKS);
  assert.match(await list(), /Salt, "fat" \| acid[^]*two[^]*lines[^]*茶の本[^]*true[^]*Third/);
});

test('JSON and JSONL carry the rows unchanged', async (t) => {
  const list = await setUpRows(t, BOOKS, '{title}');
  assert.deepEqual(JSON.parse(await list('--format', 'json', '--limit', '99')), BOOKS);
  assert.deepEqual(lines(await list('--format=jsonl')).map((line) => JSON.parse(line)), BOOKS);
});

test('CSV and Markdown have a column for every field, and escape their separators', async (t) => {
  const list = await setUpRows(t, BOOKS);
  assert.deepEqual(lines(await list('--format', 'csv')), [
    'rank,title,note,late', '1,"Salt, ""fat"" | acid","two', 'lines",', '2,茶の本 {rank},,true',
    '3,Third,,',
  ]);
  const table = lines(await list('--format', 'md'))
    .map((line) => line.split(/(?<!\\)\|/).slice(1, -1).map((cell) => cell.trim()));
  assert.deepEqual(table.map((row) => row.length), [4, 4, 4, 4, 4]);
  assert.deepEqual(table[0], ['rank', 'title', 'note', 'late']);
  assert.equal(table[2][1], 'Salt, "fat" \\| acid');
});

test('no rows is still valid JSON', async (t) => {
  const list = await setUpRows(t, []);
  assert.deepEqual(JSON.parse(await list('--json')), []);
});

test('long numbers keep their digits in every format', async (t) => {
  const ids = ['1234567890123460', '9007199254740993', '1234567890123456789'];
  const list = await setUpRows(t, `[${ids.map((id) => `{"id":${id}}`)}]`, '{id}');
  for (const format of ['text', 'json', 'csv']) {
    assert.deepEqual((await list('--format', format)).match(/\d[\d.e+]*/g), ids, format);
  }
});

test('half an emoji or a NUL in the JSON text loses nothing else', async (t) => {
  const list = await setUpRows(t, [{ half: 'a\ud83db\ude00c', nul: 'x\0y' }]);
  const [{ half, nul }] = JSON.parse(await list('--json'));
  assert.equal(half, 'a\ufffdb\ufffdc');
  assert.match(nul, /^x.y$/);
});

test('no format lets a page send the terminal a control character', async (t) => {
  const trick = 'a\x1b[2Jb\x1b]52;c;eA==\x07c\x9b1md\x08\x7f';
  const list = await setUpRows(t, [{ title: trick, [trick]: 1 }], '{title}');
  for (const format of ['text', 'csv', 'md', 'jsonl']) {
    const text = await list('--format', format);
    assert.match(text, /a.*b.*c.*d/);
    assert.doesNotMatch(text, /[^\P{Cc}\r\n]/u, format);
    if (format === 'jsonl') assert.equal(JSON.parse(text).title, trick);
  }
});

test('CSV never starts a text cell or heading as a formula, and leaves numbers be', async (t) => {
  const formulas = ['=1+1', '+1+1', '-1+1', '@SUM(A1)', '\t=1+1'];
  const list = await setUpRows(t, [...formulas, -5].map((value) => ({ '=heading': value })));
  const cells = lines(await list('--format', 'csv'));
  assert.equal(cells.pop(), '-5');
  assert.equal(cells.length, formulas.length + 1);
  for (const cell of cells) assert.doesNotMatch(cell, /^"?\s*[=+\-@]/);
});
