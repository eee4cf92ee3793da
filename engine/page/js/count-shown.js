import { isShown, locate } from './locate.js';

/**
 * A control and its wrapper count as one.
 * @param {import('./locate.js').Locator} locator
 */
export default function countShown(locator) {
  const shown = locate(locator).filter(isShown);
  return shown.filter((a) => !shown.some((b) => a !== b && a.contains(b))).length;
}
