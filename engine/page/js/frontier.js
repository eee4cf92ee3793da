// How far a list has drawn its rows without a hole, so that no row is scrolled past unread.
import { downward } from './headings.js';
import { emptyLength, hasContent, layoutOf } from './layout.js';
import { remembered } from './memory.js';
import { furthest, inOneLane, placeOf, spansOf, viewOf } from './places.js';
import { isOffTrail, noteDrawn } from './trail.js';

// Less empty room than this between two rows is a margin, however small the rows are.
const MARGIN = 40;

/** @typedef {import('./headings.js').Heading} Heading */
/** @typedef {import('./places.js').Span} Span */
/**
 * What the steps along one heading have learnt.
 * @typedef {object} Progress
 * @property {Heading} [heading]
 * @property {number} ahead How far the list may scroll.
 * @property {number} changes The count of them when that was measured, or -1.
 * @property {number} [anchor] Where the rows ended when the view went on past them.
 * @property {number} rereads How many steps in a row it has stayed, since it changed under a read.
 * @property {number} retreats How many steps in a row it has gone back to find a known row.
 * @property {number} margin The longest gap in a virtual list that has stayed empty.
 * @property {boolean} [isSparse] A gap has stayed empty. Unless the list is virtual, all will.
 * @property {Span & { markup: string }} [witness] An early row.
 * @property {boolean} [recycles] The witness has gone, so this is a virtual list.
 * @property {boolean} [showsContent] Rows do, so one that shows none is a placeholder.
 */

/** @returns {Progress} */
export const progress = () =>
  remembered('progress', () =>
    ({ ahead: 0, changes: -1, rereads: 0, retreats: 0, margin: MARGIN }));

/** @param {Element} row */
function isFilled(row) {
  const filled = hasContent(row);
  progress().showsContent ||= filled;
  return filled || !progress().showsContent;
}

/**
 * Where the shortest column ends, if the list places its cards by itself.
 * @param {Span[]} cards
 */
function shortestColumn(cards) {
  /** @type {Span[]} */
  const ends = [];
  for (const card of [...cards].sort((a, b) => b.to - a.to)) {
    if (!ends.some(({ sides }) => inOneLane(sides, card.sides))) ends.push(card);
  }
  const last = ends.at(-1);
  return last && getComputedStyle(last.element).position === 'absolute' ? last.to : Infinity;
}

/**
 * The rows reach to `edge`. If more follow from `next`, `hole` is the empty length in between.
 * @param {Heading} heading
 * @param {import('./locate.js').Locator} row
 */
export function frontier(heading, row) {
  const layout = layoutOf(heading, row, isFilled);
  const { anchor, isSparse, recycles } = progress();
  const margin = isSparse && !recycles && anchor === undefined ? Infinity : progress().margin;
  const start = anchor ?? placeOf(heading);
  const onward = layout.cards.filter(({ to }) => to > start);
  const shortestRow = Math.min(...layout.cards.map(({ from, to }) => to - from));
  const isFirst = layout.whole || (anchor === undefined && onward.length === layout.cards.length);

  let edge = onward.length ? start : (furthest(layout.cards)?.to ?? start);
  let [hole, next] = [0, Infinity];
  for (const [index, { from, to }] of onward.entries()) {
    const isApart = from - edge > margin && (index > 0 || !isFirst);
    const empty = isApart ? emptyLength(layout, edge, from) : 0;
    if (empty > margin && empty > shortestRow - 1) {
      [hole, next] = [empty, from];
      break;
    }
    edge = Math.max(edge, to);
  }
  const column = shortestColumn(onward.filter(({ to }) => to > placeOf(heading) && to <= edge));
  // The view went on, and the list has drawn something else, or nothing, for the new place.
  const strayed =
    anchor !== undefined &&
    (hole > 0 || !layout.cards.some(({ to }) => to > anchor - viewOf(heading)));
  const near = layout.cards.filter(({ to }) => to > start - viewOf(heading) && to <= edge);
  const overshot = !strayed && !layout.whole && onward.length > 0 && isOffTrail(near);
  const drawnTo = Math.min(edge, column);
  return { layout, near, edge, drawnTo, hole, next, strayed, overshot, shortestRow };
}

/**
 * The rows that must wait for others before them.
 * @param {import('./locate.js').Locator} row
 * @param {Element[]} rows
 */
export function rowsAhead(row, rows) {
  const heading = progress().heading ?? downward(row);
  const { edge, hole, next, strayed, overshot } = frontier(heading, row);
  if (overshot) {
    noteDrawn([]);
    return new Set(rows);
  }
  const limit = Math.min(next, Math.max(edge, progress().anchor ?? edge) + viewOf(heading));
  const late = hole || strayed ? spansOf(heading, rows).filter(({ from }) => from >= limit) : [];
  return new Set(late.map(({ element }) => element));
}
