// The elements that a step's target names: by a selector, by a role and a name, or by their text.
import { hiddenFieldOf } from './conceal.js';
import { isShown, squeezed } from './locate.js';
import { isSelector, queryAll } from './query.js';
import { controlRole, isControlRole, labelOf, nameOf, shownText } from './roles.js';

const CONTROLS = 'a[href], button, summary, input, select, textarea, [role], [contenteditable]';
/** @type {Record<string, string>} */
const OTHER_ROLES = { heading: 'h1, h2, h3, h4, h5, h6', dialog: 'dialog', row: 'tr', img: 'img' };

/** @param {string | null} text */
const folded = (text) => squeezed(text).toLowerCase();

/** @param {string | null} text Such as "Email *", whose mark is no part of the name. */
const bare = (text) => folded(text).replace(/^\*|[*:]+$/g, '');

/** @type {(element: Element, name: string) => boolean} */
const isCalled = (element, name) =>
  !name ||
  [nameOf(element, shownText(element)), labelOf(element), element.getAttribute('alt')].some(
    (known) => bare(known) === bare(name),
  );

/** @type {(role: string, name: string) => Element[]} */
function withRole(role, name) {
  const isOther = role in OTHER_ROLES;
  const selector = isOther ? `${OTHER_ROLES[role]}, [role=${role}]` : CONTROLS;
  const fits = (/** @type {string} */ found) => (role === 'label' ? found !== '' : found === role);
  return [...queryAll(selector, document)].filter(
    (element) => (isOther || fits(controlRole(element))) && isCalled(element, name),
  );
}

/**
 * The innermost elements that hold the words.
 * @param {string} words Folded.
 */
function holding(words) {
  /** @type {Element[]} */
  const found = [];
  const holds = (/** @type {Element} */ element) => folded(element.textContent).includes(words);
  /** @type {(parent: ParentNode) => boolean} */
  const descend = (parent) => {
    const holders = [...parent.children].filter(holds);
    for (const holder of holders) {
      if (!holder.matches('head, script, style, noscript') && !descend(holder)) found.push(holder);
    }
    return holders.length > 0;
  };
  queryAll(':not(*)', document, descend).next();
  return found;
}

/** @param {string} text */
function withText(text) {
  const words = folded(text);
  const isWhole = (/** @type {Node} */ node) => folded(node.textContent) === words;
  const buttons = [...queryAll('[type=submit], [type=button], [type=reset]', document)];
  return [
    ...holding(words).filter((element) => [element, ...element.childNodes].some(isWhole)),
    ...buttons.filter((button) => button.localName === 'input' && isCalled(button, text)),
  ];
}

/**
 * The label that a page shows in place of a field, or else the element itself.
 * @param {Element} element
 */
export function standInFor(element) {
  if (element.clientWidth > 1 && isShown(element)) return element;
  const labels = [...(/** @type {HTMLInputElement} */ (element).labels ?? [])];
  return labels.find((label) => hiddenFieldOf(label) && isShown(label)) ?? element;
}

/**
 * Null if the target has none of the forms.
 * @param {string} target
 * @returns {Element[] | null}
 */
export function matchesOf(target) {
  const [, kind, name] = /^([a-z]+)=(.*)$/s.exec(target) ?? [];
  if (!kind) return isSelector(target) ? [...queryAll(target, document)] : null;
  if (kind === 'label' || kind in OTHER_ROLES || isControlRole(kind)) return withRole(kind, name);
  if (!folded(name)) return null;
  if (kind === 'text') return withText(name);
  return kind === 'contains' ? holding(folded(name)) : null;
}
