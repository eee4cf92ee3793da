import { changeAfter, changeCount, nextFrame } from './changes.js';
import { locate } from './locate.js';
import { remembered } from './memory.js';
import { findRows, forgetRows, frontier, rowsFrom } from './rows.js';

// The part of the view that a step keeps in sight.
const OVERLAP = 0.2;
// More room than this below the last row is kept for rows that are still to come.
const FOOTER_VIEWS = 3;
// More than a virtual list draws. A longer list is in order, and its ends tell its range.
const MEASURED_ROWS = 1000;

/**
 * The nearest element around `inner` that really scrolls, or the page.
 * @param {Element | undefined} inner
 */
export function scrollBox(inner) {
  const { body, documentElement, scrollingElement } = inner?.ownerDocument ?? document;
  const outer = (/** @type {Element} */ element) =>
    element.assignedSlot ??
    element.parentElement ??
    /** @type {ShadowRoot} */ (element.getRootNode()).host;
  for (let box = inner && outer(inner); box && box !== documentElement; box = outer(box)) {
    // Unless the root has an overflow of its own, the body's belongs to the page.
    if (box === body && getComputedStyle(documentElement).overflowY === 'visible') break;
    const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowY);
    if (scrolls && box.scrollHeight > box.clientHeight) return box;
  }
  return scrollingElement ?? documentElement;
}

/**
 * From where to where the rows are drawn, in the box's own content.
 * @param {Element} box
 * @param {ArrayLike<Element>} rows
 */
function drawnRange(box, rows) {
  const top = box === box.ownerDocument.scrollingElement ? 0 : box.getBoundingClientRect().top;
  let [from, to] = [Infinity, top];
  for (const row of rows.length ? [rows[0], ...rowsFrom(rows, -MEASURED_ROWS)] : []) {
    const drawn = row.getBoundingClientRect();
    if (drawn.height) [from, to] = [Math.min(from, drawn.top), Math.max(to, drawn.bottom)];
  }
  return { from: from + box.scrollTop - top, to: to + box.scrollTop - top };
}

/**
 * Scrolls past the rows that were there when the last call ended, which the caller has since read.
 * With nowhere to go, it waits a moment for the page to change.
 * @param {import('./locate.js').Locator} row
 * @param {import('./locate.js').Locator | null} end
 * @param {boolean} nudge Goes back a little and then to the very end, to wake a lazy list.
 */
export default async function scroll(row, end, nudge) {
  const last = remembered('scroll', () => ({
    changes: -1,
    origin: Infinity,
    recycles: false,
    box: /** @type {Element | null} */ (null),
  }));
  if (nudge) forgetRows();
  // While a virtual list waits for data, it may show no row.
  const inner = rowsFrom(findRows(row), -1).at(0);
  const box = (last.box = inner || !last.box?.isConnected ? scrollBox(inner) : last.box);
  const start = box.scrollTop;
  const go = (/** @type {number} */ top) => box.scrollTo({ top, behavior: 'instant' });
  const ended = locate(end).length > 0 && last.changes === changeCount();

  if (nudge) {
    go(start - box.clientHeight / 2);
    await nextFrame();
    // In a virtual list the very end lies past rows that were never drawn.
    go(last.recycles ? start + box.clientHeight * OVERLAP : box.scrollHeight);
  } else if (frontier().top > start) {
    // The page's observers must see that new rows pushed its end out of view, before it is back.
    if (last.changes !== changeCount()) await nextFrame();
    go(frontier().top);
  }
  const moved = box.scrollTop > start;
  if (!moved && !ended) await changeAfter(last.changes);
  await nextFrame();

  const { from, to } = drawnRange(box, findRows(row));
  last.origin = Math.min(last.origin, from);
  last.recycles ||= from > last.origin + box.clientHeight / 2;
  frontier().top = to - box.clientHeight * OVERLAP;
  last.changes = changeCount();
  const room = box.scrollHeight - box.scrollTop - box.clientHeight;
  const footer = box === box.ownerDocument.scrollingElement ? FOOTER_VIEWS * box.clientHeight : 1;
  return { moved, ended, owed: last.recycles && room > footer };
}
