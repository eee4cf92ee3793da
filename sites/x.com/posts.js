import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { ownParts, typedText } from '../lib/social.js';
import { count, isoTime } from '../lib/values.js';

const EPOCH = 1288834974657;

/** @type {(article: Element, selector: string) => Element[]} */
export const own = (article, selector) => ownParts(article, selector, 'article, div[role=link]');

/** @type {(article: Element, selector: string) => string[]} */
const ownPaths = (article, selector) =>
  own(article, selector).map((part) => new URL(linkOf(part.closest('a')) ?? 'about:').pathname);

/**
 * The classic front end links a post's time to it. The new one states the id.
 * @param {Element} article
 */
export function identity(article) {
  const stated = attribute(article, 'data-tweet-id');
  const paths = ownPaths(article, stated ? 'a[href]' : 'a[href] time');
  const [, author, id] =
    paths
      .map((path) => path.match(/^\/(\w+)\/status\/(\d+)/))
      .find((match) => match && (!stated || match[2] === stated)) ?? [];
  const profile = paths.find((path) => /^\/\w+$/.test(path))?.slice(1);
  return { id: stated ?? id, author: author && author !== 'i' ? author : profile };
}

/** The posts on the page, without ads and quotes. */
export const articles = () =>
  all(document, 'article[data-testid=tweet], article[data-tweet-id]').filter(
    (article) =>
      !article.parentElement?.closest('article, [data-testid=placementTracking]') &&
      identity(article).id,
  );

/**
 * Labels hold exact counts where the page shows "1.2K". The bar's label leaves out a zero, and is
 * read in English only; a button's label starts with its count in any language.
 * @param {Element} article
 * @param {string} word
 * @param {string} buttons
 * @param {string} action The schema.org name that the new front end uses.
 */
function tally(article, word, buttons, action) {
  const bar = attribute(own(article, '[role=group][aria-label]').at(-1), 'aria-label');
  const [button] = own(article, buttons);
  const statistic = own(article, '[itemprop=interactionStatistic]').find((entry) =>
    entry.querySelector(`[content$=${action}Action], [href$=${action}Action]`),
  );
  return (
    count(bar?.match(new RegExp(`\\d[\\d,]* ${word}`, 'i'))?.[0]) ??
    count(attribute(button, 'aria-label')) ??
    count(attribute(statistic, 'content', '[itemprop=userInteractionCount]')) ??
    count(textOf(button)) ??
    (button ? 0 : null)
  );
}

/**
 * A page that was saved with indentation has it inside the text too, and before the article's
 * first element, where the site itself puts none.
 * @param {Element} article
 * @param {Element} body
 */
function wording(article, body) {
  const isSpacing = (/** @type {Node | null} */ node) =>
    node instanceof Text && /^\n\s*$/.test(node.data);
  if (!isSpacing(article.firstChild)) return typedText(body).trim();
  const parts = [...body.childNodes].filter((node) => !isSpacing(node));
  return parts.map(typedText).join('').replace(/\n +/g, '\n').trim();
}

/** @param {Element} article */
export function post(article) {
  const { id, author } = identity(article);
  const [body] = own(article, '[data-testid=tweetText], div[dir=auto].whitespace-pre-wrap');
  const [name] = own(article, '[data-testid=User-Name] a');
  const [showMore] = own(article, '[data-testid=tweet-text-show-more-link]');
  const stated =
    attribute(own(article, 'time')[0], 'datetime') ??
    attribute(own(article, '[itemprop=datePublished]')[0], 'content');
  const reposter = linkOf(article.querySelector('[data-testid=socialContext]')?.closest('a'));
  return {
    id,
    url: `https://x.com/${author ?? 'i'}/status/${id}`,
    author,
    name: name ? typedText(name).replace(/\s+/g, ' ').trim() : null,
    // An id's high bits are the time when it was made.
    time: isoTime(stated ?? Number(BigInt(id) >> 22n) + EPOCH),
    text: body ? wording(article, body) : '',
    note: showMore ? 'the text is cut short' : null,
    replies: tally(article, 'repl', '[data-testid=reply], [aria-label^=Reply]', 'Reply'),
    reposts: tally(article, 'repost', '[data-testid$=retweet], [aria-label^=Repost]', 'Share'),
    likes: tally(article, 'like', '[data-testid$=like], [aria-label^=Like]', 'Like'),
    views: tally(article, 'view', '[href$="/analytics"]', 'View'),
    reposted_by: reposter?.match(/\.com\/(\w+)$/)?.[1] ?? null,
  };
}
