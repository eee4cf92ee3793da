import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { ownParts, typedText } from '../lib/social.js';
import { count, isoTime } from '../lib/values.js';

const CARD = '[data-testid^=feedItem-by-], [data-testid^=postThreadItem-by-]';
const PERMALINK = /\/profile\/([^/]+)\/post\/(\w+)/;
const KEY_DIGITS = '234567abcdefghijklmnopqrstuvwxyz';

/** @type {(card: Element, selector: string) => Element[]} */
const own = (card, selector) => ownParts(card, selector, 'div[role=link]');

/** @type {(card: Element) => Element[]} */
const postLinks = (card) => own(card, 'a[href*="/post/"]:not([data-word-wrap] *)');

/**
 * The post that a page is about links to its likes and reposts, but not to itself.
 * @param {Element} card
 */
export const isSubject = (card) => !postLinks(card).some((a) => /\/post\/\w+$/.test(linkOf(a) ?? ''));

/** A search result has no test id, so it is found by its reply button. */
export function cards() {
  const found = all(document, `${CARD}, [data-testid=replyBtn]`);
  const holders = found.map((part) => part.closest(CARD) ?? part.closest('div[role=link]'));
  return [...new Set(holders)].filter((card) => card !== null);
}

/**
 * The page gives times in the reader's zone and language. A post's key holds it in microseconds.
 * @param {string | undefined} key
 */
function timeInKey(key) {
  if (!key || !/^[2-7a-z]{13}$/.test(key)) return null;
  const bits = [...key].reduce((sum, digit) => sum * 32n + BigInt(KEY_DIGITS.indexOf(digit)), 0n);
  return isoTime(Number((bits >> 10n) / 1000n));
}

/** @param {Element} card */
export function post(card) {
  const [, account, key] = (linkOf(postLinks(card)[0]) ?? location.href).match(PERMALINK) ?? [];
  const [body] = own(card, '[data-testid=postText], [data-word-wrap]');
  const label = (/** @type {string} */ button) =>
    attribute(card, 'aria-label', `[data-testid=${button}]`);
  return {
    id: key && `${account}/post/${key}`,
    url: `https://bsky.app/profile/${account}/post/${key}`,
    author: attribute(card, 'data-testid')?.split('-by-').slice(1).join('-by-') || account,
    time: timeInKey(key),
    text: body ? typedText(body).trim() : '',
    replies: count(label('replyBtn')),
    reposts: count(textOf(card, '[data-testid=repostCount]') ?? '0'),
    likes: count(label('likeBtn')),
  };
}
