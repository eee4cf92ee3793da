import { aimed } from './aimed.js';
import { tidy } from './roles.js';

const LISTED_CHOICES = 30;

/**
 * Chooses in the aimed <select> by label, or else by value. Null if it then holds just those, and
 * otherwise what is wrong.
 * @param {string[]} names
 */
export default function selectOptions(names) {
  const select = /** @type {HTMLSelectElement} */ (aimed().element);
  if (names.length > 1 && !select.multiple) return 'takes only one option';
  const options = [...select.options];
  const wanted = new Set();
  for (const name of names) {
    const tests = /** @type {((option: HTMLOptionElement) => boolean)[]} */ ([
      ({ label }) => tidy(label) === tidy(name),
      ({ value }) => value === name,
      ({ label }) => tidy(label).toLowerCase() === tidy(name).toLowerCase(),
    ]);
    const matches = tests.map((test) => options.filter(test));
    const [option, other] = matches.find(({ length }) => length) ?? [];
    const labels = options.slice(0, LISTED_CHOICES).map(({ label }) => label);
    if (!option) return `has no option ${JSON.stringify(name)}, but ${JSON.stringify(labels)}`;
    if (other && other.value !== option.value) return `has several options ${JSON.stringify(name)}`;
    if (option.matches(':disabled')) return `has the option ${JSON.stringify(name)} disabled`;
    wanted.add(option);
  }

  for (const option of options) option.selected = wanted.has(option);
  for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
  const held = [...select.selectedOptions];
  if (held.length === wanted.size && held.every((option) => wanted.has(option))) return null;
  return `went back to ${JSON.stringify(held.map(({ label }) => label))}`;
}
