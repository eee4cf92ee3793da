// Makes a step's target the aimed element, and readies it for what the step needs.
import { aimed } from './aimed.js';
import { changeAfter, changeCount, nextFrame } from './changes.js';
import { choose, titleOf } from './choose.js';
import { beginEntry } from './entry.js';
import { focusedElement } from './focus.js';
import { isForeignFrame } from './foreign-frames.js';
import { watchGesture } from './gesture.js';
import { describe, hitTest } from './hit-test.js';
import { motionOf } from './motion.js';
import { givingRefs } from './refs.js';
import { isChecked, isPassword } from './roles.js';

/** @typedef {import('./choose.js').Need} Need */

const TOGGLE = '[type=checkbox], [type=radio], [aria-checked], [aria-pressed]';

/** @param {Element} element */
function pointOn(element) {
  const point = hitTest(element);
  const { left, top, width, height } = element.getBoundingClientRect();
  const root = /** @type {Document} */ (element.getRootNode());
  const middle = root.elementFromPoint(left + width / 2, top + height / 2);
  // A press there would go to another site's page.
  return middle && isForeignFrame(middle) ? { ...point, cover: describe(middle) } : point;
}

/** @type {(element: Element, again: boolean) => Promise<object>} */
async function readyForMouse(element, again) {
  let point = pointOn(element);
  if (point.cover || again) {
    element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    point = pointOn(element);
  }
  const motion = motionOf(element);
  if (motion === 'certain') return { reason: 'moving' };
  if (motion === 'possible' || again) {
    const before = point;
    await nextFrame();
    point = pointOn(element);
    if (point.x !== before.x || point.y !== before.y) return { reason: 'moving' };
  }
  // A page often draws a box of its own over the real one, as part of the label.
  const label = /** @type {HTMLInputElement} */ (element).labels?.[0];
  const means = point.cover && label && !pointOn(label).cover ? label : element;
  if (means !== element) point = pointOn(means);
  if (point.cover) return { reason: 'covered', detail: point.cover };
  watchGesture(means, true);
  return point;
}

/** @type {(field: HTMLElement, need: Need, named: boolean) => Promise<object>} */
async function readyForKeys(field, need, named) {
  if (need.endsWith('text') && !field.matches(':read-write, [type=range], [type=color]')) {
    return { reason: 'read_only' };
  }
  if (need === 'choice' && field.localName !== 'select') return { reason: 'no_select' };
  // The page may yet offer to show it.
  isPassword(field);
  if (named) {
    field.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    if (hitTest(field).cover) field.scrollIntoView({ block: 'center', behavior: 'instant' });
    const { cover } = hitTest(field);
    const label = /** @type {HTMLInputElement} */ (field).labels?.[0];
    if (cover && !isOwnCover(field, label)) return { reason: 'covered', detail: cover };
    field.focus();
    const focused = focusedElement();
    if (!field.contains(focused) && !(field.isContentEditable && focused?.contains(field))) {
      return { reason: 'no_focus' };
    }
  }
  watchGesture(field, false);
  if (need === 'new_text') return beginEntry(field, 'replace');
  return need === 'more_text' ? beginEntry(field, named ? 'append' : 'insert') : {};
}

/**
 * Whether what lies on a field belongs to it, as a floating label or a placeholder does.
 * @type {(field: Element, label: Element | undefined) => boolean}
 */
function isOwnCover(field, label) {
  const { left, top, width, height } = field.getBoundingClientRect();
  const root = /** @type {Document} */ (field.getRootNode());
  const cover = root.elementFromPoint(left + width / 2, top + height / 2);
  if (!cover || cover === field) return false;
  return label?.contains(cover) || cover.getBoundingClientRect().height <= 2 * height;
}

/**
 * @param {string | null} target
 * @param {Need} need
 * @param {{ again: boolean, probe: boolean, firstRef: number }} turn `again` first waits a moment
 *   for the page to change; `probe` only looks.
 */
export default async function aimAtTarget(target, need, { again, probe, firstRef }) {
  if (again) await changeAfter(changeCount());
  const { found, nextRef } = givingRefs(firstRef, () => ({ found: choose(target, need) }));
  if (!('nodeType' in found)) return { ...found, nextRef };

  const looks = probe || need === 'any' || need === 'present' || need === 'shown';
  const control = /** @type {HTMLLabelElement} */ (found).control;
  const field = /** @type {HTMLElement} */ (looks ? found : (control ?? found));
  aimed().element = field;
  const facts = {
    name: titleOf(field),
    checked: field.matches(TOGGLE) ? isChecked(field) : null,
    takesFiles: field.matches('input[type=file]'),
  };
  if (looks) return facts;
  if (field.closest(':disabled, [aria-disabled=true]')) return { reason: 'disabled' };
  if (need === 'enabled') return facts;
  if (need === 'mouse') return { ...facts, ...(await readyForMouse(found, again)) };
  return { ...facts, ...(await readyForKeys(field, need, target !== null)) };
}
