// Locators: a selector, a selector with words to look for, or a list of those to choose from.
import { queryAll } from './query.js';

/** @typedef {string | string[]} Texts */
/**
 * @typedef {object} Sought
 * @property {string} selector
 * @property {Texts} [text]
 * @property {Texts} [contains]
 * @property {string} [label] All that a control shows, or else its accessible name.
 * @property {string} [says] Words that are in the element, and in none of its children.
 */
/** @typedef {string | Sought | (string | Sought)[]} Locator */

/**
 * Spacing depends on the markup, so texts are compared without it.
 * @param {string | null} text
 */
export const squeezed = (text) => (text ?? '').replace(/\s+/g, '');

/**
 * @param {Node} node
 * @param {string} whole
 * @returns {boolean}
 */
function hasPart(node, whole) {
  const text = squeezed(node.textContent);
  if (!text.includes(whole)) return false;
  return text === whole || [...node.childNodes].some((child) => hasPart(child, whole));
}

/** @param {string | null} text */
export const normalised = (text) => (text ?? '').normalize().replace(/\s+/g, ' ').trim();

/** @type {(element: Element, label: string) => boolean} */
function hasLabel(element, label) {
  const { innerText, textContent, ariaLabel, value } = /** @type {HTMLInputElement} */ (element);
  const shown = element.localName === 'input' ? [value] : [innerText, textContent];
  const alternative = element.querySelector('img[alt]')?.getAttribute('alt');
  const names = [...shown, ariaLabel, normalised(textContent) ? null : (alternative ?? null)];
  return names.map(normalised).includes(normalised(label));
}

/** @type {(element: Element, words: string) => boolean} */
function isInnermostWith(element, words) {
  const has = (/** @type {Element} */ holder) => normalised(holder.textContent).includes(words);
  return has(element) && ![...element.children].some(has);
}

/** @type {(element: Element, sought: Sought) => boolean} */
function hasWords(element, { text, contains, label, says }) {
  if (label !== undefined && !hasLabel(element, label)) return false;
  if (says !== undefined && !isInnermostWith(element, normalised(says))) return false;
  const includes = (/** @type {string} */ words) =>
    squeezed(element.textContent).toLowerCase().includes(squeezed(words).toLowerCase());
  return (
    (text === undefined || [text].flat().some((whole) => hasPart(element, squeezed(whole)))) &&
    (contains === undefined || [contains].flat().some(includes))
  );
}

/**
 * The matches of each of a locator's choices, in its order.
 * @param {Locator | null | undefined} locator
 * @param {Document} [root]
 */
export function locateEach(locator, root = document) {
  return [locator ?? []].flat().map((choice) => {
    const sought = typeof choice === 'string' ? { selector: choice } : choice;
    return [...queryAll(sought.selector, root)].filter((element) => hasWords(element, sought));
  });
}

/** @type {(locator: Locator | null | undefined, root?: Document) => Element[]} */
export const locate = (locator, root) => [...new Set(locateEach(locator, root).flat())];

/** @param {Element} element */
export function isShown(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}
