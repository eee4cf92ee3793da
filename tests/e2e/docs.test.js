import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { served } from './sites/support.js';
import { repoRoot, setUp } from './support/index.js';

const pages = ['README.md', 'CHANGELOG.md', ...readdirSync(path.join(repoRoot, 'docs'))
  .filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];
const read = (page) => readFileSync(path.resolve(repoRoot, page), 'utf8');

/** The page's blocks of one language, without their indentation. */
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^( *)\`\`\`${language}\\n(.*?)^\\1\`\`\``, 'gms'))]
    .map(([, indent, text]) => text.replaceAll(new RegExp(`^${indent}`, 'gm'), ''));

test('every link leads to a file, and to a heading that it has', () => {
  const anchorOf = (heading) => heading.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-');
  for (const page of pages) {
    for (const [, file, anchor] of read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = path.resolve(repoRoot, path.dirname(page), file || path.basename(page));
      assert.ok(existsSync(target), `${page} links to ${file}`);
      const anchors = anchor && read(target).match(/(?<=^#+ ).*/gm).map(anchorOf);
      assert.ok(!anchor || anchors.includes(anchor), `${page} links to ${file}#${anchor}`);
    }
  }
});

test('every example names a command and options that exist', async (t) => {
  const { run } = await setUp(t);
  const lines = pages
    .filter((page) => page !== 'docs/reference.md')
    .flatMap((page) => blocks(page, 'sh'))
    .flatMap((block) => block.replaceAll('\\\n', '').split('\n'))
    .filter((line) => /^monosurf(-registry)? (?!example\.com)/.test(line))
    .map((line) => `${line.replace(/ (#|<<).*/, '')} --help >/dev/null`);
  assert.ok(lines.length > 30);
  (await run('bash', ['-exc', lines.join('\n')])).exits(0);
});

test('the examples that need no person run as they are written', async (t) => {
  const { server, run, writePlugin, monosurf } = await setUp(t);
  const shell = async (script) => (await run('bash', ['-exc', script])).text();
  const posts = ['One', 'Two', 'Three'].map((title) =>
    `<article class=result><h2><a href=/${title}>Post ${title}</a></h2></article>`).join('');
  server.route('example.com/*', `<title>Example</title><h1>Hello</h1>${posts}`);
  server.route('example.org/', '<title>Other</title>');
  server.route('news.ycombinator.com/', served('news.ycombinator.com/list.html'));
  server.route('example.com/sign-up', `<title>Join</title><h1>Create an account</h1>
    <form action=/welcome method=post><p><label>Name <input required></label>
    <p><input type=checkbox aria-label="I agree">
    <p><button>Sign up</button> or <a href=/terms>read the terms</a></form>`);
  server.route('example.com/welcome', '<title>Welcome</title>');

  assert.match(await shell(blocks('README.md', 'sh')[0]), /Firing a kiln.*# Hello/s);
  assert.equal((await shell(blocks('docs/batch.md', 'sh')[0])).match(/"exit_code":0/g).length, 3);
  assert.match(await shell(blocks('docs/plugins.md', 'sh')[0]), /Post Three/);

  writePlugin('example.com', blocks('docs/plugins.md', 'json')[0]);
  (await monosurf(['sites', 'sign', 'example.com'])).exits(0);
  assert.equal((await monosurf(['example.com', 'search', 'post', '--json'])).json().length, 3);

  const [session] = blocks('docs/steps.md', 'console');
  const typed = session.match(/(?<=^\$ ).*/gm).join('\n');
  const shown = await shell(`trap 'monosurf close >/dev/null 2>&1 || true' EXIT\n${typed}`);
  assert.equal(shown, session.replace(/^\$ .*\n/gm, '').trimEnd());

  assert.match(await shell(blocks('docs/profiles.md', 'sh')[0]), /Hello/);
});
