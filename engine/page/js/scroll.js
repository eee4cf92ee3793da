import { changeAfter, changeCount, nextFrame } from './changes.js';
import { currentHeading, isPage, roomAhead, rowsAlong } from './headings.js';
import { locate } from './locate.js';
import { remembered } from './memory.js';
import { findRows, forgetRows, frontier, rowsFrom } from './rows.js';

// The part of the view that a step keeps in sight.
const OVERLAP = 0.2;
// More room than this beyond the last row is kept for rows that are still to come.
const FOOTER_VIEWS = 3;
// More than a virtual list draws. A longer list is in order, and its ends tell its range.
const MEASURED_ROWS = 1000;

/** @typedef {import('./headings.js').Heading} Heading */

/**
 * From where to where the rows are drawn, along the heading and from the view's trailing edge.
 * @param {Heading} heading
 * @param {ArrayLike<Element>} rows
 */
function drawnRange({ box, axis, sign }, rows) {
  const near = isPage(box) ? 0 : box.getBoundingClientRect()[axis.near];
  const edge = sign > 0 ? near : near + box[axis.view];
  let [from, to] = [Infinity, 0];
  for (const row of rows.length ? [rows[0], ...rowsFrom(rows, -MEASURED_ROWS)] : []) {
    const drawn = row.getBoundingClientRect();
    const ends = [sign * (drawn[axis.near] - edge), sign * (drawn[axis.far] - edge)];
    if (drawn.height) [from, to] = [Math.min(from, ...ends), Math.max(to, ...ends)];
  }
  return { from, to };
}

/**
 * Scrolls past the rows that were there when the last call ended, which the caller has since read.
 * With nowhere to go, it waits a moment for the page to change.
 * @param {import('./locate.js').Locator} row
 * @param {import('./locate.js').Locator | null} end
 * @param {boolean} nudge Goes back and then to the very end, to wake a lazy list.
 */
export default async function scroll(row, end, nudge) {
  if (nudge) forgetRows();
  const heading = currentHeading(row);
  const last = remembered('scroll', () => ({
    heading,
    changes: -1,
    origin: Infinity,
    recycles: false,
  }));
  if (last.heading !== heading) Object.assign(last, { heading, origin: Infinity, recycles: false });

  const { box, axis, sign } = heading;
  const view = box[axis.view];
  const place = () => sign * box[axis.offset];
  const go = (/** @type {number} */ to) =>
    box.scrollTo({ [axis.near]: sign * to, behavior: 'instant' });
  const start = place();
  const ended = locate(end).length > 0 && last.changes === changeCount();

  function measure() {
    const { from, to } = drawnRange(heading, rowsAlong(heading, findRows(row)));
    last.origin = Math.min(last.origin, place() + from);
    last.recycles ||= place() + from > last.origin + view / 2;
    frontier().ahead = to - view * OVERLAP;
  }

  if (nudge) {
    // A list may grow at either end. In a virtual one, those lie past rows that were never drawn.
    go(start - (last.recycles ? view / 2 : box[axis.length]));
    await nextFrame();
    if (!last.recycles) {
      go(start + box[axis.length]);
      await nextFrame().then(measure);
    }
    if (last.recycles) go(start + view * OVERLAP);
  } else if (frontier().ahead > 0) {
    // The page's observers must see that new rows pushed its end out of view, before it is back.
    if (last.changes !== changeCount()) await nextFrame();
    go(place() + frontier().ahead);
  }
  const moved = place() > start;
  if (!moved && !ended) await changeAfter(last.changes);
  await nextFrame();

  measure();
  last.changes = changeCount();
  const footer = isPage(box) ? FOOTER_VIEWS * view : 1;
  return { moved, ended, owed: last.recycles && roomAhead(heading) > footer };
}
