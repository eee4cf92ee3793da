import { locate } from './locate.js';

/** @typedef {Record<string, import('./locate.js').Locator | null>} Signs */

// What the bot checks that stand in front of many sites show in place of the page.
const CHALLENGE = `#challenge-form, #challenge-running, #challenge-error-text, #px-captcha,
  iframe[src*="captcha-delivery.com"]`;
const CHALLENGE_TITLE = /^(Just a moment(\.\.\.|…)|Attention Required! \| Cloudflare)$/;

/**
 * For each sign whether the document shows it; for `next`, the address that it links to.
 * @param {Signs} signs
 * @param {Document} root
 */
export function readSigns(signs, root) {
  /** @type {Record<string, boolean | string>} */
  const shown = {};
  for (const [name, locator] of Object.entries(signs)) {
    const [element] = locate(locator, root);
    shown[name] = name === 'next' ? (element?.closest('a')?.href ?? false) : element !== undefined;
  }
  shown.challenge ||= CHALLENGE_TITLE.test(root.title) || root.querySelector(CHALLENGE) !== null;
  return shown;
}
