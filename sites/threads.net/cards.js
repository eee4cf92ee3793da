import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { ownParts, typedText } from '../lib/social.js';
import { count, isoTime } from '../lib/values.js';

const CARD = '[data-pressable-container=true]';

/** @type {(card: Element, selector: string) => Element[]} */
export const own = (card, selector) => ownParts(card, selector, CARD);

/** @param {Element} card */
export function identity(card) {
  const permalink = linkOf(own(card, 'a[href*="/post/"] time')[0]?.closest('a'));
  const [, author, id] = permalink?.match(/\/@([^/]+)\/post\/([\w-]+)/) ?? [];
  return { id, author };
}

/**
 * The cards of posts, without quotes, and without ads, which have no permalink.
 * @param {string} [scope] A selector for the parts of the page to look in.
 */
export const cards = (scope = '') =>
  all(document, `${scope} ${CARD}`).filter(
    (card) => !card.parentElement?.closest(CARD) && identity(card).id,
  );

/**
 * A card's buttons. Their labels are translated, but Like, Reply, Repost and Share come last.
 * @param {Element} card
 */
export function buttons(card) {
  const icons = own(card, '[role=button] svg[aria-label]');
  const english = icons.some((icon) => /^(Like|Unlike|More)$/.test(icon.ariaLabel ?? ''));
  /** @type {(label: RegExp, place: number) => Element | null | undefined} */
  const find = (label, place) =>
    (english ? icons.find((icon) => label.test(icon.ariaLabel ?? '')) : icons.at(place))?.closest(
      '[role=button]',
    );
  return {
    more: find(/^More$/, 0),
    like: find(/^(Like|Unlike)$/, -4),
    reply: find(/^(Reply|Comment)$/, -3),
    repost: find(/^Repost$/, -2),
  };
}

/** @param {Element} card */
export function postInCard(card) {
  const { id, author } = identity(card);
  const [time] = own(card, 'a[href*="/post/"] time');
  const paragraphs = own(card, 'span[dir=auto]').filter((span) => {
    const holder = span.parentElement?.closest('a, [role=button], span[dir=auto]');
    const follows = time.compareDocumentPosition(span) === Node.DOCUMENT_POSITION_FOLLOWING;
    return follows && !(holder && holder !== card && card.contains(holder));
  });
  const { like, reply, repost } = buttons(card);
  const tally = (/** @type {Element | null | undefined} */ button) =>
    button ? count(textOf(button, 'span[dir=auto]') ?? textOf(button, 'span') ?? '0') : null;
  return {
    id,
    url: `https://www.threads.com/@${author}/post/${id}`,
    author,
    time: isoTime(attribute(time, 'datetime')),
    text: paragraphs.map((span) => typedText(span).trim()).join('\n\n'),
    replies: tally(reply),
    reposts: tally(repost),
    likes: tally(like),
  };
}
