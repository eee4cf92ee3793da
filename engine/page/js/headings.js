// The ways that a list can be scrolled: down, and also up or sideways where it has rows there.
import { forget, remembered } from './memory.js';
import { findRows, rowsFrom } from './rows.js';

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
 */
export function scrollBox(inner, { overflow, length, view } = VERTICAL) {
  const { body, documentElement, scrollingElement } = inner?.ownerDocument ?? document;
  for (let box = inner && outerOf(inner); box && box !== documentElement; box = outerOf(box)) {
    // Unless the root has an overflow of its own, the body's belongs to the page.
    if (box === body && getComputedStyle(documentElement)[overflow] === 'visible') break;
    if (/auto|scroll/.test(getComputedStyle(box)[overflow]) && box[length] > box[view]) return box;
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
export const rowsAlong = ({ box, axis }, rows) =>
  isVertical(axis) ? rows : (bySidewaysBox(rows).get(box) ?? []);

/** @param {ArrayLike<Element>} rows */
function bySidewaysBox(rows) {
  /** @type {Map<Element, Element[]>} */
  const groups = new Map();
  /** @type {Element[]} */
  let group = [];
  for (const row of rowsFrom(rows, 0)) {
    if (row.parentNode !== group.at(-1)?.parentNode) {
      const box = scrollBox(row, SIDEWAYS);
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

/**
 * The heading in hand, and those to come.
 * @param {import('./locate.js').Locator} row
 */
function route(row) {
  return remembered('route', () => {
    const down = downward(row);
    const up = headingOf(down.box, VERTICAL, -1);
    const headings = hasRoom(up) ? [down, up] : [down];
    if (hasRoom(up) && !hasRoom(down)) {
      headings.reverse();
      // Rows that come above will move the end.
      down.start = Number.MAX_SAFE_INTEGER;
    }
    return { headings, sidewaysBoxes: new WeakSet() };
  });
}

/**
 * @param {import('./locate.js').Locator} row
 * @returns {Heading}
 */
export function currentHeading(row) {
  const [heading] = route(row).headings;
  // While a virtual list waits for data, it may show no row.
  const inner = rowsFrom(findRows(row), -1).at(0);
  if (isVertical(heading.axis) && (inner || !heading.box.isConnected)) {
    heading.box = scrollBox(inner);
  }
  return heading;
}

/**
 * Goes to the start of the next heading. If there is none, the route is forgotten.
 * @param {import('./locate.js').Locator} row
 */
export default function turn(row) {
  forget('progress');
  forget('trail');
  const { headings, sidewaysBoxes } = route(row);
  for (const [box, rows] of bySidewaysBox(findRows(row))) {
    if (sidewaysBoxes.has(box) || !lieSideBySide(rows)) continue;
    sidewaysBoxes.add(box);
    headings.push(...[headingOf(box, SIDEWAYS, 1), headingOf(box, SIDEWAYS, -1)].filter(hasRoom));
  }
  if (headings.length === 1) {
    forget('route');
    return false;
  }
  headings.shift();
  const [{ box, axis, start }] = headings;
  if (!isPage(box)) box.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  box.scrollTo({ [axis.near]: start, behavior: 'instant' });
  return true;
}
