import { aimed } from './aimed.js';
import { MARKDOWN } from './markdown.js';
import { PLAIN, writeProse } from './prose.js';
import { holdsValue, isChecked, isPassword, valueOf } from './roles.js';

/** @param {Element} root Frameworks copy what is typed into the value attribute. */
function htmlWithoutPasswords(root) {
  let html = root.outerHTML;
  for (const field of [root, ...root.querySelectorAll('input[value]')].filter(isPassword)) {
    const { outerHTML } = field;
    html = html.replace(outerHTML, () => outerHTML.replace(/ value="[^"]*"/, ''));
  }
  return html;
}

/**
 * Something about the aimed element, or about the document.
 * @param {string} what A form of its content, "title", "value", or "@" and an attribute's name.
 * @param {boolean} whole
 * @returns {{ value: string | boolean | null } | { refusal: string }}
 */
export default function get(what, whole) {
  const element = /** @type {Element} */ (whole ? document.documentElement : aimed().element);
  if (what === 'title') return { value: document.title };
  if (what === 'html') return { value: htmlWithoutPasswords(element) };
  if (what === 'text' || what === 'markdown') {
    return { value: writeProse(element, what === 'text' ? PLAIN : MARKDOWN).text };
  }
  const field = what === 'value' && /** @type {HTMLLabelElement} */ (element).control;
  const holder = field || element;
  if (/^@?value$/i.test(what) && isPassword(holder)) return { refusal: 'holds a password' };
  if (what !== 'value') return { value: element.getAttribute(what.slice(1)) };
  if (holder.matches('[type=checkbox], [type=radio], [aria-checked]')) {
    return { value: isChecked(holder) };
  }
  return holdsValue(holder) ? { value: valueOf(holder) } : { refusal: 'has no value' };
}
