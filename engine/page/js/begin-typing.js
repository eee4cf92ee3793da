import { aimed } from './aimed.js';
import { nextFrame } from './changes.js';
import { focusedElement } from './focus.js';
import { asHeldBy, heldText, isField, typedBoxes } from './text-box.js';

/** @param {HTMLElement} box */
async function focusAndSelect(box) {
  box.focus();
  // An editor learns of the focus and the selection from events that come later.
  await nextFrame();
  if (!heldText(box)) return;
  if (isField(box)) box.select();
  else box.ownerDocument.getSelection()?.selectAllChildren(box);
  await nextFrame();
}

/**
 * Readies the aimed box, whose text is to be replaced, or else the one that has the focus.
 * @param {string} text
 * @param {boolean} replace
 * @param {boolean} paste Enters the text too, as a paste event.
 * @returns {Promise<'ready' | 'not_editable' | 'one_line'>}
 */
export default async function beginTyping(text, replace, paste) {
  const { element } = aimed();
  if (replace && element) await focusAndSelect(element);
  const box = focusedElement();
  if (!box?.matches(':read-write') || (replace && !box.contains(element))) return 'not_editable';
  if (box.localName === 'input' && text.includes('\n')) return 'one_line';

  const before = replace ? '' : heldText(box);
  const wanted = asHeldBy(box, text);
  typedBoxes().set(box, (held) =>
    before && wanted ? held.includes(wanted) && held !== before : held === (wanted || before),
  );
  if (paste) {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    const options = { clipboardData, bubbles: true, cancelable: true, composed: true };
    box.dispatchEvent(new ClipboardEvent('paste', options));
  }
  return 'ready';
}
