// Signs that a list stops short of its end.
import { isShown, normalised } from './locate.js';
import { remembered } from './memory.js';
import { queryAll } from './query.js';

const INVITATION = /\b(log|sign) ?(in|up)\b.{0,30}\bto (continue|keep|(see|view|read|load) more)\b/i;

const OFFER = /^((load|show|see|view) (\d+ )?(more|older)( \w+)?|more results)\W*$/i;
// How far below the last row a button still belongs to the list, in pixels.
const OFFER_REACH = 200;

const passwordBoxes = () => [...queryAll('input[type=password]', document)].filter(isShown);

/** The password boxes that the document showed beside its first rows, as in a header. */
export const harmlessBoxes = () => remembered('walls', () => new WeakSet(passwordBoxes()));

/** @param {string} row */
function invitations(row) {
  const mentions = (/** @type {Element} */ element) => INVITATION.test(element.textContent ?? '');
  /** @type {(element: Element) => Element[]} */
  const innermost = (element) => {
    const inner = [...element.children].filter(mentions);
    return inner.length ? inner.flatMap(innermost) : [element];
  };
  const found = document.body && mentions(document.body) ? innermost(document.body) : [];
  return found.filter((sign) => isShown(sign) && !sign.closest(row) && !sign.querySelector(row));
}

/**
 * The text of a button right below the list that offers more of it.
 * @param {string} row
 * @param {Element} last
 */
function offerBelow(row, last) {
  const end = last.getBoundingClientRect();
  const list = (last.parentElement ?? last).getBoundingClientRect();
  const offer = [...queryAll('button:enabled, [role=button]', document)].find((button) => {
    if (!OFFER.test(normalised(button.textContent)) || button.closest(row)) return false;
    const { top, left, right } = button.getBoundingClientRect();
    const below = top >= end.bottom - 1 && top < end.bottom + OFFER_REACH;
    return below && left < list.right && right > list.left && isShown(button);
  });
  return offer && normalised(offer.textContent);
}

/**
 * What may explain why a list gives no more.
 * @param {string} row
 */
export default function walls(row) {
  const last = [...queryAll(row, document)].at(-1);
  const standsInTheWay = (/** @type {Element} */ sign) =>
    !last ||
    sign.closest('dialog, [role=dialog]') ||
    last.compareDocumentPosition(sign) & Node.DOCUMENT_POSITION_FOLLOWING;
  return {
    wall:
      passwordBoxes().some((box) => !last || !harmlessBoxes().has(box)) ||
      invitations(row).some(standsInTheWay),
    hidden: document.hidden,
    empty: !last,
    busy: Boolean(last?.closest('[aria-busy=true]')),
    offer: last && offerBelow(row, last),
  };
}
