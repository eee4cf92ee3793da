import { changeAfter, changeCount, nextFrame } from './changes.js';
import { isConcealed } from './conceal.js';
import { normalised } from './locate.js';
import { PLAIN, writeProse } from './prose.js';
import { queryAll } from './query.js';

const NEVER_DRAWN = 'head *, meta, link, script, style, template, option, input[type=hidden]';
const EXCERPT_LENGTH = 300;

/** @param {Element} element */
function conceals(element) {
  const style = getComputedStyle(element);
  return isConcealed(element, style, style.display);
}

/** A notice that waits for its moment is often there already, but transparent or folded away. */
const IN_SIGHT = /** @type {import('./prose.js').Dialect} */ ({
  ...PLAIN,
  dress: (element, content) => (content && conceals(element) ? '' : content),
});

/** @type {(element: Element | null) => boolean} */
const liesConcealed = (element) =>
  element !== null && (conceals(element) || liesConcealed(element.parentElement));

/** @param {Element} element */
const countsAsThere = (element) =>
  element.matches(NEVER_DRAWN) ||
  (!liesConcealed(element) &&
    (element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ||
      getComputedStyle(element).display === 'contents'));

/** @param {string} selector */
function selectorFault(selector) {
  const matches = [...queryAll(selector, document)];
  if (matches.some(countsAsThere)) return [];
  const found = matches.length ? `every match is hidden (${matches.length})` : 'nothing matches';
  return [`expected "${selector}", but ${found}`];
}

/**
 * The part of the page's text that comes nearest to `sought`.
 * @param {string} shown
 * @param {string} sought
 */
function excerpt(shown, sought) {
  const lower = shown.toLowerCase();
  let at = -1;
  for (let length = sought.length; at < 0 && length > 3; length >>= 1) {
    at = lower.indexOf(sought.slice(0, length).toLowerCase());
  }
  const start = Math.max(0, at - EXCERPT_LENGTH / 3);
  const end = start + EXCERPT_LENGTH;
  return `${start ? '…' : ''}${shown.slice(start, end)}${end < shown.length ? '…' : ''}`;
}

/**
 * Says what the page lacks.
 * @param {string[] | null} selectors
 * @param {string[] | null} texts
 * @param {boolean} again Waits a moment for the page to change first.
 * @returns {Promise<{ faults?: string }>}
 */
export default async function expect(selectors, texts, again) {
  if (again) await changeAfter(changeCount()).then(nextFrame);
  const faults = (selectors ?? []).flatMap(selectorFault);
  if (!texts && !faults.length) return {};

  const shown = normalised(writeProse(document.documentElement, IN_SIGHT).text);
  const absent = (texts ?? []).map(normalised).filter((text) => !shown.includes(text));
  faults.push(...absent.map((text) => `expected the text "${text}"`));
  if (!faults.length) return {};
  return { faults: `${faults.join('; ')}; the page says "${excerpt(shown, absent[0] ?? '')}"` };
}
