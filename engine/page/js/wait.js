import { isSelector, queryFirst } from './query.js';

// A new shadow root, a frame's new document and a state such as :checked mutate nothing.
const UNOBSERVABLE_CHECK_MS = 100;
// All of the HTML is here, but for this long the parser has stood at a script that is not.
const STALL_MS = 2000;

function htmlHasArrived() {
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  return timing?.responseEnd > 0;
}

/**
 * Waits for the HTML to be parsed, and for the selector or, without one, the load event.
 * @param {string | null} selector
 * @param {number} settleMs How long the load event is worth waiting for.
 * @returns {Promise<'ready' | 'stalled' | 'bad_selector'>}
 */
export default async function wait(selector, settleMs) {
  if (selector !== null && !isSelector(selector)) return 'bad_selector';
  const start = performance.now();
  let changed = start;
  let wake = () => {};
  const observer = new MutationObserver(() => wake());
  const timer = setInterval(() => wake(), UNOBSERVABLE_CHECK_MS);
  const listener = () => wake();
  document.addEventListener('readystatechange', listener);

  /** @param {Node} root */
  const watch = (root) =>
    observer.observe(root, { childList: true, subtree: true, attributes: true });
  const isThere = () =>
    selector === null
      ? document.readyState === 'complete' || performance.now() - start >= settleMs
      : queryFirst(selector, document, watch) !== null;

  try {
    for (let size = 0; ; await new Promise((resolve) => (wake = () => resolve(null)))) {
      if (document.readyState !== 'loading') {
        if (isThere()) break;
        continue;
      }
      const parsed = document.getElementsByTagName('*').length;
      if (parsed !== size || !htmlHasArrived()) changed = performance.now();
      size = parsed;
      if (performance.now() - changed >= STALL_MS && isThere()) return 'stalled';
    }
    // Lets the page's own load handlers run first.
    if (selector === null) await new Promise((resolve) => setTimeout(resolve));
    return 'ready';
  } finally {
    observer.disconnect();
    clearInterval(timer);
    document.removeEventListener('readystatechange', listener);
  }
}
