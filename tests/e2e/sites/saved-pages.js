import * as expect from './expected.js';

const HN = 'news.ycombinator.com';
const REDDIT = 'www.reddit.com';
const THREADS = 'www.threads.com';
const BSKY_POST = 'stephenking.bsky.social/post/3mddvy5bv6k27';
const BSKY_PHOTO = 'glendunlap.bsky.social/post/3mdegyw3ves2t';

/** For each site: the file, the command, where it is served, its items, and the second method. */
export const PAGES = {
  [HN]: [
    ['front-1.html', 'top', `${HN}/`, 30, expect.hnStories],
    ['front-2.html', 'top --limit 100', `${HN}/`, 30, expect.hnStories],
    ['newest-1.html', 'new --limit 100', `${HN}/newest`, 30, expect.hnStories],
    ['newest-2.html', 'new', `${HN}/newest`, 30, expect.hnStories],
    ['ask-1.html', 'ask', `${HN}/ask`, 30, expect.hnStories],
    ['jobs-1.html', 'jobs', `${HN}/jobs`, 30, expect.hnStories],
    ['item-1.html', 'read 48350598', `${HN}/item`, 125, expect.hnThread],
    ['comment-permalink-1.html', 'read 48351450', `${HN}/item`, 70, expect.hnThread],
    ['algolia-search-1.json', 'search a', 'hn.algolia.com/api/v1/search', 30, expect.hnHits],
  ],
  'github.com': [
    ['trending-daily-1.html', 'trending', 'github.com/trending', 16, expect.trending],
    ['trending-daily-3.html', 'trending', 'github.com/trending', 11, expect.trending],
    ['trending-weekly-1.html', 'trending-weekly', 'github.com/trending', 18, expect.trending],
    ['trending-weekly-2.html', 'trending-weekly', 'github.com/trending', 18, expect.trending],
    ['search-1.html', 'search a', 'github.com/search', 10, expect.repositoryRows],
  ],
  'reddit.com': [
    ['listing-1.html', 'hot ml', `${REDDIT}/r/ml/hot/`, 50, expect.reddit],
    ['new-1.html', 'new eli5', `${REDDIT}/r/eli5/new/`, 3, expect.reddit],
    ['front-1.html', 'front', `${REDDIT}/`, 3, expect.reddit],
    ['comments-1.html', 'read 1un6v9c', `${REDDIT}/comments/1un6v9c/`, 17, expect.reddit],
    ['post-before-comments-1.html', 'read a', `${REDDIT}/comments/a/`, 1, expect.reddit],
    ['post-before-comments-2.html', 'read a', `${REDDIT}/comments/a/`, 1, expect.reddit],
    ['search-1.html', 'search a', `${REDDIT}/search/`, 56, expect.redditResults],
  ],
  'x.com': [
    ['status-1.html', 'read 2016058596782670275', 'x.com/*', 1, expect.tweets],
    ['conversation-1.html', 'read 1842037500065546723', 'x.com/*', 6, expect.tweets],
    ['conversation-2.html', 'read 1852311426666537322', 'x.com/*', 13, expect.tweets],
    ['profile-1.html', 'profile Kikobeats', 'x.com/Kikobeats', 3, expect.tweets],
    ['timeline-cell-1.html', 'timeline', 'x.com/home', 1, expect.tweets],
  ],
  'threads.net': [
    ['profile-1.html', 'profile a', `${THREADS}/@a`, 16, expect.threadsCards],
    ['profile-2.html', 'profile a', `${THREADS}/@a`, 7, expect.threadsCards],
    ['profile-4.html', 'profile a', `${THREADS}/@a`, 9, expect.threadsCards],
    ['post-1.html', 'read @zuck/post/DPCXhCwkqEe', `${THREADS}/*`, 21, expect.threadsData],
    ['post-2.html', 'read @zuck/post/DTTnkzwkdSx', `${THREADS}/*`, 27, expect.threadsData],
  ],
  'producthunt.com': [
    ['home-1.html', 'today', 'www.producthunt.com/', 11, expect.launches],
    ['home-2.html', 'today', 'www.producthunt.com/', 5, expect.launches],
  ],
  'en.wikipedia.org': [
    ['article-1.html', 'read HTML', 'en.wikipedia.org/wiki/HTML', 1, expect.wikipedia],
  ],
  'stackoverflow.com': [
    ['question-1.html', 'read 1', 'stackoverflow.com/questions/1', 20, expect.question],
  ],
  'arxiv.org': [
    ['abs-1.html', 'read 1706.03762', 'arxiv.org/abs/1706.03762', 1, expect.abstract],
    ['list-1.html', 'recent cs.AI', 'arxiv.org/list/cs.AI/recent', 50, expect.papers],
  ],
  'lobste.rs': [
    ['front-1.html', 'hot', 'lobste.rs/', 25, expect.lobsters],
    ['story-1.html', 'read dwip3v', 'lobste.rs/s/dwip3v', 13, expect.lobsters],
  ],
  'dev.to': [
    ['home-1.html', 'feed', 'dev.to/', 18, expect.devFeed],
    ['article-1.html', 'read a/b', 'dev.to/a/b', 1, expect.devArticle],
  ],
  'developer.mozilla.org': [
    ['doc-1.html', 'read Web', 'developer.mozilla.org/en-US/docs/Web', 1, expect.mdn],
    ['doc-2.html', 'read Web', 'developer.mozilla.org/en-US/docs/Web', 1, expect.mdn],
  ],
  'bsky.app': [
    ['profile-1.html', 'profile a.test', 'bsky.app/profile/a.test', 28, expect.bluesky],
    ['post-1.html', `read ${BSKY_POST}`, `bsky.app/profile/${BSKY_POST}`, 52, expect.bluesky],
    ['post-2.html', `read ${BSKY_PHOTO}`, `bsky.app/profile/${BSKY_PHOTO}`, 52, expect.bluesky],
  ],
};
