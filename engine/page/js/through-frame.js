import { focusedElement } from './focus.js';
import { foreignFrames } from './foreign-frames.js';
import { hitTestWithin } from './hit-test.js';

/**
 * Whether input gets into a foreign frame: the mouse at a point of it, or else the keys.
 * @param {number} index
 * @param {{ x: number, y: number } | null} point
 */
export default function throughFrame(index, point) {
  const frame = foreignFrames().elements[index];
  if (!point) return focusedElement() === frame ? {} : { reason: 'no_focus' };
  const { x, y, cover } = hitTestWithin(frame, point.x, point.y);
  return cover ? { reason: 'covered', detail: cover } : { x, y };
}
