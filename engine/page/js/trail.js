// The rows that a harvest has passed, by their text. A list that guesses the height of its rows
// can land anywhere, so only a row that is drawn again proves that none was skipped.
import { remembered } from './memory.js';

const LONGEST_TRAIL = 2000;

/** @typedef {import('./places.js').Span} Span */

const trail = () =>
  remembered('trail', () => ({
    /** @type {Set<string | null>} */
    read: new Set(),
    /** @type {Set<string | null>} */
    drawn: new Set(),
    useless: false,
  }));

/** @param {Span[]} cards */
const textsOf = (cards) => cards.map(({ element }) => element.textContent);

/**
 * For the rows that are drawn before the caller reads.
 * @param {Span[]} cards
 */
export function noteDrawn(cards) {
  trail().drawn = new Set(textsOf(cards));
}

/**
 * For those that are drawn afterwards. One that was there both times has been read.
 * @param {Span[]} cards
 */
export function noteStillDrawn(cards) {
  const { read, drawn } = trail();
  for (const text of textsOf(cards)) if (drawn.has(text)) read.add(text);
  for (const oldest of read) {
    if (read.size <= LONGEST_TRAIL) break;
    read.delete(oldest);
  }
}

/** @param {Span[]} cards */
export function isOffTrail(cards) {
  const { read, useless } = trail();
  return !useless && read.size > 0 && !cards.some(({ element }) => read.has(element.textContent));
}

/** For a list whose rows never come back, or change as they are looked at. */
export function abandonTrail() {
  trail().useless = true;
}
