import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import validate from 'har-validator';
import { hang, html, json, redirect } from '../support/index.js';
import { parseLines, reports, warmSandbox } from './support.js';

const script = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });

describe('evidence of a visit', { concurrency: 2 }, async () => {
  const sandbox = await warmSandbox();
  const { server, monosurf, read } = sandbox;

  server.route('a.test/app.js', script("console.warn('%d left', 3, { a: 'b' });\n  missing();"));
  server.route('a.test/worker.js', script(`console.log('from the worker');
    fetch('/by-worker').then((reply) => reply.text()).then(postMessage);`));
  server.route('a.test/by-worker', 'ok');
  server.route('b.test/frame', `<script>console.log('from the frame');
    fetch('/by-frame').then((reply) => reply.text()).then(() => parent.postMessage(1, '*'));
    </script>`);
  server.route('b.test/by-frame', 'ok');
  server.route('a.test/api/login', json({ name: 'Ada' }, {
    headers: { 'set-cookie': 'next=SECRET-new' },
  }));
  server.route('a.test/page', html(`<script src="/app.js"></script>
    <iframe src="https://b.test/frame"></iframe><ul><li>one<li>two</ul>
    <script>
      const heard = (from) => new Promise((resolve) => (from.onmessage = resolve));
      Promise.all([
        heard(window),
        new Promise((resolve) => (new Audio('/song.mp3').onerror = resolve)),
        heard(new Worker('/worker.js')),
        fetch('/api/login?q=a|b&access_token=SECRET-query', {
          method: 'POST',
          headers: { authorization: 'Bearer SECRET-header' },
          body: new URLSearchParams({ user: 'ada', password: 'SECRET-form' }),
        }).then((reply) => reply.text()),
        fetch('/by-worker', { method: 'POST', body: 'u=ada&p=SECRET-unnamed' })
          .then((reply) => reply.text()),
        fetch('http://a.test/plain').catch(() => {}),
      ]).then(() => document.body.insertAdjacentHTML('beforeend', '<h1>All done</h1>'));
    </script>`, { headers: { 'set-cookie': 'id=SECRET-cookie; HttpOnly' } }));
  const busy = server.route('a.test/start', redirect('/page'));

  test('a failed expectation says what was there, and leaves the evidence', async () => {
    const url = server.route('shop.test/', `<h1>Payment failed</h1><p class="thanks" hidden>Hi</p>
      <div style="opacity: 0"><p class="thanks">Payment received</div>
      <div style="height: 0; overflow: hidden"><p class="thanks">Payment received</div>`);
    const run = await monosurf([
      'browse', url, '--expect', 'h1', '--expect', '.thanks', '--expect-text', 'Payment received',
      '--timeout', '6', '--screenshot', 'shop.png', '--har', 'shop.har', '--json',
    ]);
    const { code, message } = run.error(3);
    assert.equal(code, 'expectation_failed');
    assert.match(message, /"\.thanks".*hidden.*"Payment received".*"Payment failed"/);
    assert.match(read('shop.png'), /^.PNG/);
    assert.equal(JSON.parse(read('shop.har')).log.entries[0].request.url, url);
    (await monosurf(['browse', url, '--expect', 'h1['])).exits(2);
    (await monosurf(['browse', url, '--expect-text', ' '])).exits(2);
  });

  const browsers = {
    throwaway: () => ['--ephemeral'],
    managed: () => [],
    external: async () => ['--cdp-url', (await sandbox.startChromium()).wsUrl],
  };
  for (const [kind, choose] of Object.entries(browsers)) {
    test(`every option works in one pass, in a browser that is ${kind}`, async () => {
      const run = await monosurf([
        'browse', busy, ...await choose(), '--json', '--console', '--network-health',
        '--network-log', `${kind}.jsonl`, '--har', `${kind}.har`, '--response-body', 'api/*in',
        '--expect', 'h1', '--expect-text', 'All done', '--collect', 'li', '--limit', '2',
      ]);
      assert.deepEqual(parseLines(run.text()), [{ text: 'one' }, { text: 'two' }]);

      const messages = reports(run, 'console');
      const ofPage = messages.filter(({ source }) => ['console', 'exception'].includes(source));
      assert.deepEqual(ofPage.map(({ text }) => text).sort(), [
        '3 left {a: "b"}', 'Uncaught ReferenceError: missing is not defined',
        'from the frame', 'from the worker',
      ]);
      const thrown = messages.find(({ source }) => source === 'exception');
      assert.deepEqual([thrown.url, thrown.line, thrown.column], ['https://a.test/app.js', 2, 3]);

      const log = parseLines(read(`${kind}.jsonl`));
      const entry = (place) => log.find(({ url }) => url.startsWith(`https://${place}`));
      const expected = {
        'a.test/start': '302 document', 'a.test/page': '200 document',
        'a.test/song.mp3': '404 media', 'a.test/api/login': '200 fetch',
        'b.test/frame': '200 document', 'b.test/by-frame': '200 fetch',
        'a.test/by-worker': '200 fetch',
      };
      for (const [place, outcome] of Object.entries(expected)) {
        assert.equal(`${entry(place)?.status} ${entry(place)?.type}`, outcome, place);
      }
      assert.deepEqual(log.filter((request) => request.unfinished), []);
      assert.equal(entry('a.test/start').redirect, 'https://a.test/page');
      assert.deepEqual(log.flatMap(({ body }) => body ?? []), ['{"name":"Ada"}']);
      assert.equal(entry('a.test/api').request_body, 'user=ada&password=***');
      assert.equal(entry('a.test/api').request_headers.cookie, '***');

      const [health] = reports(run, 'network_health');
      assert.ok(health.failed.some(({ url }) => url === 'https://a.test/song.mp3'));
      assert.deepEqual(health.mixed, [{ url: 'http://a.test/plain', problem: 'blocked' }]);

      const har = JSON.parse(read(`${kind}.har`));
      await validate.har(har);
      assert.equal(har.log.entries.length, log.length);
      assert.equal(har.log.entries[0].request.url, busy);
      assert.doesNotMatch(run.stderr + read(`${kind}.jsonl`) + read(`${kind}.har`), /SECRET/);
    });
  }

  test('what a password input held is masked, whatever it is sent as', async () => {
    server.route('in.test/*', ({ body }) => `<h1>In</h1>${body}`);
    server.route('framed.test/', `<input type="password" id="box" value="SECRET-framed"><script>
      fetch('/?b=' + box.value).then(() => parent.postMessage(1, '*'));
      </script>`);
    const url = server.route('in.test/', `<iframe src="https://framed.test/"></iframe>
      <form action="/form"><input name="u" value="ada"><input type="password" name="p"></form>
      <input type="password" id="loose"><script>onmessage = async () => {
        loose.value = 'SECRET "é\\\\&';
        const body = JSON.stringify({ x: loose.value, u: 'ada' });
        console.log(loose.value);
        loose.value = '';
        await (await fetch('/json', { method: 'POST', body })).text();
        await (await fetch('/large', { method: 'POST', body: 'x'.repeat(2 ** 21) })).text();
        document.forms[0].p.focus();
        document.execCommand('insertText', false, 'SECRET typed');
        document.forms[0].submit();
      }</script>`);
    const run = await monosurf(['browse', url, '--expect', 'h1', '--console', '--network-log',
      'in.jsonl', '--har', 'in.har', '--response-body', 'in.test/json']);
    assert.doesNotMatch(run.exits(0).stderr + read('in.jsonl') + read('in.har'), /SECRET/);
    const log = parseLines(read('in.jsonl'));
    assert.deepEqual(log.flatMap((entry) => entry.request_body ?? []).sort(),
      ['***', '{"x":"***","u":"ada"}']);
    assert.ok(log.some((entry) => entry.url === 'https://framed.test/?b=***'));
    assert.ok(log.some((entry) => entry.url === `${url}form?u=ada&p=***`));
    assert.equal(server.requestsTo('in.test/form')[0].query.get('p'), 'SECRET typed');
  });

  test('the log grows while the page is open, and a request that hangs is slow', async () => {
    server.route('slow.test/never', hang);
    const url = server.route('slow.test/', `<script>fetch('/never').catch(() => {});
      setTimeout(() => console.log('later'), 1100);</script>`);
    const visit = sandbox.start(['browse', url, '--wait', '.never', '--timeout', '5m', '--json',
      '--console', '--network-health', '--network-log', 'slow.jsonl']);
    await visit.printed('stderr', /later/);
    assert.equal(parseLines(read('slow.jsonl'))[0].url, url);
    visit.child.kill('SIGINT');
    const [health] = reports(await visit.finished(), 'network_health');
    assert.ok(health.slow.some((request) => request.url === `${url}never`));
    assert.equal(parseLines(read('slow.jsonl')).at(-1).unfinished, true);
  });

  test('--expect-no-errors fails on each kind of error, and only on those', async () => {
    const check = (name, page, ...options) => monosurf(['browse',
      server.route(`errors.test/${name}`, page), '--expect-no-errors', '--json', ...options]);
    const broken = {
      'Uncaught Error: late': '<script>onload = () => { throw new Error("late"); }</script>',
      'in promise': '<script>Promise.reject(new Error("no"))</script>',
      'complaint': '<script>console.error("complaint")</script>',
      'lost.png': '<img src="/lost.png">',
    };
    await Promise.all(Object.entries(broken).map(async ([words, page], index) => {
      const { code, message } = (await check(index, page)).error(3);
      assert.equal(code, 'page_errors');
      assert.ok(message.includes(words), message);
    }));
    (await check('fine', '<script>console.warn("only a warning")</script>')).exits(0);
    (await check('gone', html('Gone', { status: 410 }), '--allow-status', '410')).exits(0);
  });

  test('a page that fails to load is logged, and a log that cannot be written fails', async () => {
    const url = server.route('down.test/', html('Down', { status: 503 }));
    (await monosurf(['browse', url, '--network-log', 'down.jsonl'])).exits(7);
    assert.equal(parseLines(read('down.jsonl'))[0].status, 503);
    const up = server.route('up.test/', 'Up');
    (await monosurf(['browse', up, '--network-log', 'no/folder'])).exits(1);
    (await monosurf(['browse', up, '--har', 'no/folder'])).exits(1);
    (await monosurf(['browse', up, '--har', 'same', '--network-log', './same'])).exits(2);
  });
});
