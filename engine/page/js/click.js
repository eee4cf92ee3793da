import { queryFirst } from './query.js';

/**
 * @param {string} selector
 * @returns {'clicked' | 'missing' | 'disabled'}
 */
export default function click(selector) {
  const element = /** @type {HTMLElement | null} */ (queryFirst(selector, document));
  if (!element) return 'missing';
  if (element.closest(':disabled, [aria-disabled=true]')) return 'disabled';
  // A mouse click would move the focus, and typing depends on that.
  element.focus();
  if (element.click) element.click();
  else element.dispatchEvent(new MouseEvent('click', { bubbles: true, composed: true }));
  return 'clicked';
}
