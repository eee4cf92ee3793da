// The bundled write commands, against models of x.com and Threads that use those sites' editors.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { json, redirect } from '../support/index.js';
import { bundled, shareProfile } from './support.js';

const TEXT = 'First "line" {id}\n\n한국어 👨‍👩‍👧 https://a.test/x?y=1';
const POSTS = [
  { id: '1234', author: 'me', text: 'Its id only starts the same' },
  { id: '123', author: 'me', text: 'Mine' },
  { id: '99', author: 'bo', text: TEXT },
];

const tweet = ({ id, author }) => `<article data-testid="tweet" id="${id}" data-author="${author}">
  <div role="link"><a href="/me/status/123"><time>A quote</time></a></div>
  <a href="/${author}/status/${id}"><time>1h</time></a></article>`;

const SITES = {
  'x.com': {
    host: 'x.com',
    script: bundled('models/x.js'),
    body: POSTS.map(tweet).join(''),
    newUrl: 'https://x.com/me/status/500',
    login: 'https://x.com/i/flow/login',
  },
  'threads.net': {
    host: 'www.threads.com',
    script: bundled('models/threads.js'),
    body: `<script>window.posts = ${JSON.stringify(POSTS)}</script>`,
    newUrl: 'https://www.threads.com/@me/post/500',
    login: 'https://www.instagram.com/accounts/login/',
  },
};

const visit = shareProfile({ write: true });

async function model(domain, status = 200) {
  const { host, script, body } = SITES[domain];
  const { server, monosurf } = await visit(domain);
  server.route(`${host}/*`, `<!doctype html><body>${body}<script src="/app.js"></script>`);
  server.route(`${host}/app.js`, script);
  server.route(`${host}/api/create`, json({ id: '500' }, { status }));
  server.route(`${host}/api/delete`, json({}, { status }));
  return {
    server,
    write: (args, options) => monosurf([domain, ...args, '--json'], options),
    sent: () =>
      server.requests
        .filter((request) => request.host === host && request.method === 'POST')
        .map((request) => JSON.parse(request.body)),
  };
}

for (const [domain, { host, newUrl, login }] of Object.entries(SITES)) {
  test(`${domain} posts and replies once each, and gives the new URL`, async () => {
    const { write, sent } = await model(domain);
    const done = [{ status: 'done', url: newUrl }];
    assert.deepEqual((await write(['post', '-'], { input: TEXT })).json(), done);
    assert.deepEqual((await write(['reply', '99', 'Yes'])).json(), done);
    assert.deepEqual(sent(), [
      { text: TEXT, replyTo: null },
      { text: 'Yes', replyTo: '99' },
    ]);
  });

  test(`${domain} reports a post that the site refuses as not done`, async () => {
    const { write, sent } = await model(domain, 403);
    assert.match((await write(['post', TEXT])).error(3).message, /already said|failed to upload/);
    assert.equal(sent().length, 1);
  });

  test(`${domain} sends nothing in a dry run`, async () => {
    const { write, sent } = await model(domain);
    const [typing, sending] = (await write(['post', TEXT, '--dry-run'])).json().slice(-2);
    assert.deepEqual([typing.value, typing.ran, sending.ran], [TEXT, true, false]);
    (await write(['delete', '123', '--dry-run'])).exits(0);
    assert.deepEqual(sent(), []);
  });

  test(`${domain} deletes the post with exactly that id, and only one's own`, async () => {
    const { write, sent } = await model(domain);
    assert.match((await write(['delete', '99'])).error(3).message, /not yours/);
    assert.equal((await write(['delete', '123'])).json()[0].status, 'done');
    assert.deepEqual(sent(), [{ id: '123' }]);
  });

  test(`${domain} asks for a login when the site does`, async () => {
    const { server, write } = await model(domain);
    server.route(`${host}/*`, redirect(login));
    server.route(login.replace('https://', ''), '<h1>Sign in</h1>');
    assert.match((await write(['post', 'a'])).error(6).hint, new RegExp(`login ${domain}`));
    (await write(['search', 'a'])).error(6);
  });
}

test('a post that leaves the page is not deleted if the server refuses', async () => {
  const { write, sent } = await model('x.com', 500);
  (await write(['delete', '123'])).error(9);
  assert.equal(sent().length, 1);
});

test('an empty post, or an id that is none, is refused before the site is opened', async () => {
  const { server, write } = await model('x.com');
  (await write(['post', ' '])).error(2);
  (await write(['delete', "1'], article, a[b='"])).error(2);
  assert.deepEqual(server.requestsTo('x.com/*'), []);
});

test('delete does nothing when no post has the id', async () => {
  const { write, sent } = await model('x.com');
  assert.match((await write(['delete', '12'])).error(3).message, /no post with that id/);
  assert.deepEqual(sent(), []);
});
