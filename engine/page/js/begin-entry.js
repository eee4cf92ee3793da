import { aimed } from './aimed.js';
import { nextFrame } from './changes.js';
import { asHeldBy, heldText, isField, typedBoxes } from './text-box.js';

// These take no typed text: a person would use the browser's own picker.
const PICKED = /^(date|time|datetime-local|month|week|range|color)$/;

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
 * Readies the aimed box, which has the focus, for text.
 * @param {string} text
 * @param {'replace' | 'append' | 'insert'} how
 * @returns {Promise<'ready' | 'entered' | 'one_line'>}
 */
export default async function beginEntry(text, how) {
  const box = /** @type {HTMLInputElement} */ (aimed().element);
  const isInput = box.localName === 'input';
  if (isInput && text.includes('\n')) return 'one_line';
  const before = heldText(box);
  const wanted = asHeldBy(box, text);
  typedBoxes().clear();
  typedBoxes().set(box, (held) => (how === 'replace' ? held === wanted : held !== before));

  if (how === 'replace' && isInput && PICKED.test(box.type)) {
    box.value = text;
    for (const type of ['input', 'change']) box.dispatchEvent(new Event(type, { bubbles: true }));
    return 'entered';
  }
  if (how !== 'insert') await placeCaret(box, how === 'replace');
  return 'ready';
}
