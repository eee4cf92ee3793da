// Whether a notice means the words that it contains. "Not Saved" and "Unsaved" do not.
import { normalised } from './locate.js';

// English, and the commonest denials of German, French, Spanish, Portuguese, Italian and Dutch.
const DENIAL =
  /n['’]t\b|\b(not?|never|nothing|none|cannot|unable|fail\w*|errors?|nicht|kein\w*|non|pas|não|niet)\b/i;
const SENTENCE_END = /[.!?]\s/;
const INSIDE_WORD = /^(\p{Ll}{2}|\p{Lu}{2}|\p{N}{2})$/u;

/**
 * The text that runs on into an element from the start of its line.
 * @param {Element} element
 * @returns {string}
 */
function leadIn(element) {
  const isInline = (/** @type {Element} */ other) =>
    getComputedStyle(other).display === 'inline' && !other.matches('a, br, label');
  if (!isInline(element)) return '';
  let text = '';
  for (let node = element.previousSibling; node; node = node.previousSibling) {
    const isElement = node.nodeType === Node.ELEMENT_NODE;
    if (isElement && !isInline(/** @type {Element} */ (node))) return text;
    if (node.nodeType !== Node.COMMENT_NODE) text = node.textContent + text;
  }
  return (element.parentElement ? leadIn(element.parentElement) : '') + text;
}

/**
 * @param {Element} notice
 * @param {string} expected Text that it contains. A denial within that is expected too.
 */
export function affirms(notice, expected) {
  const words = normalised(expected);
  const [before, ...rest] = normalised(notice.textContent).split(words);
  const after = rest.join(words);
  const seams = [before.slice(-1) + words[0], words.slice(-1) + after.slice(0, 1)];
  const opening = `${leadIn(notice)} ${before}`.split(SENTENCE_END).at(-1);
  const [ending] = /[.!?]$/.test(words) ? [''] : after.split(SENTENCE_END);
  return !seams.some((seam) => INSIDE_WORD.test(seam)) && !DENIAL.test(`${opening} ${ending}`);
}
