// What a control is, what it is called and what state it is in.
import { remembered } from './memory.js';

const LONGEST_LABEL = 100;
const LISTED_OPTIONS = 20;

const CONTROL_ROLES = new Set([
  'button', 'checkbox', 'combobox', 'link', 'menuitem', 'menuitemcheckbox', 'menuitemradio',
  'option', 'radio', 'searchbox', 'slider', 'spinbutton', 'switch', 'tab', 'textbox', 'treeitem',
]);

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: 'button', image: 'button', reset: 'button', submit: 'button',
  email: 'textbox', password: 'textbox', tel: 'textbox', text: 'textbox', url: 'textbox',
  number: 'spinbutton', range: 'slider', search: 'searchbox',
};

/** @param {string} role */
export const isControlRole = (role) => CONTROL_ROLES.has(role) || /^(listbox|file|date|time)$/.test(role);

/** @param {string | null | undefined} text */
export const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim();

/**
 * The role of a control, or '' for any other element. An input with no role goes by its type.
 * @param {Element} element
 */
export function controlRole(element) {
  const declared = element.getAttribute('role');
  if (declared && CONTROL_ROLES.has(declared)) return declared;
  const input = /** @type {HTMLInputElement} */ (element);
  switch (element.localName) {
    case 'a':
      return element.hasAttribute('href') ? 'link' : '';
    case 'button':
    case 'summary':
      return 'button';
    case 'input':
      return INPUT_ROLES[input.type] ?? input.type;
    case 'select':
      return input.multiple ? 'listbox' : 'combobox';
    case 'textarea':
      return 'textbox';
    default:
      return element.hasAttribute('contenteditable') && input.isContentEditable ? 'textbox' : '';
  }
}

/**
 * Whether what it holds is a value, and not its name.
 * @param {Element} element
 */
export const holdsValue = (element) =>
  element.matches('input, select, textarea, [contenteditable]:read-write');

/**
 * A password stays one after a "show password" button has changed its field's type.
 * @param {Element} element
 */
export function isPassword(element) {
  const known = remembered('passwords', () => new WeakSet());
  const masked = getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none';
  if (masked || element.matches('[type=password], [autocomplete*=password]')) known.add(element);
  return known.has(element);
}

/** @param {Element} label Its words, without those of the field within it. */
const wordsOfLabel = (label) =>
  [...label.childNodes]
    .filter((node) => !/^(select|textarea|#comment)$/i.test(node.nodeName))
    .map((node) => /** @type {HTMLElement} */ (node).innerText ?? node.textContent)
    .join('');

/**
 * The name that the page gives an element apart from its content.
 * @param {Element} element
 */
export function labelOf(element) {
  const input = /** @type {HTMLInputElement} */ (element);
  const root = /** @type {Document} */ (element.getRootNode());
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const isButton = element.localName === 'input' && INPUT_ROLES[input.type] === 'button';
  const label =
    tidy(ids.map((id) => root.getElementById(id)?.textContent).join(' ')) ||
    element.getAttribute('aria-label') ||
    tidy([...(input.labels ?? [])].map(wordsOfLabel).join(' ')) ||
    (isButton && (input.value || input.alt || (input.type === 'button' ? '' : input.type))) ||
    element.getAttribute('placeholder') ||
    element.getAttribute('title');
  return tidy(label).slice(0, LONGEST_LABEL);
}

/**
 * What a control is called: the words that it shows, or else those meant for a screen reader.
 * @param {Element} element
 * @param {string} shown
 */
export function nameOf(element, shown) {
  if (/\p{L}/u.test(shown)) return shown;
  const label = labelOf(element);
  if (label || shown || holdsValue(element)) {
    return label.includes(shown) ? label : tidy(`${label} ${shown}`);
  }
  const inner = element.querySelector('[aria-label], [title]');
  return tidy(element.textContent).slice(0, LONGEST_LABEL) || (inner ? labelOf(inner) : '');
}

/** @param {Element} element */
export const shownText = (element) =>
  holdsValue(element)
    ? ''
    : tidy(/** @type {HTMLElement} */ (element).innerText ?? element.textContent) ||
      tidy(element.querySelector('img')?.alt);

/** @param {Element} element */
export const isChecked = (element) =>
  element.matches(':checked, [aria-checked=true], [aria-pressed=true]');

/**
 * What a field holds, as a person sees it.
 * @param {Element} field
 */
export function valueOf(field) {
  const { selectedOptions } = /** @type {HTMLSelectElement} */ (field);
  const { files, value, innerText } = /** @type {HTMLInputElement} */ (field);
  if (selectedOptions) return [...selectedOptions].map(({ label }) => label).join(', ');
  if (files) return [...files].map(({ name }) => name).join(', ');
  return field.matches('input, textarea') ? value : innerText.trim();
}

/** @param {Element} field */
function describeValue(field) {
  const isToggle = field.matches('[type=checkbox], [type=radio]');
  const value = isToggle || controlRole(field) === 'button' ? '' : valueOf(field);
  const held = value && (isPassword(field) ? ' filled' : ` value=${JSON.stringify(value)}`);
  const labels = [...(/** @type {HTMLSelectElement} */ (field).options ?? [])]
    .filter(({ hidden }) => !hidden)
    .map(({ label }) => label);
  if (labels.length === 0) return held;
  const more = labels.length > LISTED_OPTIONS ? `+${labels.length - LISTED_OPTIONS}` : '';
  return `${held} options=${JSON.stringify(labels.slice(0, LISTED_OPTIONS))}${more}`;
}

const STATES = Object.entries({
  password: 'input[type=password]',
  checked: ':checked, [aria-checked=true]',
  mixed: '[type=checkbox]:indeterminate, [aria-checked=mixed]',
  pressed: '[aria-pressed=true]',
  selected: '[aria-selected=true]',
  expanded: '[aria-expanded=true], details[open] > summary',
  collapsed: '[aria-expanded=false], details:not([open]) > summary',
  disabled: ':disabled, [aria-disabled=true]',
  readonly: '[readonly]',
  required: ':required, [aria-required=true]',
  invalid: ':user-invalid, [aria-invalid=true]',
});
const ANY_STATE = STATES.map(([, selector]) => selector).join();

/**
 * A control's states and value, each after a space.
 * @param {Element} element
 * @param {string} role
 */
export function stateOf(element, role) {
  const states = element.matches(ANY_STATE)
    ? STATES.map(([state, selector]) => (element.matches(selector) ? ` ${state}` : '')).join('')
    : '';
  return role !== 'link' && holdsValue(element) ? states + describeValue(element) : states;
}
