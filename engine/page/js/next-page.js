import { isShown } from './locate.js';
import { queryAll } from './query.js';

/** @param {string} url */
const withoutFragment = (url) => url.split('#')[0];

/**
 * The address that a control leads to, or null if only a click can tell.
 * @param {Element} control
 */
function addressOf(control) {
  const link = /** @type {HTMLAnchorElement | null} */ (
    control.closest('a[href], link[href]') ?? control.querySelector('a[href]')
  );
  const followed = link && (/^https?:/.test(link.href) || link.href.startsWith(location.protocol));
  return followed && withoutFragment(link.href) !== withoutFragment(location.href)
    ? link.href
    : null;
}

/**
 * The different ways on that the selector matches.
 * @param {string} selector
 * @returns {(string | null)[]}
 */
export default function nextPage(selector) {
  const usable = [...queryAll(selector, document)].filter(
    (control) =>
      (control.localName === 'link' || isShown(control)) &&
      !control.closest(':disabled, [aria-disabled=true], .disabled'),
  );
  return [...new Set(usable.map(addressOf))];
}
