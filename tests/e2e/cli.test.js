import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { openTerminal, repoRoot, setUp } from './support/index.js';

const BROWSE_OPTIONS = [
  '--wait', '--timeout', '--cdp-url', '--headed', '--insecure', '--allow-status', '--eval',
  '--extract', '--field', '--markdown', '--html', '--viewport', '--screenshot', '--full-page',
  '--pdf',
];

test('the version and the help need no data folder', async (t) => {
  const { monosurf, home } = await setUp(t);
  assert.match((await monosurf(['--version'])).text(), /^monosurf \d+\.\d+\.\d+$/);
  const help = (await monosurf(['--help'])).text();
  for (const name of [/browse/, /sites/, /docs/, /completion/]) assert.match(help, name);
  assert.equal(existsSync(home), false);
});

test("a command's help lists its options and gives examples", async (t) => {
  const { monosurf } = await setUp(t);
  const help = (await monosurf(['browse', '--help'])).text();
  for (const option of BROWSE_OPTIONS) assert.ok(help.includes(option), option);
  assert.match(help, /monosurf browse \S*\w\.\w/);
  assert.match((await monosurf(['sites', 'sign', '--help'])).text(), /monosurf sites sign/);
});

test('a mistyped name is a usage error that offers the nearest one', async (t) => {
  const { monosurf } = await setUp(t);
  for (const [args, nearest] of [
    [['browze', 'https://a.test/'], 'browse'],
    [['browse', 'https://a.test/', '--markdwon'], '--markdown'],
    [['sites', 'verfy'], 'verify'],
  ]) {
    const { stdout, stderr } = (await monosurf(args)).exits(2);
    assert.equal(stdout, '');
    assert.ok(stderr.includes(nearest), stderr);
  }
});

test('bad arguments are refused before any browser starts', async (t) => {
  const { monosurf } = await setUp(t);
  const env = { MONOSURF_BROWSER: '/no/such/browser' };
  const browse = (...args) => ['browse', 'https://a.test/', ...args];
  for (const args of [
    ['browse'],
    ['browse', ''],
    browse('https://b.test/'),
    browse('--wait'),
    ...['soon', '-1', '0', '5 years', 'nan', 'inf'].map((time) => browse('--timeout', time)),
    ...['800', '0x0', '800x-1', 'wide'].map((size) => browse('--viewport', size)),
    browse('--allow-status', 'teapot'),
    browse('--markdown', '--html'),
    browse('--eval', '1', '--extract', 'p'),
    browse('--field', 'title=h1'),
    browse('--extract', 'p', '--field', 'title'),
    browse('--extract', 'p', '--format', 'xml'),
    browse('--full-page'),
    browse('--screenshot', 'page.gif'),
    ['completion', 'csh'],
    ['docs', 'no-such-topic'],
  ]) {
    const { stdout, stderr } = (await monosurf(args, { env })).exits(2);
    assert.equal(stdout, '');
    assert.match(stderr, /^error: .+\nhint: .+\n$/);
  }
  (await monosurf(browse('--markdown=false', '--full-page=false', '--html'), { env })).exits(8);
});

test('text that is not UTF-8 is refused up front', async (t) => {
  const { monosurf, run } = await setUp(t);
  (await run('bash', ['-c', "monosurf browse https://a.test/ --eval $'\"\\xff\"'"])).exits(2);
  const input = Buffer.from('"\xff"', 'latin1');
  (await monosurf(['browse', 'https://a.test/', '--eval', '-'], { input })).exits(2);
});

test('with --json a failure is one line on stderr, wherever the option stands', async (t) => {
  const { monosurf } = await setUp(t);
  const env = { MONOSURF_BROWSER: '/no/such/browser' };
  for (const [args, code] of [
    [['--json', 'browse'], 2],
    [['browse', '--no-such-"option', '--json'], 2],
    [['browse', '--json', 'https://a.test/'], 8],
  ]) {
    const result = await monosurf(args, { env });
    const error = result.error(code);
    assert.equal(result.stdout, '');
    assert.match(result.stderr, /^[^\n]+\n$/);
    assert.deepEqual(Object.keys(error).sort(), ['code', 'hint', 'message']);
    assert.match(error.code, /^[a-z][a-z_-]+$/);
    assert.ok(error.message && error.hint);
  }
});

test('output that cannot be written is a failure', async (t) => {
  const { run } = await setUp(t);
  (await run('sh', ['-c', 'monosurf docs reference >/dev/full'])).exits(1);
});

test('the reference page is the one that the program prints', async (t) => {
  const { monosurf } = await setUp(t);
  const { stdout } = (await monosurf(['docs', 'reference'])).exits(0);
  assert.equal(readFileSync(path.join(repoRoot, 'docs/reference.md'), 'utf8'), stdout);
});

test('the man page renders without warnings and holds every option', async (t) => {
  const { monosurf, run, writeFile } = await setUp(t);
  const page = writeFile('monosurf.1', (await monosurf(['docs', 'man'])).exits(0).stdout);
  // Minimal systems replace `man` with a notice, so this calls the formatter behind it.
  const shown = await run('groff', ['-k', '-t', '-man', '-ww', '-Tascii', '-P-cbou', page]);
  assert.equal(shown.stderr, '');
  for (const option of BROWSE_OPTIONS) assert.ok(shown.text().includes(option), option);
});

const SHELLS = {
  bash: { command: ['bash', '--norc'], load: 'source <(monosurf completion bash)' },
  zsh: {
    command: ['zsh', '-f'],
    load: 'autoload -U compinit; compinit -u -D; source <(monosurf completion zsh)',
  },
  fish: {
    command: ['fish', '--no-config', '--private'],
    load: 'set fish_autosuggestion_enabled 0; monosurf completion fish | source',
  },
};

for (const [shell, { command, load }] of Object.entries(SHELLS)) {
  test(`Tab completes commands, options, sites and their commands in ${shell}`, async (t) => {
    const sandbox = await setUp(t);
    await sandbox.installPlugin('zebra.test', { commands: { stripes: { url: '/' } } });
    const terminal = await openTerminal(sandbox, command);
    await terminal.type(`${load}; printf 'load%s\\n' ed\n`);
    await terminal.shows(/loaded\n.*\S/);

    for (const [typed, completed] of [
      ['compl', /monosurf completion/],
      ['sites ver', /monosurf sites verify/],
      ['browse https://a.test/ --mark', /a\.test\/ --markdown/],
      ['zeb', /monosurf zebra\.test/],
      ['zebra.test str', /monosurf zebra\.test stripes/],
    ]) {
      await terminal.press('C-u');
      await terminal.type(`: ${typed.length}; monosurf ${typed}\t`);
      await terminal.shows(new RegExp(`: ${typed.length}; .*${completed.source}`));
    }
  });
}
