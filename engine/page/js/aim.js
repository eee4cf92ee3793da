// Chooses the element to act on, and says why if there is none that can take the action.
import { aimed } from './aimed.js';
import { changeAfter, changeCount, nextFrame } from './changes.js';
import { hitTest } from './hit-test.js';
import { isShown, locate, locateEach } from './locate.js';

/** @typedef {import('./locate.js').Locator} Locator */
/** @typedef {{ reason: string, detail?: string | number }} Refusal */

/** @type {(locator: Locator) => Element | Refusal} */
function theVisibleOne(locator) {
  const choices = locateEach(locator);
  const shown = choices.map((matches) => matches.filter(isShown)).find(({ length }) => length);
  if (!shown) return { reason: choices.flat().length ? 'hidden' : 'missing' };
  // A control and its wrapper are one target, and so is the one of several that is on top.
  const inner = shown.filter((a) => !shown.some((b) => a !== b && a.contains(b)));
  const inView = (/** @type {Element} */ element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const open = inner.filter((element) => !inView(element) || !hitTest(element).cover);
  if (inner.length === 1 || open.length === 1) return open[0] ?? inner[0];
  return { reason: 'ambiguous', detail: inner.length };
}

/** @type {(element: Element) => Promise<Refusal | null>} */
async function refusalOfMouse(element) {
  if (hitTest(element).cover) element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const before = hitTest(element);
  await nextFrame();
  const { x, y, cover } = hitTest(element);
  if (cover) return { reason: 'covered', detail: cover };
  return x === before.x && y === before.y ? null : { reason: 'moving' };
}

/**
 * @param {Locator} locator
 * @param {'script' | 'mouse' | 'typing'} means A script's click takes the first match, seen or not.
 * @param {boolean} again Waits a moment for the page to change first.
 * @returns {Promise<Refusal | null>}
 */
export default async function aim(locator, means, again) {
  if (again) await changeAfter(changeCount());
  const found =
    means === 'script' ? (locate(locator)[0] ?? { reason: 'missing' }) : theVisibleOne(locator);
  if (!('nodeType' in found)) return found;
  if (found.closest(':disabled, [aria-disabled=true]')) return { reason: 'disabled' };
  if (means === 'typing' && !found.matches(':read-write')) return { reason: 'read_only' };
  aimed().element = /** @type {HTMLElement} */ (found);
  return means === 'mouse' ? refusalOfMouse(found) : null;
}
