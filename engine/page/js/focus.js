import { innerRoot } from './query.js';

/** The element that has the focus, within shadow roots and same-origin frames. */
export function focusedElement() {
  let focused = document.activeElement;
  for (let inner; focused && (inner = innerRoot(focused)?.activeElement); ) focused = inner;
  return focused;
}
