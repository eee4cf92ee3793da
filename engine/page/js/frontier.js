// How far a list has been read, so that no row is scrolled past unread.
import { rowsAlong } from './headings.js';
import { remembered } from './memory.js';
import { placeOf, spansOf } from './places.js';
import { findRows } from './rows.js';

/**
 * A jump past the rows. A virtual list answers it, at any later time, with rows from far ahead.
 * @typedef {object} Leap
 * @property {import('./headings.js').Heading} heading
 * @property {number} start The place that it left.
 * @property {import('./places.js').Span} last The furthest row that was drawn then.
 * @property {string} markup That row's, since a virtual list may reuse the element.
 */

/** `ahead` is how far the list may scroll. */
export const frontier = () =>
  remembered('frontier', () => ({ ahead: 0, leap: /** @type {Leap | null} */ (null) }));

/**
 * @param {import('./headings.js').Heading} heading
 * @param {import('./places.js').Span | undefined} last
 */
export function noteLeap(heading, last) {
  const start = placeOf(heading);
  if (last) frontier().leap = { heading, start, last, markup: last.element.outerHTML };
}

/**
 * The leap, if the rows that are drawn now do not follow on from those before it.
 * @param {import('./locate.js').Locator} row
 */
export function leapOverRows(row) {
  const { leap } = frontier();
  if (!leap) return null;
  const { heading, last, markup } = leap;
  if (last.element.isConnected && last.element.outerHTML === markup) return null;
  const onward = spansOf(heading, rowsAlong(heading, findRows(row)))
    .filter(({ to }) => to > last.from + 1);
  const roomForRow = last.to + (last.to - last.from) - 1;
  return onward.length > 0 && onward.every(({ from }) => from > roomForRow) ? leap : null;
}
