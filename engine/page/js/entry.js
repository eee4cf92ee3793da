// Readying a box for a step's text.
import { nextFrame } from './changes.js';
import { remembered } from './memory.js';
import { isPassword } from './roles.js';
import { heldText, isField } from './text-box.js';

// These take no typed text: a person would use the browser's own picker.
const PICKED = /^(date|time|datetime-local|month|week|range|color)$/;

/** What the box held when it was readied, and a promise that input has reached it since. */
export const entry = () => remembered('entry', () => ({ before: '', begun: Promise.resolve() }));

/** @type {(box: HTMLElement, replace: boolean) => Promise<void>} */
async function placeCaret(box, replace) {
  const selection = /** @type {Selection} */ (box.ownerDocument.getSelection());
  if (isField(box)) {
    if (replace) box.select();
    else selection.modify('move', 'forward', 'documentboundary');
    return;
  }
  // An editor learns of the focus and the selection from events that come later.
  await nextFrame();
  if (!heldText(box)) return;
  selection.selectAllChildren(box);
  if (!replace) selection.collapseToEnd();
  await nextFrame();
}

/**
 * @param {HTMLElement} box It has the focus.
 * @param {'replace' | 'append' | 'insert'} how
 */
export async function beginEntry(box, how) {
  const oneLine = box.localName === 'input';
  const picked = oneLine && PICKED.test(/** @type {HTMLInputElement} */ (box).type);
  entry().before = heldText(box);
  entry().begun = new Promise((resolve) => {
    box.addEventListener('beforeinput', () => resolve(), { once: true, capture: true });
  });
  if (how !== 'insert' && !picked) await placeCaret(box, how === 'replace');
  return { oneLine, picked, password: isPassword(box) };
}
