import { changeAfter, changeCount, nextFrame } from './changes.js';
import { readSigns } from './signs.js';

/**
 * @param {import('./signs.js').Signs} signs
 * @param {number} seen The `changes` of the last survey, to wait for a newer one; or -1.
 */
export default async function survey(signs, seen) {
  if (seen >= 0) await changeAfter(seen).then(nextFrame);
  return { ...readSigns(signs, document), changes: changeCount() };
}
