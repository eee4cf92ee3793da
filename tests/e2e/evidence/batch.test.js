import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { gate, hang, html, until } from '../support/index.js';
import { parseLines, range, warmSandbox } from './support.js';

const inOrder = (run) => parseLines(run.stdout).sort((a, b) => a.line - b.line);
const results = (run) => inOrder(run.exits(0)).map(({ result }) => result);

describe('batch', async () => {
  const sandbox = await warmSandbox();
  const { server, monosurf } = sandbox;
  const batch = (lines, ...options) => monosurf(['batch', ...options], { input: lines.join('\n') });
  const title = (place) => `browse ${place} --eval document.title`;
  server.route('a.test/*', ({ path }) => `<title>${path}</title>`);
  server.route('a.test/broken', html('Oops', { status: 500 }));

  test('each line gets its number, exit code and result, whatever the others do', async () => {
    await sandbox.installPlugin('a.test', {
      commands: { top: { url: '/top', extract_js: '[{ title: document.title }]' } },
    });
    const file = sandbox.writeFile('lines.txt', `\ufeff${[
      '# A comment', `monosurf ${title('a.test/one')}`, '', 'browse a.test/broken',
      JSON.stringify(['browse', 'a.test/two', '--console', '--eval', 'console.log("a b") ?? 2']),
      'browse "open', 'a.test top', 'batch', 'a.test top',
    ].join('\r\n')}`);
    const run = (await monosurf(['batch', file, '--ephemeral'])).exits(7);
    const outcomes = inOrder(run);
    const top = [{ title: '/top' }];
    assert.deepEqual(outcomes.map(({ line, exit_code: code, result }) => [line, code, result]), [
      [2, 0, '/one'], [4, 7, undefined], [5, 0, 2], [6, 2, undefined], [7, 0, top],
      [8, 2, undefined], [9, 0, top],
    ]);
    assert.equal(outcomes[1].error.code, 'http_status');
    assert.equal(outcomes[2].reports[0].console.text, 'a b');
  });

  test('a file that is empty, or UTF-16, is refused', async () => {
    for (const content of ['# Nothing yet\n', Buffer.from('\ufeffsites\n', 'utf16le')]) {
      (await monosurf(['batch', sandbox.writeFile('refused.txt', content)])).exits(2);
    }
  });

  test('--bail starts no more after a failure', async () => {
    const run = await batch(['browse a.test/broken', title('a.test/unseen')], '--bail', '-j', '1');
    assert.deepEqual(inOrder(run.exits(7)).map(({ line }) => line), [1]);
    assert.deepEqual(server.requestsTo('a.test/unseen'), []);
  });

  test('lines stream in and out, and a busy site holds up no other', async () => {
    const release = gate();
    server.route('busy.test/*', ({ path }) => release.then(() => `<title>${path}</title>`));
    const running = sandbox.start(['batch', '--jobs', '4', '--per-site', '2'], { input: null });
    running.child.stdin.write(range(4).map((n) => `${title(`busy.test/${n}`)}\n`).join(''));
    await server.requested('busy.test/*', 2);
    running.child.stdin.write(`${title('a.test/free')}\n`);
    await running.printed('stdout', /free/);
    assert.equal(server.requestsTo('busy.test/*').length, 2);
    release.open();
    running.child.stdin.end();
    assert.deepEqual(results(await running.finished()), ['/0', '/1', '/2', '/3', '/free']);
  });

  test('a tab that passes from line to line carries nothing over', async () => {
    server.route('reuse.test/*', `<script>
      const found = [sessionStorage.length, name, innerWidth, typeof left, history.length];
      onpagehide = () => (sessionStorage.left = name = 'behind');
    </script>`);
    server.route('reuse.test/gone', html('Gone', { status: 410 }));
    const visit = (rest) => `browse reuse.test/${rest} --eval 'window.left = found'`;
    const run = await batch([
      visit('1'), visit('2'), visit('2'), visit('2#part'), visit('3 --viewport 300x300'),
      visit('4'), 'browse reuse.test/gone?a --allow-status 410', 'browse reuse.test/gone?b',
      "browse reuse.test/5 --eval 'setTimeout(() => location = `/elsewhere`), 0'",
      'browse reuse.test/6 --eval location.pathname',
    ], '--jobs', '1');
    const outcomes = inOrder(run);
    const fresh = outcomes[0].result;
    for (const index of [1, 2, 3, 5]) assert.deepEqual(outcomes[index].result, fresh, `${index}`);
    assert.deepEqual([outcomes[6].exit_code, outcomes[7].exit_code], [0, 7]);
    assert.equal(outcomes[9].result, '/6');

    // With a viewport, each line has its tab cleaned by the keeper.
    const sized = await batch(range(6).map((n) => visit(`${n} --viewport 300x300`)), '--jobs', '1');
    assert.deepEqual(results(sized).map((found) => found.at(-1)), Array(6).fill(fresh.at(-1)));
  });

  test('several --cdp-url share the work, and are left as they were', async () => {
    const browsers = await Promise.all(['one', 'two'].map((name) =>
      sandbox.startChromium({ flags: [`--user-agent=${name}`] })));
    const lines = range(6).map((n) => `browse a.test/${n} --eval navigator.userAgent`);
    const addresses = browsers.flatMap(({ wsUrl }) => ['--cdp-url', wsUrl]);
    const run = await batch(lines, '--jobs', '2', ...addresses);
    assert.deepEqual(new Set(results(run)), new Set(['one', 'two']));
    for (const { httpUrl, browser } of browsers) {
      const tabs = async () => (await fetch(`${httpUrl}/json/list`)).text();
      await until('our tabs to close', async () => !(await tabs()).includes('a.test'));
      await browser.stop();
    }
  });

  test('an interrupt ends a batch that waits for a page and for input', async () => {
    const running = sandbox.start(['batch'], { input: null });
    running.child.stdin.write(`browse ${server.route('hang.test/', hang)} --timeout 5m\n`);
    await server.requested('hang.test/');
    running.child.kill('SIGINT');
    assert.notEqual((await running.finished()).code, 0);
  });
});
