// What each saved page holds, found in its source text. `letters` stands for an item's text.
import { chunks, first, letters, number, plain, unescaped, utc } from './source.js';

const attribute = (tag, name) => first(tag, new RegExp(`\\s${name}="([^"]*)"`));
const meta = (source, name) => first(source, new RegExp(`="${name}" content="([^"]*)"`));
const canonical = (source) => first(source, /rel="canonical"\s+href="([^"]*)"/);
const hnRows = (source) => chunks(source, /<tr class=["']athing/);
const hnItem = (row) => ({
  id: first(row, /id=["'](\d+)/),
  author: first(row, /class="hnuser"[^>]*>(.*?)<\/a>/),
  time: `${first(row, /class="age" title="([^ "]+)/)}Z`,
});

export const hnStories = (source) =>
  hnRows(source).map((row) => ({
    ...hnItem(row),
    rank: number(row, /"rank">(\d+)/),
    title: first(row, /"titleline"><a [^>]*>(.*?)<\/a>/s),
    url: row.includes('"sitestr"')
      ? new URL(first(row, /"titleline"><a href="([^"]*)"/)).href
      : `https://news.ycombinator.com/item?id=${hnItem(row).id}`,
    score: number(row, />(\d+) points?</),
    comments: row.includes('>discuss<') ? 0 : number(row, />(\d+)&nbsp;comments?</),
  }));

export const hnThread = (source) =>
  hnRows(source).map((row) => ({
    ...hnItem(row),
    depth: number(row, /indent="(\d+)"/) ?? 0,
    letters: letters(first(row, /class="(?:commtext|toptext)[^>]*>(.*?)<\/div>/s)),
  }));

export const hnHits = (source) =>
  JSON.parse(source).hits.map((hit) => ({
    id: String(hit.story_id),
    title: hit.title,
    author: hit.author,
    score: hit.points,
    time: utc(hit.created_at_i * 1000),
  }));

export const trending = (source) =>
  chunks(source, /<article class="Box-row"/).map((row) => ({
    id: first(row, /<h2.*?>(.*?)<\/h2>/s).replaceAll(' ', ''),
    url: `https://github.com${first(row, /href="([^"]*)\/stargazers"/)}`,
    text: first(row.split('</article>')[0], /<p class="col-9[^>]*>(.*?)<\/p>/s),
    language: first(row, /"programmingLanguage">(.*?)</),
    stars: number(row, /\/stargazers".*?<\/svg>(.*?)<\/a>/s),
    forks: number(row, /\/forks".*?<\/svg>(.*?)<\/a>/s),
    stars_gained: number(row, /([\d,]+) stars? t/),
  }));

export const repositoryRows = (source) =>
  [...source.matchAll(/href="\/([^"]*)\/stargazers" aria-label="(\d+) star/g)].map((match) => ({
    id: match[1],
    stars: Number(match[2]),
  }));

export const reddit = (source) =>
  source.match(/<shreddit-(post|comment)\s(?:"[^"]*"|[^">])*>/g).map((tag) => ({
    id: (attribute(tag, 'thingid') ?? attribute(tag, 'id')).slice(3),
    url: `https://www.reddit.com${attribute(tag, 'permalink')}`,
    author: attribute(tag, 'author'),
    score: number(tag, /\sscore="(-?\d+)"/),
    time: `${first(tag, /\screated[\w-]*="([^.]*)/)}Z`,
    ...(tag.startsWith('<shreddit-post')
      ? { title: unescaped(tag.match(/post-title="([^"]*)"/)[1]) }
      : { depth: number(tag, /\sdepth="(\d+)"/) }),
  }));

export const redditResults = (source) =>
  chunks(source, /data-testid="search-(cross)?post-unit"/).map((unit) => {
    const tracked = JSON.parse(unescaped(unit.match(/tracking-context="([^"]*)"/)[1]));
    const counters = chunks(unit, /"search-counter-row"/).at(-1);
    return {
      id: tracked.post.id.slice(3),
      subreddit: tracked.subreddit.name.replace(/^u_/, ''),
      time: utc(first(unit, /<time datetime="([^"]*)"/)),
      score: number(counters, / number="(\d+)"/),
      comments: number(counters, / number="\d+".*? number="(\d+)"/s),
    };
  });

export const tweets = (source) =>
  chunks(source, /<article/)
    .filter((article) => article.includes('<time'))
    .map((article) => {
      const [, author, id] = article.match(/href="\/(\w+)\/status\/(\d+)/);
      const bar = first(article, /aria-label="([^"]*\d views?)"/);
      return {
        id,
        author,
        time: utc(Number(BigInt(id) >> 22n) + 1288834974657),
        replies: number(bar, /(\d+) repl/) ?? 0,
        reposts: number(bar, /(\d+) repost/) ?? 0,
        likes: number(bar, /(\d+) like/) ?? 0,
        views: number(bar, /(\d+) view/),
      };
    });

/** A post that another quotes has its link twice, and its own card comes last. */
export function threadsCards(source) {
  const links = source.matchAll(/href="\/@([^/"]+)\/post\/([\w-]+)"[^>]*><time [^>]*>/g);
  const posts = [...links].map(([tag, author, id]) => ({
    id,
    author,
    time: utc(attribute(tag, 'datetime')),
  }));
  return posts.filter(({ id }, index) => posts.findLastIndex((post) => post.id === id) === index);
}

export function threadsData(source) {
  const island = chunks(source, /<script/).find(
    (script) => script.includes('"thread_items"') && !script.includes('"relatedPosts"'),
  );
  const asked = canonical(source).split('/').at(-1);
  const posts = [];
  JSON.parse(island.match(/>(.*)<\/script>/s)[1], (key, value) => {
    if (key === 'thread_items') posts.push(...value.map((item) => item.post));
    return value;
  });
  return posts
    .sort((a, b) => (b.code === asked) - (a.code === asked))
    .map((post) => ({ id: post.code, likes: post.like_count, text: post.caption?.text ?? '' }));
}

export function launches(source) {
  const [today] = chunks(source, /data-test="homepage-section-(today|yesterday)"/);
  const ranked = /<\/span>1(<!-- -->)?\. /.test(today);
  return chunks(today, /<section/)
    .filter((card) => card.includes('vote-button'))
    .map((card) => ({ card, name: first(card, /href="\/products\/[^>]*>(.*?)<\/a>/s) }))
    .filter(({ name }) => name && (!ranked || /^\d+\. /.test(name)))
    .map(({ card, name }) => ({
      id: first(card, /href="\/products\/([^"?]*)/),
      title: name.replace(/^\d+\. /, ''),
      text: first(card, /text-secondary">(.*?)<\/span>/s),
      votes: Number(first(card, /vote-button".*?<p [^>]*>(.*?)<\/p>/s)) || null,
      comments: number(card, /<button.*?<p [^>]*>(.*?)<\/p>/s),
    }));
}

export const wikipedia = (source) => [
  {
    title: first(source, /<title>(.*) - Wikipedia/),
    url: canonical(source),
    sections: [...source.matchAll(/<h2 id="[^"]*">(.*?)<\/h2>/g)].map((match) => plain(match[1])),
    summary: first(source, /<p>(<b>.*?)<\/p>/s).replace(/\[\w+\]/g, ''),
  },
];

export const question = (source) =>
  chunks(source, /<div [^>]*data-(question|answer)id="\d+"[^>]*data-score/).map((post) => ({
    id: first(post, /id="(\d+)"/),
    score: number(post, /js-vote-count[^>]*>(.*?)</s),
    time: utc(first(post, /(?:asked|answered) <span title=["']([^"']{20})/)),
  }));

export const abstract = (source) => [
  {
    id: meta(source, 'og:url').match(/[\d.]{9,}/)[0],
    title: meta(source, 'citation_title'),
    time: meta(source, 'citation_date').replaceAll('/', '-'),
    text: meta(source, 'citation_abstract'),
  },
];

export const papers = (source) =>
  chunks(source, /<dt>/).map((entry) => ({
    id: first(entry, /arXiv:(\S+)/),
    title: first(entry, /Title:<\/span>(.*?)<\/div>/s),
    author: first(entry, /list-authors["']>(.*?)<\/div>/s),
  }));

export const lobsters = (source) =>
  chunks(source, /<(li id="story|div id="c)_/).map((entry) => ({
    id: first(entry, /_(\w+)"/),
    author: first(entry, /alt="(\S+) avatar"/),
    score: number(entry, /class="upvoter"[^>]*>(\d+)</),
    time: utc(number(entry, /data-at-unix="(\d+)"/) * 1000),
    ...(entry.startsWith('<li')
      ? { title: first(entry, /u-url"[^>]*>(.*?)<\/a>/s) }
      : { letters: letters(first(entry, /comment_text">(.*?)<\/div>/s)) }),
  }));

export const devFeed = (source) =>
  chunks(source, /data-feed-content-id=/).map((card) => ({
    id: first(card, /"(\d+)"/),
    title: first(card, /hidden-navigation-link">(.*?)<\/a>/s),
    url: first(card, /href="([^"]*)"/),
    time: first(card, /datetime="([^"]*)"/),
    reactions: number(card, /reactions_counter">(\d+)/) ?? 0,
  }));

export const devArticle = (source) => [{ title: meta(source, 'og:title'), url: canonical(source) }];

export const mdn = (source) => [
  {
    title: first(source, /<title>(.*?) - /s),
    url: canonical(source),
    summary: first(source, /name="description"\s+content="([^"]*)"/),
  },
];

export const bluesky = (source) =>
  chunks(source, /data-testid="(feedItem|postThreadItem)-by-/).map((card) => ({
    url: `https://bsky.app${first(card, /href="(\/profile\/[^/"]+\/post\/\w+)/)}`,
    author: first(card, /-by-([^"]*)"/),
    replies: number(card, /"Reply \(([\d,]+)/),
    likes: number(card, /"Like \(([\d,]+)/),
  }));
