import { nextFrame } from './changes.js';
import { heldText, typedBoxes } from './text-box.js';

/**
 * Null if each box that was typed into holds its text, and otherwise what one holds in its place.
 * @param {number} patienceMs For editors that draw their text late.
 */
export default async function readBack(patienceMs) {
  const end = performance.now() + patienceMs;
  const boxes = [...typedBoxes()];
  let wrong;
  do {
    // An editor that undoes a change does so before the next frame.
    if (boxes.length > 0) await nextFrame();
    wrong = boxes.find(([box, isRight]) => box.isConnected && !isRight(heldText(box)))?.[0];
  } while (wrong && performance.now() < end);
  if (!wrong) return null;
  return wrong.matches('[type=password]') ? 'another password' : JSON.stringify(heldText(wrong));
}
