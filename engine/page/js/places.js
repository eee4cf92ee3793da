// Distances along a heading. They grow in its direction, whichever way that is on the screen.
import { isPage, isVertical } from './headings.js';

/** @typedef {import('./headings.js').Heading} Heading */
/**
 * From which place to which an element is drawn, and between which sides across the heading.
 * @typedef {{ element: Element, from: number, to: number, sides: number[] }} Span
 */

/**
 * Where the view's trailing edge is.
 * @param {Heading} heading
 */
export const placeOf = ({ box, axis, sign }) => sign * box[axis.offset];

/** @param {Heading} heading */
export const viewOf = ({ box, axis }) => box[axis.view];

/** @type {(heading: Heading, place: number) => void} */
export const goTo = ({ box, axis, sign }, place) =>
  box.scrollTo({ [axis.near]: sign * place, behavior: 'instant' });

/**
 * Elements that take no room are left out.
 * @param {Heading} heading
 * @param {Iterable<Element>} elements
 * @returns {Span[]}
 */
export function spansOf(heading, elements) {
  const { box, axis, sign } = heading;
  const near = isPage(box) ? 0 : box.getBoundingClientRect()[axis.near];
  const zero = sign * (sign > 0 ? near : near + viewOf(heading)) - placeOf(heading);
  return [...elements].flatMap((element) => {
    const drawn = element.getBoundingClientRect();
    const ends = [sign * drawn[axis.near] - zero, sign * drawn[axis.far] - zero];
    const sides = isVertical(axis) ? [drawn.left, drawn.right] : [drawn.top, drawn.bottom];
    return drawn.height ? { element, from: Math.min(...ends), to: Math.max(...ends), sides } : [];
  });
}

/** @type {(a: number[], b: number[]) => boolean} */
export const inOneLane = ([left, right], [otherLeft, otherRight]) =>
  left < otherRight - 1 && otherLeft < right - 1;

/** @param {Span[]} spans */
export const furthest = (spans) =>
  spans.reduce((/** @type {Span | undefined} */ a, b) => (a && a.to >= b.to ? a : b), undefined);
