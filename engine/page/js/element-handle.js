import { aimed } from './aimed.js';
import { foreignFrames } from './foreign-frames.js';

/**
 * An element for the protocol to take hold of: a foreign frame, or with -1 the aimed one.
 * @param {number} frame
 */
export default function elementHandle(frame) {
  return frame < 0 ? aimed().element : foreignFrames().elements[frame];
}
