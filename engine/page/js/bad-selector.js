import { isSelector } from './query.js';

/** @param {(string | null)[]} selectors */
export default function badSelector(selectors) {
  return selectors.find((selector) => selector && !isSelector(selector)) ?? null;
}
