// The ways that a list can be scrolled: down, and also up or sideways where it has rows there.
import { forget, remembered } from './memory.js';
import { findRows, rowsFrom } from './rows.js';

// In pixels. A smaller box that hides most of its content is a folded text.
const SMALLEST_LIST = 200;

const VERTICAL = /** @type {const} */ ({
  near: 'top',
  far: 'bottom',
  offset: 'scrollTop',
  view: 'clientHeight',
  length: 'scrollHeight',
  overflow: 'overflowY',
});
const SIDEWAYS = /** @type {const} */ ({
  near: 'left',
  far: 'right',
  offset: 'scrollLeft',
  view: 'clientWidth',
  length: 'scrollWidth',
  overflow: 'overflowX',
});

/** @typedef {typeof VERTICAL | typeof SIDEWAYS} Axis */
/**
 * @typedef {object} Heading
 * @property {Element} box
 * @property {Axis} axis
 * @property {1 | -1} sign Whether it leads to greater offsets or to lesser ones.
 * @property {number} start The offset to set out from.
 */

/**
 * Each call has constants of its own, so a remembered axis cannot be told by identity.
 * @param {Axis} axis
 */
export const isVertical = (axis) => axis.near === 'top';

/** @param {Element} box */
export const isPage = (box) => box === box.ownerDocument.scrollingElement;

/** @type {(element: Element) => Element} */
export const outerOf = (element) =>
  element.assignedSlot ??
  element.parentElement ??
  /** @type {ShadowRoot} */ (element.getRootNode()).host;

/**
 * The nearest element around `inner` that really scrolls, or the page.
 * @param {Element | undefined} inner
 * @param {Axis} [axis]
 * @param {boolean} [mayHide] Whether a tall box counts that has no scroll bar, or one of its own.
 */
export function scrollBox(inner, axis = VERTICAL, mayHide = isVertical(axis)) {
  const { overflow, length, view } = axis;
  const { body, documentElement, scrollingElement } = inner?.ownerDocument ?? document;
  for (let box = inner && outerOf(inner); box && box !== documentElement; box = outerOf(box)) {
    // Unless the root has an overflow of its own, the body's belongs to the page.
    if (box === body && getComputedStyle(documentElement)[overflow] === 'visible') break;
    const kind = getComputedStyle(box)[overflow];
    if (/auto|scroll/.test(kind) && box[length] > box[view]) return box;
    const holdsList = box[view] >= SMALLEST_LIST && box[length] > box[view] * 2;
    if (mayHide && kind === 'hidden' && holdsList) return box;
  }
  return scrollingElement ?? documentElement;
}

/**
 * How far the box can still scroll that way.
 * @param {Heading} heading
 */
export function roomAhead({ box, axis, sign }) {
  const style = getComputedStyle(isPage(box) ? (box.ownerDocument.body ?? box) : box);
  const flow = !isPage(box) && style.display.endsWith('flex') && style.flexDirection;
  // A box that is filled from its far side has offsets up to 0, not from 0.
  const reversed =
    isVertical(axis)
      ? flow === 'column-reverse'
      : (flow === 'row-reverse') !== (style.direction === 'rtl');
  const span = box[axis.length] - box[axis.view];
  const behind = box[axis.offset] + (reversed ? span : 0);
  return sign > 0 ? span - behind : behind;
}

/**
 * The rows that a heading leads past.
 * @param {Heading} heading
 * @param {ArrayLike<Element>} rows
 */
export function rowsAlong({ box, axis }, rows) {
  const inBox = (/** @type {Element} */ row) => scrollBox(row, axis) === box;
  if (isVertical(axis) && (!rows.length || (inBox(rows[0]) && inBox(rows[rows.length - 1])))) {
    return rows;
  }
  return byBox(rows, axis).get(box) ?? [];
}

/** @type {(rows: ArrayLike<Element>, axis: Axis) => Map<Element, Element[]>} */
function byBox(rows, axis) {
  const groups = new Map();
  /** @type {Element[]} */
  let group = [];
  for (const row of rowsFrom(rows, 0)) {
    if (row.parentNode !== group.at(-1)?.parentNode) {
      const box = scrollBox(row, axis);
      groups.set(box, (group = groups.get(box) ?? []));
    }
    group.push(row);
  }
  return groups;
}

/** @type {(box: Element, axis: Axis, sign: 1 | -1) => Heading} */
const headingOf = (box, axis, sign) => ({ box, axis, sign, start: box[axis.offset] });

/** @param {import('./locate.js').Locator} row */
export const downward = (row) =>
  headingOf(scrollBox(rowsFrom(findRows(row), -1).at(0)), VERTICAL, 1);

/** @param {Heading} heading */
const hasRoom = (heading) => roomAhead(heading) >= 1;

/**
 * The rows of a wide table also scroll sideways, but they lie one below the other.
 * @param {Element[]} rows
 */
function lieSideBySide(rows) {
  const [first, last] = [rows[0], rows[rows.length - 1]].map((row) => row.getBoundingClientRect());
  const { top, left } = (rows[1] ?? rows[0]).getBoundingClientRect();
  return first.left !== last.left || (first.top === top && first.left !== left);
}

/** @param {Element} box */
function upAndDown(box) {
  const [down, up] = [headingOf(box, VERTICAL, 1), headingOf(box, VERTICAL, -1)];
  if (!hasRoom(up)) return [down];
  // Rows that come above will move the end.
  return hasRoom(down) ? [down, up] : [up, { ...down, start: Number.MAX_SAFE_INTEGER }];
}

/**
 * The heading in hand and those to come, and the boxes that they have been planned for. The first
 * are those of the box that holds the last row.
 * @param {import('./locate.js').Locator} row
 */
const route = (row) =>
  remembered('route', () => ({
    headings: upAndDown(downward(row).box),
    tallBoxes: new Set(),
    wideBoxes: new Set(),
  }));

/**
 * @param {import('./locate.js').Locator} row
 * @returns {Heading}
 */
export function currentHeading(row) {
  const { headings: [heading], tallBoxes } = route(row);
  // While a virtual list waits for data, it may show no row.
  const inner = rowsFrom(findRows(row), -1).at(0);
  // A box may begin to scroll only once it has enough rows.
  if (isVertical(heading.axis) && tallBoxes.size < 2 && (inner || !heading.box.isConnected)) {
    heading.box = scrollBox(inner);
  }
  return heading;
}

/** @param {import('./locate.js').Locator} row */
function planOtherBoxes(row) {
  const { headings, tallBoxes, wideBoxes } = route(row);
  const rows = findRows(row);
  if (!tallBoxes.size) tallBoxes.add(headings[0].box);
  for (const box of byBox(rows, VERTICAL).keys()) {
    if (!tallBoxes.has(box)) headings.push(...upAndDown(box));
    tallBoxes.add(box);
  }
  for (const [box, inside] of byBox(rows, SIDEWAYS)) {
    if (wideBoxes.has(box) || !lieSideBySide(inside)) continue;
    wideBoxes.add(box);
    headings.push(...[headingOf(box, SIDEWAYS, 1), headingOf(box, SIDEWAYS, -1)].filter(hasRoom));
  }
}

/**
 * Goes to the start of the next heading. If there is none, the route is forgotten.
 * @param {import('./locate.js').Locator} row
 */
export default function turn(row) {
  forget('progress');
  forget('trail');
  planOtherBoxes(row);
  const { headings } = route(row);
  headings.shift();
  if (!headings.length) {
    forget('route');
    return false;
  }
  const [{ box, axis, start }] = headings;
  if (!isPage(box)) box.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  box.scrollTo({ [axis.near]: start, behavior: 'instant' });
  return true;
}
