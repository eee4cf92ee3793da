// Watches real input arrive. A page can change between our aim and the press, and a press that
// lands on another element is kept from the page.
import { remembered } from './memory.js';

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
// The command may have been killed, and a person may be using the page.
const LONGEST_WATCH_MS = 30000;

const newGesture = () => ({
  seen: { hovered: false, press: '', download: false },
  watch: new AbortController(),
});

export const gesture = () => remembered('gesture', newGesture);

/**
 * @param {Element} element
 * @param {boolean} mouse
 */
export function watchGesture(element, mouse) {
  gesture().watch.abort();
  const { seen, watch } = Object.assign(gesture(), newGesture());
  setTimeout(() => watch.abort(), LONGEST_WATCH_MS);
  const options = { capture: true, signal: watch.signal };
  const view = /** @type {Window & { navigation?: EventTarget }} */ (
    element.ownerDocument.defaultView
  );
  /** @param {Event & { downloadRequest?: string | null }} event */
  const onNavigate = (event) => (seen.download ||= typeof event.downloadRequest === 'string');
  view.navigation?.addEventListener('navigate', onNavigate, options);
  if (!mouse) return;

  const reaches = (/** @type {Event} */ event) => event.composedPath().includes(element);
  /** @param {Event} event */
  const onPress = (event) => {
    if (!event.isTrusted) return;
    seen.press ||= reaches(event) ? 'reached' : 'blocked';
    if (seen.press === 'reached') return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  view.addEventListener('pointermove', (event) => (seen.hovered ||= reaches(event)), options);
  for (const type of PRESS_EVENTS) view.addEventListener(type, onPress, options);
}
