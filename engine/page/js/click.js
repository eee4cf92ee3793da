import { aimed } from './aimed.js';
import { hitTest } from './hit-test.js';

/**
 * Clicks the aimed element, or for a real mouse says where it is now. Null if it has gone.
 * @param {boolean} mouse
 */
export default function click(mouse) {
  const { element } = aimed();
  if (!element?.isConnected) return null;
  const editable = element.matches(':read-write');
  if (mouse) return { editable, ...hitTest(element) };
  // A mouse click would move the focus, and typing depends on that.
  element.focus();
  if (element.click) element.click();
  else element.dispatchEvent(new MouseEvent('click', { bubbles: true, composed: true }));
  return { editable };
}
