// Distances along a heading. They grow in its direction, whichever way that is on the screen.
import { isPage } from './headings.js';

/** @typedef {import('./headings.js').Heading} Heading */
/** @typedef {{ element: Element, from: number, to: number }} Span */

/**
 * Where the view's trailing edge is.
 * @param {Heading} heading
 */
export const placeOf = ({ box, axis, sign }) => sign * box[axis.offset];

/** @type {(heading: Heading, place: number) => void} */
export const goTo = ({ box, axis, sign }, place) =>
  box.scrollTo({ [axis.near]: sign * place, behavior: 'instant' });

/**
 * From which place to which each element is drawn. Those that take no room are left out.
 * @param {Heading} heading
 * @param {ArrayLike<Element>} elements
 * @returns {Span[]}
 */
export function spansOf(heading, elements) {
  const { box, axis, sign } = heading;
  const near = isPage(box) ? 0 : box.getBoundingClientRect()[axis.near];
  const zero = sign * (sign > 0 ? near : near + box[axis.view]) - placeOf(heading);
  return Array.from(elements).flatMap((element) => {
    const drawn = element.getBoundingClientRect();
    const ends = [sign * drawn[axis.near] - zero, sign * drawn[axis.far] - zero];
    return drawn.height ? { element, from: Math.min(...ends), to: Math.max(...ends) } : [];
  });
}
