import { toItem } from './fields.js';
import { isSelector, queryAll } from './query.js';

/**
 * @param {string} selector
 * @param {import('./fields.js').Field[]} fields
 * @returns {{badSelector: string} | {json: string}} Text crosses much faster than objects.
 */
export default function extract(selector, fields) {
  const bad = fields.find((field) => field.selector && !isSelector(field.selector));
  if (bad) return { badSelector: bad.selector };
  const items = Array.from(queryAll(selector, document), (element) => toItem(element, fields));
  return { json: JSON.stringify(items) };
}
