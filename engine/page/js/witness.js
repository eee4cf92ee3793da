// Watches for evidence that is newer than this call, and reports it through a binding, which
// reaches MonoSurf even if the page leaves in the same moment.
import { affirms } from './affirms.js';
import { EVERY_MUTATION, GLANCE_MS } from './changes.js';
import { isShown, locate, normalised, squeezed } from './locate.js';
import { remembered } from './memory.js';

const FADE_MS = 50;

/** @typedef {import('./locate.js').Locator} Locator */
/** @typedef {{ done?: Locator, failed?: Locator, gone?: Locator, link?: string }} Evidence */
/** @typedef {{ done: string[], failed: string[], gone: boolean }} Baseline */

/** @param {Locator | undefined} locator */
function onShow(locator) {
  const { says } = /** @type {import('./locate.js').Sought} */ (locator ?? {});
  return locate(locator)
    .filter(isShown)
    .filter((sign) => sign.checkVisibility({ opacityProperty: true }))
    .filter((sign) => !says || affirms(sign, says));
}

/** @type {(sign: Element, selector: string) => string | undefined} */
const linkIn = (sign, selector) =>
  /** @type {HTMLAnchorElement | null} */ (
    sign.matches(selector) ? sign : sign.querySelector(selector)
  )?.href;

/**
 * Gives a function that finds a sign which was not there before. A sign is known by its link, or
 * else its text, so that one which is only drawn again is not new.
 * @param {Locator | undefined} locator
 * @param {string} link
 * @param {string[] | undefined} inherited The marks of the signs in an earlier document.
 */
function lookout(locator, link, inherited) {
  const markOf = (/** @type {Element} */ sign) =>
    linkIn(sign, link) ?? ` ${squeezed(sign.textContent)}`;
  const standing = new Map(inherited ? [] : onShow(locator).map((s) => [s, linkIn(s, link)]));
  const marks = inherited ?? [...standing.keys()].map(markOf);
  let old = marks;

  function findNew() {
    const signs = onShow(locator);
    for (const sign of standing.keys()) if (!signs.includes(sign)) standing.delete(sign);
    const unmatched = [...old];
    const fresh = signs.filter((sign) => {
      const index = unmatched.indexOf(markOf(sign));
      if (index >= 0) unmatched.splice(index, 1);
      return index < 0 && !(standing.has(sign) && standing.get(sign) === linkIn(sign, link));
    });
    // Once a notice has been seen to leave, the same words are news again.
    if (!inherited) old = old.filter((mark) => mark[0] !== ' ' || !unmatched.includes(mark));
    return fresh.at(-1);
  }
  return { marks, findNew };
}

/**
 * @param {Evidence} evidence
 * @param {Baseline | null} inherited What this returned in the document where the watch began.
 * @param {string} binding
 * @returns {Baseline}
 */
export default function witness(evidence, inherited, binding) {
  const watch = remembered('witness', () => ({ stop: () => {} }));
  watch.stop();

  const link = evidence.link ?? 'a[href]';
  const done = lookout(evidence.done, link, inherited?.done);
  const failed = lookout(evidence.failed, link, inherited?.failed);
  const couldGo = inherited?.gone ?? locate(evidence.gone).length > 0;
  let reported = '';
  let soon = 0;

  function look() {
    const [proof, refusal] = [done.findNew(), failed.findNew()];
    const finding = JSON.stringify({
      refusal: refusal && normalised(refusal.textContent),
      proof: proof && {
        url: evidence.link && linkIn(proof, link),
        text: normalised(proof.textContent).slice(0, 300),
      },
      gone: couldGo && locate(evidence.gone).length === 0,
    });
    if (finding !== reported) Reflect.get(globalThis, binding)(finding);
    reported = finding;
  }
  const observer = new MutationObserver(() => {
    look();
    // A notice that fades in is not there to see yet, and may be gone by the next glance.
    clearTimeout(soon);
    soon = setTimeout(look, FADE_MS);
  });
  observer.observe(document, EVERY_MUTATION);
  const timer = setInterval(look, GLANCE_MS);
  watch.stop = () => {
    observer.disconnect();
    clearInterval(timer);
    clearTimeout(soon);
  };
  look();
  return { done: done.marks, failed: failed.marks, gone: couldGo };
}
