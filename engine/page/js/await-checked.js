import { aimed } from './aimed.js';
import { nextFrame } from './changes.js';
import { isChecked } from './roles.js';

/**
 * Whether the aimed control comes to be as wanted.
 * @param {boolean} wanted
 * @param {number} patienceMs
 */
export default async function awaitChecked(wanted, patienceMs) {
  const end = performance.now() + patienceMs;
  const control = /** @type {Element} */ (aimed().element);
  while (isChecked(control) !== wanted && performance.now() < end) await nextFrame();
  return isChecked(control) === wanted;
}
