import { aimed } from './aimed.js';
import { nextFrame } from './changes.js';
import { entry } from './entry.js';
import { isPassword } from './roles.js';
import { asHeldBy, heldText, isField } from './text-box.js';

/**
 * Null if the aimed box holds what it should, and otherwise what it holds.
 * @param {string | null} whole Its text, or null if that only has to have changed.
 * @param {number} patienceMs For editors that draw their text late.
 * @param {boolean} early This call went out with the text, and may have overtaken it.
 */
export default async function endEntry(whole, patienceMs, early) {
  // A page can keep the event from the box.
  const unheard = () => new Promise((resolve) => setTimeout(resolve, patienceMs / 4));
  if (early) await Promise.race([entry().begun, unheard()]);
  const end = performance.now() + patienceMs;
  const box = /** @type {Element} */ (aimed().element);
  const isRight = (/** @type {string} */ held) =>
    whole === null ? held !== entry().before : held === asHeldBy(box, whole);
  await (isField(box) ? new Promise((resolve) => setTimeout(resolve)) : nextFrame());
  while (!isRight(heldText(box))) {
    if (performance.now() > end) {
      return isPassword(box) ? 'another password' : JSON.stringify(heldText(box));
    }
    await nextFrame();
  }
  return null;
}
