import { changeAfter, changeCount, drawnFrame } from './changes.js';
import { frontier, leapOverRows, noteLeap } from './frontier.js';
import { currentHeading, isPage, roomAhead, rowsAlong } from './headings.js';
import { locate } from './locate.js';
import { remembered } from './memory.js';
import { goTo, placeOf, spansOf } from './places.js';
import { findRows, forgetRows, rowsFrom } from './rows.js';

// The part of the view that a step keeps in sight.
const OVERLAP = 0.2;
// More room than this beyond the last row is kept for rows that are still to come.
const FOOTER_VIEWS = 3;
// More than a virtual list draws. A longer list is in order, and its ends tell its range.
const MEASURED_ROWS = 1000;

/** @typedef {import('./headings.js').Heading} Heading */
/** @typedef {import('./locate.js').Locator} Locator */
/** @typedef {import('./places.js').Span} Span */

/**
 * What the steps along one heading have learnt.
 * @param {Heading} heading
 */
function progressAlong(heading) {
  const fresh = { heading, changes: -1, origin: Infinity, recycles: false };
  const progress = remembered('scroll', () => fresh);
  if (progress.heading === heading) return progress;
  Object.assign(frontier(), { ahead: 0, leap: null });
  return Object.assign(progress, fresh);
}

/**
 * The first and the last of the drawn rows, along the heading.
 * @param {Heading} heading
 * @param {Locator} row
 * @returns {{ first?: Span, last?: Span }}
 */
function outerRows(heading, row) {
  const rows = rowsAlong(heading, findRows(row));
  const spans = spansOf(heading, rows.length ? [rows[0], ...rowsFrom(rows, -MEASURED_ROWS)] : []);
  if (!spans.length) return {};
  return {
    first: spans.reduce((a, b) => (b.from < a.from ? b : a)),
    last: spans.reduce((a, b) => (b.to > a.to ? b : a)),
  };
}

/**
 * Sets the frontier by the rows that are drawn, which the caller reads next.
 * @param {Heading} heading
 * @param {Locator} row
 */
function measure(heading, row) {
  const progress = progressAlong(heading);
  const view = heading.box[heading.axis.view];
  const leap = leapOverRows(row);
  if (leap) goTo(heading, leap.start);
  const { first, last } = leap ? {} : outerRows(heading, row);
  const from = first?.from ?? Infinity;
  progress.origin = Math.min(progress.origin, from);
  progress.recycles ||= from > progress.origin + view / 2;
  progress.changes = changeCount();
  frontier().ahead = last ? last.to - placeOf(heading) - view * OVERLAP : 0;
}

/**
 * A virtual list may have the sign of its end from the start, beyond the room for all its rows.
 * @param {Heading} heading
 * @param {Locator} row
 * @param {Locator | null} end
 */
function hasEnded(heading, row, end) {
  const { changes, recycles } = progressAlong(heading);
  const signs = locate(end);
  if (!signs.length || changes !== changeCount() || leapOverRows(row)) return false;
  const { last } = outerRows(heading, row);
  if (!last) return true;
  const gap = recycles ? (last.to - last.from) / 2 : heading.box[heading.axis.view];
  const spans = spansOf(heading, signs);
  return !spans.length || spans.some(({ from }) => from < last.to + gap);
}

/**
 * Goes back and forth, to wake a lazy list. It may grow at either end, so unless it is known to
 * be virtual, both are visited.
 * @param {Heading} heading
 * @param {Locator} row
 */
async function wake(heading, row) {
  const { box, axis } = heading;
  const { recycles } = progressAlong(heading);
  const start = placeOf(heading);
  if (!recycles && !leapOverRows(row)) noteLeap(heading, outerRows(heading, row).last);
  goTo(heading, start - (recycles ? box[axis.view] / 2 : box[axis.length]));
  await drawnFrame();
  goTo(heading, start + (recycles ? box[axis.view] * OVERLAP : box[axis.length]));
}

/** @param {Heading} heading */
async function advance(heading) {
  // The page's observers must see that new rows pushed its end out of view, before it is back.
  if (progressAlong(heading).changes !== changeCount()) await drawnFrame();
  frontier().leap = null;
  goTo(heading, placeOf(heading) + frontier().ahead);
}

/**
 * Scrolls past the rows that were there when the last call ended, which the caller has since read.
 * With nowhere to go, it waits a moment for the page to change, and is `idle`.
 * @param {Locator} row
 * @param {Locator | null} end
 * @param {boolean} nudge
 */
export default async function scroll(row, end, nudge) {
  if (nudge) forgetRows();
  const heading = currentHeading(row);
  const progress = progressAlong(heading);
  const measured = progress.changes >= 0;
  const start = placeOf(heading);
  const ended = hasEnded(heading, row, end);

  if (nudge) await wake(heading, row);
  else if (frontier().ahead > 0) await advance(heading);
  const moved = placeOf(heading) > start;
  if (!moved && !ended) await changeAfter(progress.changes);
  await drawnFrame();

  measure(heading, row);
  const footer = isPage(heading.box) ? FOOTER_VIEWS * heading.box[heading.axis.view] : 1;
  const owed = (progress.recycles && roomAhead(heading) > footer) || leapOverRows(row) !== null;
  return { moved, ended, owed, idle: measured && !nudge && !moved };
}
