// Chooses the one element that a step's target means, or says why there is none.
import { focusedElement } from './focus.js';
import { foreignFrames, isForeignFrame } from './foreign-frames.js';
import { describe } from './hit-test.js';
import { isShown } from './locate.js';
import { matchesOf, standInFor } from './matches.js';
import { queryAll } from './query.js';
import { lookUpRef, refOf, rowOf } from './refs.js';
import { controlRole, holdsValue, nameOf, shownText, tidy } from './roles.js';

const LISTED_CANDIDATES = 8;
const LONGEST_NAME = 60;

/**
 * @typedef {'any' | 'present' | 'shown' | 'mouse' | 'keys' | 'more_text' | 'new_text' | 'choice'
 *   | 'enabled'} Need
 */
/** @typedef {{ reason: string, detail?: string | number, frames?: number }} Objection */

/** @param {Element} element */
export function titleOf(element) {
  const role = controlRole(element) || (holdsValue(element) ? 'textbox' : '');
  const name = role && nameOf(element, shownText(element)).slice(0, LONGEST_NAME);
  return role ? role + (name && ` "${name}"`) : describe(element);
}

/** @param {Element} element */
function asCandidate(element) {
  const row = /** @type {HTMLElement | null} */ (rowOf(element));
  const place = tidy(row?.innerText).slice(0, LONGEST_NAME);
  return `${refOf(element)} ${titleOf(element)}${place && ` in "${place}"`}`;
}

/** @type {(reason: string, frames: Element[]) => Objection} */
function elsewhere(reason, frames) {
  foreignFrames().elements = frames;
  return { reason, frames: frames.length };
}

/** @param {string} reason */
function perhapsInFrame(reason) {
  const frames = [...queryAll('iframe, frame', document)];
  return elsewhere(reason, frames.filter(isForeignFrame).filter(isShown));
}

/** @type {(matches: Element[], need: Need) => Element | Objection} */
function theOneOf(matches, need) {
  const seen = (/** @type {Element} */ element) =>
    isShown(element) && (need !== 'any' || element.checkVisibility({ opacityProperty: true }));
  const shown = [...new Set(matches.map(standInFor))].filter(seen);
  const usable = shown.length || (need !== 'present' && need !== 'enabled') ? shown : matches;
  if (usable.length === 0) return perhapsInFrame(matches.length ? 'hidden' : 'missing');
  if (usable.length === 1 || need === 'any') return usable[0];

  // Nothing behind a modal dialog can be meant.
  const inFront = usable.filter((element) => element.closest('dialog:modal, [aria-modal=true]'));
  if (inFront.length === 1) return inFront[0];
  const listed = usable.slice(0, LISTED_CANDIDATES).map((element) => `\n  ${asCandidate(element)}`);
  return { reason: 'ambiguous', detail: `${usable.length} elements:${listed.join('')}` };
}

/**
 * @param {string | null} target Null is what has the focus.
 * @param {Need} need
 * @returns {Element | Objection}
 */
export function choose(target, need) {
  if (target === null) {
    const focused = focusedElement() ?? document.documentElement;
    return isForeignFrame(focused) ? elsewhere('missing', [focused]) : focused;
  }
  if (!/^@\d+$/.test(target)) {
    const matches = matchesOf(target);
    return matches ? theOneOf(matches, need) : { reason: 'bad_target' };
  }
  const ref = lookUpRef(Number(target.slice(1)));
  if (ref.state === 'same') return theOneOf([ref.element], need);
  if (ref.state === 'changed') return { reason: 'changed', detail: asCandidate(ref.element) };
  return ref.state === 'unknown' ? perhapsInFrame('unknown') : { reason: 'removed' };
}
