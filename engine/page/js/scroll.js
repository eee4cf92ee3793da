import { changeAfter, changeCount, nextFrame } from './changes.js';
import { locate } from './locate.js';
import { remembered } from './memory.js';

// The part of the view that a step keeps in sight.
const OVERLAP = 0.2;

/**
 * The nearest element around `inner` that really scrolls, or the page.
 * @param {Element | undefined} inner
 */
function scrollBox(inner) {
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
 * The furthest place to scroll to that passes no row which has yet to be drawn.
 * @param {Element} box
 * @param {Element[]} rows
 */
function frontier(box, rows) {
  const top = box === box.ownerDocument.scrollingElement ? 0 : box.getBoundingClientRect().top;
  const reach = rows.reduce((most, row) => Math.max(most, row.getBoundingClientRect().bottom), top);
  return box.scrollTop + reach - top - box.clientHeight * OVERLAP;
}

/**
 * Scrolls past the rows that were there when the last call ended, which the caller has since read.
 * With nowhere to go, it waits a moment for the page to change.
 * @param {import('./locate.js').Locator} row
 * @param {import('./locate.js').Locator | null} end
 * @param {boolean} nudge Goes back a little and then to the very end, to wake a lazy list.
 */
export default async function scroll(row, end, nudge) {
  const last = remembered('scroll', () => ({ frontier: 0, changes: -1 }));
  const box = scrollBox(locate(row).at(-1));
  const start = box.scrollTop;
  const go = (/** @type {number} */ top) => box.scrollTo({ top, behavior: 'instant' });
  const ended = locate(end).length > 0 && last.changes === changeCount();

  if (nudge) {
    go(start - box.clientHeight / 2);
    await nextFrame();
    go(box.scrollHeight);
  } else if (last.frontier > start) {
    go(last.frontier);
  }
  const moved = box.scrollTop > start;
  if (!moved && !ended) await changeAfter(last.changes);
  await nextFrame();

  last.frontier = frontier(box, locate(row));
  last.changes = changeCount();
  return { moved, ended };
}
