// Turns an element into an item, by fields of the form NAME=SELECTOR[@ATTRIBUTE].
import { PLAIN, writeProse } from './prose.js';
import { queryFirst } from './query.js';

/** @typedef {{name: string, selector: string, attribute: string | null}} Field */

/** @param {Element} element */
function textOf(element) {
  // What was named is wanted even if it is not drawn: a <title>, a JSON island.
  return writeProse(element, PLAIN).text || (element.textContent ?? '').trim();
}

/**
 * @param {Element} element
 * @param {string} name
 */
function attributeOf(element, name) {
  const value = element.getAttribute(name);
  if (value === null || (name !== 'href' && name !== 'src')) return value;
  try {
    return new URL(value, element.baseURI).href;
  } catch {
    return value;
  }
}

/**
 * With no fields, an item has its text, and its link if it is one.
 * @param {Element} element
 * @param {Field[]} fields
 * @returns {Record<string, string | null>}
 */
export function toItem(element, fields) {
  if (fields.length === 0) {
    const url = attributeOf(element, 'href');
    return url === null ? { text: textOf(element) } : { text: textOf(element), url };
  }
  return Object.fromEntries(
    fields.map(({ name, selector, attribute }) => {
      const source = selector ? queryFirst(selector, element) : element;
      return [name, source && (attribute ? attributeOf(source, attribute) : textOf(source))];
    }),
  );
}
