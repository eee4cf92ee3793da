import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { count, isoTime } from '../lib/values.js';

const TITLE = 'a[data-testid=post-title]';

/**
 * A cross-post holds the original too, between its own title and its own counters.
 * @param {Element} unit
 */
function result(unit) {
  const title = unit.querySelector(TITLE);
  const path = new URL(linkOf(title) ?? 'about:').pathname;
  const [, subreddit, id] = path.match(/^\/(?:r|user)\/([^/]+)\/comments\/(\w+)/) ?? [];
  const counters = all(unit, '[data-testid=search-counter-row]').at(-1);
  const [score, comments] = all(counters, 'faceplate-number').map((n) => attribute(n, 'number'));
  const context = title?.closest('[data-faceplate-tracking-context]');
  const tracked = JSON.parse(attribute(context, 'data-faceplate-tracking-context') ?? '{}');
  const posted = attribute(unit, 'ts', 'faceplate-timeago') ?? attribute(unit, 'datetime', 'time');
  return {
    id,
    title: attribute(title, 'aria-label') ?? textOf(title),
    url: `https://www.reddit.com${path}`,
    subreddit,
    author: tracked.profile?.name ?? tracked.post?.author ?? null,
    time: isoTime(posted),
    score: count(score),
    comments: count(comments),
  };
}

/** Results come in several wrappers. A title in an unknown one counts too, so none is lost. */
export default function results() {
  const units = all(document, TITLE).map(
    (title) =>
      title.closest('[data-testid=search-crosspost-unit]') ??
      title.closest('[data-testid^=search-post], [data-thingid]') ??
      title.parentElement,
  );
  return [...new Set(units)].filter((unit) => unit !== null).map(result);
}
