import { remembered } from './memory.js';

/** The frames from other origins that the last helper met, for frame.c to enter by their index. */
export const foreignFrames = () =>
  remembered('frames', () => ({ elements: /** @type {Element[]} */ ([]) }));

/** @param {Element | null} element */
export const isForeignFrame = (element) =>
  element !== null &&
  element.matches('iframe, frame') &&
  !(/** @type {HTMLIFrameElement} */ (element).contentDocument);
