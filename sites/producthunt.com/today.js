import { all, linkOf, textOf } from '../lib/dom.js';
import { count } from '../lib/values.js';

const TODAY = ':is([data-test=homepage-section-today], [data-test=homepage-section-0])';
const PRODUCT = 'a[href*="/products/"], a[href*="/posts/"]';
const VOTE = '[data-test=vote-button]';

/**
 * The first text after the name, however deeply the name is wrapped.
 * @param {Element} card
 * @param {Element | null | undefined} name
 * @returns {string | null}
 */
function tagline(card, name) {
  if (!name || name === card) return null;
  const next = name.nextElementSibling;
  if (next?.matches('button, :has(button, a[href*="/topics/"])')) return null;
  return textOf(next) ?? tagline(card, next ?? name.parentElement);
}

/** @param {Element} card */
function launch(card) {
  // The picture and the tagline may link to the product too.
  const link = all(card, PRODUCT).find((each) => textOf(each));
  // For the first hours of a day, names have no rank and votes are hidden.
  const [, rank, title] = textOf(link)?.match(/^(?:(\d+) ?\. )?(.*)/) ?? [];
  const buttons = all(card, 'button');
  const vote = buttons.findIndex((button) => button.matches(VOTE));
  return {
    rank: count(rank),
    id: linkOf(link)?.match(/\/(?:products|posts)\/([^/?#]+)/)?.[1],
    title,
    url: linkOf(link),
    text: tagline(card, link),
    topics: all(card, 'a[href*="/topics/"]').map((topic) => textOf(topic)),
    votes: count(textOf(card, VOTE)),
    comments: count(textOf(buttons[vote - 1])),
  };
}

/** An ad looks like a launch, but has no rank, and is wrapped so that it stands apart. */
export default function launches() {
  const cards = all(document, `${TODAY} section:has(${VOTE}):has(${PRODUCT}):not(:has(section))`);
  const ranked = cards.map(launch).filter(({ rank }) => rank !== null);
  if (ranked.length * 2 > cards.length) return ranked;
  const direct = cards.filter((card) => card.parentElement?.matches(TODAY));
  return (direct.length > 0 ? direct : cards).map(launch);
}
