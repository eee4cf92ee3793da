import { nextFrame } from './changes.js';

/** Resolves once the page has drawn what it knows. */
export default function drawn() {
  return nextFrame();
}
