// Refs: short numbers for elements. A number is given once in a session, so one from another page
// or tab finds nothing here.
import { remembered } from './memory.js';

const ROW = 'li, tr, [role=row], [role=listitem], article';
const ROW_DEPTH = 4;
const NAMED_FIELD = ':is(input, select, textarea):is([id], [name])';
const TELLING_LENGTH = 200;

/** @typedef {{ number: number, element: WeakRef<Element>, looks: string }} Ref */

const refBook = () =>
  remembered('refs', () => ({
    next: 1,
    byNumber: /** @type {Map<number, Ref>} */ (new Map()),
    byElement: /** @type {WeakMap<Element, Ref>} */ (new WeakMap()),
  }));

/** @type {Map<Element, string>} */
const openings = new Map();

/** @param {Element | null} element */
function openingOf(element) {
  if (!element) return '';
  let opening = openings.get(element);
  if (opening === undefined) {
    const typedInto = element.hasAttribute('contenteditable') || element.localName === 'textarea';
    const text = typedInto ? '' : (element.textContent ?? '');
    opening = text.trimStart().slice(0, TELLING_LENGTH);
    openings.set(element, opening);
  }
  return opening;
}

/** @type {(a: Element, b: Element | null) => boolean} */
const isAlike = (a, b) => a.localName === b?.localName && a.className === b.className;

/**
 * The item of a list that an element belongs to, whether or not the page calls it one. A link says
 * for itself where it leads, and so does a field with a name.
 * @param {Element} element
 */
export function rowOf(element) {
  if (/^[^#j]|^#./.test(element.getAttribute('href') ?? '')) return null;
  const row = element.closest(ROW);
  if (row || element.matches(NAMED_FIELD)) return row;
  let outer = element.parentElement;
  for (let depth = 0; outer && depth < ROW_DEPTH; depth++, outer = outer.parentElement) {
    const repeats =
      isAlike(outer, outer.nextElementSibling) || isAlike(outer, outer.previousElementSibling);
    if (repeats && openingOf(outer) !== openingOf(element)) return outer;
  }
  return null;
}

/**
 * Frameworks reuse an element for another item of a list. What it says, where it leads and the row
 * that it is in tell when that has happened.
 * @param {Element} element
 */
const looksOf = (element) =>
  `${element.localName === 'select' ? '' : openingOf(element)}\n${element.getAttribute('href')}\n` +
  `${element.getAttribute('aria-label')}\n${openingOf(rowOf(element))}`;

/**
 * Runs `work`, which may give refs from `first` on, and adds the first that is still free.
 * @template {object} T
 * @param {number} first
 * @param {() => T} work
 */
export function givingRefs(first, work) {
  const book = refBook();
  book.next = Math.max(book.next, first);
  try {
    return { ...work(), nextRef: book.next };
  } finally {
    openings.clear();
  }
}

/** @param {Element} element */
export function refOf(element) {
  const book = refBook();
  const looks = looksOf(element);
  let ref = book.byElement.get(element);
  if (ref?.looks !== looks) {
    ref = { number: book.next++, element: new WeakRef(element), looks };
    book.byNumber.set(ref.number, ref);
    book.byElement.set(element, ref);
  }
  return `@${ref.number}`;
}

/**
 * @param {number} number
 * @returns {{ state: 'unknown' | 'removed' } | { state: 'same' | 'changed', element: Element }}
 */
export function lookUpRef(number) {
  const ref = refBook().byNumber.get(number);
  if (!ref) return { state: 'unknown' };
  const element = ref.element.deref();
  if (!element?.isConnected || !element.ownerDocument.defaultView) return { state: 'removed' };
  return { state: looksOf(element) === ref.looks ? 'same' : 'changed', element };
}
