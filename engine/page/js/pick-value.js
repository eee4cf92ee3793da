import { aimed } from './aimed.js';

/**
 * Sets the aimed input as the browser's picker would.
 * @param {string} value
 */
export default function pickValue(value) {
  const input = /** @type {HTMLInputElement} */ (aimed().element);
  input.value = value;
  for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
}
