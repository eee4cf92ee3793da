// Waiting for the page to change.
import { remembered } from './memory.js';

// Shadow roots, frames, layout and form values change without a mutation of the document.
export const GLANCE_MS = 100;
const SLOWEST_FRAME_MS = 5000;
export const EVERY_MUTATION = {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
};

const changeLog = () =>
  remembered('changes', () => {
    const log = { count: 0, wake: () => {} };
    new MutationObserver(() => {
      log.count++;
      log.wake();
    }).observe(document, EVERY_MUTATION);
    return log;
  });

/** A number that rises whenever the document changes. */
export const changeCount = () => changeLog().count;

/**
 * Resolves once the count is past `seen`, or it is time to glance at the page anyway.
 * @param {number} seen
 * @returns {Promise<void>}
 */
export function changeAfter(seen) {
  return new Promise((resolve) => {
    if (changeCount() !== seen) return resolve();
    changeLog().wake = resolve;
    return void setTimeout(resolve, GLANCE_MS);
  });
}

/** @type {(longest: number) => Promise<void>} */
const frameWithin = (longest) =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, longest);
  });

/** Resolves once the page's own handlers for the next frame have run, or it is time to glance. */
export const nextFrame = () => frameWithin(GLANCE_MS);

/** For a caller that concludes something if the page does not react: a slow frame is awaited. */
export const drawnFrame = () => frameWithin(document.hidden ? GLANCE_MS : SLOWEST_FRAME_MS);
