// Every read command of every bundled plugin, on small pages with the sites' structure.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertItems, served, shareProfile } from './support.js';

const time = '2026-01-02T03:04:05Z';
const TWEET = '1852311426666537322';
const SE = 'api.stackexchange.com/2.3';
const paper = { id: '2601.00001', title: 'On Kilns', time: '2026-01-02' };
const article = { id: '33', url: 'https://dev.to/potters/kilns-1a', time, tags: ['clay'] };
const pot = { id: 'abc1', link: 'https://a.test/pot.jpg', time, text: 'It leans.\n\n- a lot' };

/** For each fixture: the commands that read it, each with the place it asks for; then the items. */
const FIXTURES = {
  'news.ycombinator.com/list.html': [
    { top: '/', new: '/newest', ask: '/ask', show: '/show', jobs: '/jobs' },
    { rank: 1, title: 'Firing a kiln & living', url: 'https://a.test/kiln', time, score: 1204 },
    { id: '102', url: 'https://news.ycombinator.com/item?id=102', site: null, comments: 0 },
    { id: '103', author: null, score: null, comments: null },
  ],
  'news.ycombinator.com/item.html': [
    { 'read https://news.ycombinator.com/item?id=102#201': '/item?id=102' },
    { type: 'story', text: 'Mine cracks.\n\nWhy?', comments: 3 },
    { id: '201', depth: 0, text: 'Cool it slowly:\n\n  hold 600\n  drop 50' },
    { id: '202', depth: 1, author: 'bo' },
    { id: '203', depth: 0, author: null, text: '[flagged]' },
  ],
  'news.ycombinator.com/search.json': [
    { 'search a&b': 'hn.algolia.com/api/v1/search?query=a%26b&tags=story&hitsPerPage=30' },
    { url: 'https://news.ycombinator.com/item?id=102', text: "It's cracked.\n\nWhy?" },
  ],
  'github.com/trending.html': [
    { 'trending c': '/trending/c', 'trending-weekly': '/trending?since=weekly' },
    { id: 'ada/kiln', language: 'C', stars: 17829, forks: 1142, stars_gained: 14272 },
    { url: 'https://github.com/bo/glaze', text: null, stars: 9 },
  ],
  'github.com/search.html': [
    { 'search kiln': '/search?q=kiln&type=repositories' },
    { id: 'ada/kiln', text: 'A kiln & more', stars: 55, time },
  ],
  'github.com/search-rows.html': [
    { 'search rows': '/search' },
    { id: 'ada/kiln', text: 'A kiln & more', stars: 1255, language: 'C' },
  ],
  'reddit.com/listing.html': [
    {
      'front --limit 1': 'www.reddit.com/',
      'hot r/Pottery --limit 1': 'www.reddit.com/r/Pottery/hot/',
      'new Pottery': 'www.reddit.com/r/Pottery/new/',
    },
    pot,
  ],
  'reddit.com/search.html': [
    { 'search pot': 'www.reddit.com/search/?q=pot' },
    { id: 'xyz9', subreddit: 'Crafts', author: 'bo', score: 4, comments: 0 },
    { id: 'def2', title: 'A crack', time },
  ],
  'producthunt.com/home.html': [
    { today: 'www.producthunt.com/' },
    { rank: 1, title: 'Kiln 2.0', text: 'Fire pots from your phone', votes: 1214, comments: 47 },
    { rank: null, id: 'glaze', votes: null, comments: 0 },
  ],
  'producthunt.com/linked-cards.html': [
    { today: 'www.producthunt.com/' },
    { rank: 1, title: 'Kiln', text: 'Fire pots', votes: 214, comments: 47 },
    { rank: 2, title: 'Glaze', text: 'Shine' },
  ],
  'en.wikipedia.org/article.html': [
    {
      'read https://en.m.wikipedia.org/wiki/Kiln_%28oven%29#Kinds': '/wiki/Kiln_(oven)',
      random: '/wiki/Special:Random',
    },
    { id: 'Kiln_(oven)', time, text: 'A kiln is an oven.\n\n## Kinds\n\nFuel | Heat\nWood | 1300' },
  ],
  'en.wikipedia.org/search.json': [
    { 'search kiln': '/w/api.php' },
    { url: 'https://en.wikipedia.org/wiki/What_is_a_kiln%3F', text: 'A kiln is' },
  ],
  'stackoverflow.com/question.html': [
    { 'read https://stackoverflow.com/questions/11/why': '/questions/11' },
    { author: 'ada', time, score: -2, text: 'It prints:\n\nif (hot)\n    leak();', tags: ['c'] },
    { id: '12', author: 'bo', accepted: true, score: 467 },
    { id: '13', text: '' },
  ],
  'stackoverflow.com/list.json': [
    {
      'hot c': `${SE}/questions?site=stackoverflow&sort=hot&tagged=c`,
      new: `${SE}/questions?site=stackoverflow&sort=creation`,
      'search kiln': `${SE}/search/advanced`,
    },
    { id: '11', title: "Why's my kiln <hot>?", time },
  ],
  'arxiv.org/abs.html': [
    { 'read https://arxiv.org/pdf/2601.00001v2.pdf': '/abs/2601.00001v2' },
    { ...paper, authors: ['Ada A', 'Bo B'], text: 'They are hot.' },
  ],
  'arxiv.org/recent.html': [
    { recent: '/list/cs.AI/recent' },
    { ...paper, subjects: ['Heat (ph.HT)', 'Clay (ph.CL)'] },
  ],
  'arxiv.org/search.html': [
    { 'search kiln': '/search/' },
    { id: 'physics/9403001', time: '1994-03-04', text: 'They are hot.' },
  ],
  'lobste.rs/story.html': [
    { 'read https://lobste.rs/s/abc123/firing': '/s/abc123' },
    { id: 'abc123', author: 'ada', time, score: 53, comments: 2, tags: ['hardware'] },
    { id: 'one', depth: 0, score: 10, text: 'Hot.' },
    { id: 'two', depth: 1, score: null },
  ],
  'lobste.rs/story.html as a list': [
    { hot: '/', new: '/newest', 'tag c': '/t/c', 'search kiln': '/search' },
    { title: 'Firing a kiln', url: 'https://a.test/kiln' },
  ],
  'dev.to/feed.html': [
    { feed: '/' },
    { ...article, author: 'ada', reactions: 44, comments: 0 },
  ],
  'dev.to/article.html': [
    { 'read https://dev.to/potters/kilns-1a': '/potters/kilns-1a' },
    { ...article, text: 'They are hot.' },
    { author: 'bo', depth: 0, text: 'How hot?' },
    { author: 'ada', depth: 1, text: 'Very.' },
  ],
  'dev.to/article.json': [{ 'read 33': '/api/articles/33' }, { ...article, text: 'They are hot.' }],
  'dev.to/search.json': [
    {
      'search kiln': '/api/articles/search?q=kiln',
      new: '/api/articles/latest',
      'tag clay': '/api/articles?tag=clay',
    },
    article,
  ],
  'developer.mozilla.org/doc.html': [
    {
      'read Web/API/Kiln': '/en-US/docs/Web/API/Kiln',
      'read https://developer.mozilla.org/de/docs/Web/API/Kiln#syntax': '/de/docs/Web/API/Kiln',
    },
    { time, text: 'The Kiln interface fires pots.\n\n## Syntax\n\nnew Kiln();' },
  ],
  'developer.mozilla.org/search.json': [
    { 'search kiln': '/api/v1/search' },
    { id: 'Web/API/Kiln', url: 'https://developer.mozilla.org/en-US/docs/Web/API/Kiln' },
  ],
  'bsky.app/thread.html': [
    {
      'read ada.test/post/3mddvy5bv6k27': '/profile/ada.test/post/3mddvy5bv6k27',
      'profile @ada.test': '/profile/ada.test',
      'search kiln': '/search?q=kiln',
      feed: '/',
    },
    { text: 'Look\nat this', time: '2026-01-26T18:50:47Z', reposts: 2100, likes: 3699 },
    { id: 'bo.test/post/3mddx7pjyqc2r', author: 'bo.test', replies: 0, reposts: 0 },
  ],
  'x.com/classic.html': [
    { [`read https://twitter.com/ada/status/${TWEET}?s=20`]: `/ada/status/${TWEET}` },
    {
      type: 'post', id: TWEET, time, replies: 0, likes: 8784, note: 'the text is cut short',
      text: `Fired\n\n${' '.repeat(16)}today 🔥 https://a.test/pots/1`,
    },
    { type: 'parent', author: 'bo', text: '', replies: 2, reposted_by: 'cy' },
  ],
  'x.com/new.html': [
    {
      [`read ${TWEET}`]: `/i/status/${TWEET}`,
      'timeline --limit 1': '/home',
      'search kiln --order live --limit 1': '/search?q=kiln&f=live',
      'profile @ada --limit 1': '/ada',
    },
    { author: 'ada', time: '2024-11-01T11:27:13Z', text: 'Fired today', likes: 8784, replies: 15 },
  ],
  'x.com/trending.html': [
    { trending: '/explore/tabs/trending' },
    { rank: 1, url: 'https://x.com/search?q=%23Kilns', category: 'Crafts · Trending' },
  ],
  'threads.net/cards.html': [
    {
      feed: 'www.threads.com/',
      'search kiln': 'www.threads.com/search?q=kiln&serp_type=default',
      'profile ada': 'www.threads.com/@ada',
      'read Ab-1': 'www.threads.com/t/Ab-1',
    },
    {
      id: 'Ab-1', time, likes: 2700, replies: 499, reposts: 0,
      text: 'Fired\n\ntoday https://a.test/pots/1',
    },
  ],
  'threads.net/islands.html': [
    {
      'read https://www.threads.net/@ada/post/Ab-1?x=1': 'www.threads.com/@ada/post/Ab-1',
      'read Shared': 'www.threads.com/t/Shared',
    },
    { type: 'post', time, text: 'Fired\n\ntoday', likes: 2712, reposts: 4 },
    { type: 'parent', id: 'Parent', text: '' },
    { type: 'reply', id: 'Reply' },
  ],
};

const visit = shareProfile();

for (const [name, [commands, ...expected]] of Object.entries(FIXTURES)) {
  test(`the bundled plugin reads ${name}`, async () => {
    const [domain] = name.split('/');
    const { server, monosurf } = await visit(domain);
    for (const [command, place] of Object.entries(commands)) {
      server.route(place.replace(/^\//, `${domain}/`), served(name.split(' ')[0]));
      assertItems((await monosurf([domain, ...command.split(' '), '--json'])).json(), expected);
    }
    const shown = (await monosurf([domain, ...Object.keys(commands)[0].split(' ')])).text();
    assert.match(shown, /https:|#Kilns/);
    assert.doesNotMatch(shown, /null|[{}]|\(\)[^;]|\| *(\||$)/m);
  });
}

test('reddit.com read fetches the comments that follow the post', async () => {
  const { server, monosurf } = await visit('reddit.com');
  server.route('www.reddit.com/comments/abc1/', served('reddit.com/listing.html'));
  const read = ['reddit.com', 'read', 'https://old.reddit.com/r/Pottery/comments/abc1/', '--json'];
  assertItems((await monosurf(read)).json(), [{ id: 'abc1', note: 'the comments did not load' }]);

  const comments = 'www.reddit.com/svc/shreddit/comments/r/Pottery/abc1';
  server.route(comments, served('reddit.com/comments.html'));
  assertItems((await monosurf(read)).json(), [
    { ...pot, note: null },
    { id: 'c1', depth: 0, text: null },
    { id: 'c2', depth: 1, score: -3, text: 'So do I.' },
  ]);
});
