// Waiting for the page to change.
import { remembered } from './memory.js';

// Shadow roots, frames, layout and form values change without a mutation of the document.
export const GLANCE_MS = 100;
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

/**
 * Resolves once the next frame has been drawn, and the page's own handlers for it have run.
 * @returns {Promise<void>}
 */
export function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, GLANCE_MS);
  });
}
