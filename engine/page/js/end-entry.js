import { nextFrame } from './changes.js';
import { isPassword } from './roles.js';
import { heldText, isField, typedBoxes } from './text-box.js';

/**
 * Null if the box holds what it should, and otherwise what it holds.
 * @param {number} patienceMs For editors that draw their text late.
 */
export default async function endEntry(patienceMs) {
  const end = performance.now() + patienceMs;
  const [[box, isRight]] = typedBoxes();
  await (isField(box) ? new Promise((resolve) => setTimeout(resolve)) : nextFrame());
  while (!isRight(heldText(box))) {
    if (performance.now() > end) {
      return isPassword(box) ? 'another password' : JSON.stringify(heldText(box));
    }
    await nextFrame();
  }
  return null;
}
