import { all, linkOf, textOf } from '../lib/dom.js';
import { count } from '../lib/values.js';

const TODAY = ':is([data-test=homepage-section-today], [data-test=homepage-section-0])';
const NAME = 'a[href*="/products/"], a[href*="/posts/"]';
const VOTE = '[data-test=vote-button]';

/** @param {Element} card */
function launch(card) {
  const link = card.querySelector(NAME);
  // For the first hours of a day, names have no rank and votes are hidden.
  const [, rank, title] = textOf(link)?.match(/^(?:(\d+)\. )?(.*)/) ?? [];
  const buttons = all(card, 'button');
  const vote = buttons.findIndex((button) => button.matches(VOTE));
  return {
    rank: count(rank),
    id: linkOf(link)?.match(/\/(?:products|posts)\/([^/?#]+)/)?.[1],
    title,
    url: linkOf(link),
    text: textOf(link?.nextElementSibling?.closest('a') ?? link?.parentElement?.nextElementSibling),
    topics: all(card, 'a[href*="/topics/"]').map((topic) => textOf(topic)),
    votes: count(textOf(card, VOTE)),
    comments: count(textOf(buttons[vote - 1])),
  };
}

/** An ad looks like a launch, but is wrapped in another element. */
export default function launches() {
  return all(document, `${TODAY} > section:has(${VOTE}):has(${NAME})`).map(launch);
}
