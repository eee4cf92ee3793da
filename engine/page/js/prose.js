// Walks what a page shows, and writes it as text in a given dialect.
import { drawnChildren } from './flat-tree.js';

/**
 * @typedef {object} Dialect
 * @property {(text: string) => string} escape
 * @property {(element: Element, content: string, walk: Walk) => string} dress
 * @typedef {{dialect: Dialect, skippedFrames: string[], inCode: boolean}} Walk
 */

// Marks that stand for layout until the end, so that neighbouring ones can merge.
export const LINE = '\uFDD0';
export const PARAGRAPH = '\uFDD1';
// White space that must survive that merging.
export const KEPT_SPACE = '\uFDD2';
export const KEPT_BREAK = '\uFDD3';

const SILENT = new Set(['script', 'style', 'noscript', 'template', 'head', 'video', 'audio']);
const SPACED = /^(p|h[1-6]|pre|blockquote|table|figure|hr|dl)$/;

/**
 * Resolves the layout marks.
 * @param {string} text
 */
export function settle(text) {
  return text
    .replace(/[ \t\uFDD0\uFDD1]+/g, (gap) => {
      if (gap.includes(PARAGRAPH)) return '\n\n';
      if (gap.includes(LINE)) return '\n';
      return gap.includes('\t') ? '\t' : ' ';
    })
    .replace(/ ?\uFDD3 ?/g, '\n')
    .trim();
}

/**
 * Protects the white space of finished text from a later `settle`.
 * @param {string} text
 */
export function keep(text) {
  return text.replaceAll('\t', '    ').replaceAll(' ', KEPT_SPACE).replaceAll('\n', KEPT_BREAK);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Walk} walk
 */
function writeChildren(element, style, walk) {
  const visible = style.visibility === 'visible';
  const spaces = style.whiteSpace;
  let text = '';
  for (const child of drawnChildren(element)) {
    if (child.nodeType === Node.ELEMENT_NODE) {
      text += writeElement(/** @type {Element} */ (child), walk);
    } else if (child.nodeType === Node.TEXT_NODE && visible) {
      const raw = (child.nodeValue ?? '').replace(/[\uFDD0-\uFDD3]/g, '\uFFFD');
      const words = walk.inCode ? raw : walk.dialect.escape(raw);
      if (spaces === 'pre-line') text += words.replaceAll('\n', KEPT_BREAK);
      else if (/^(pre|break)/.test(spaces)) text += keep(words);
      else text += words.replace(/[ \t\r\n]+/g, ' ');
    }
  }
  return text;
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {Walk} walk
 */
function writeFrame(frame, walk) {
  const root = frame.contentDocument?.documentElement;
  if (root) return LINE + writeElement(root, walk) + LINE;
  if (frame.clientWidth > 1 && frame.clientHeight > 1) walk.skippedFrames.push(frame.src);
  return '';
}

/**
 * @param {Element} element
 * @param {Walk} walk
 * @returns {string}
 */
export function writeElement(element, walk) {
  const name = element.localName;
  if (SILENT.has(name)) return '';
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return '';
  if (name === 'br') return KEPT_BREAK;
  if (name === 'iframe' || name === 'frame') {
    return writeFrame(/** @type {HTMLIFrameElement} */ (element), walk);
  }
  if (name === 'select') {
    const chosen = [.../** @type {HTMLSelectElement} */ (element).selectedOptions];
    return ` ${walk.dialect.escape(chosen.map((option) => option.text).join(', '))} `;
  }

  const wasInCode = walk.inCode;
  walk.inCode ||= name === 'pre' || name === 'code';
  const inner = writeChildren(element, style, walk);
  walk.inCode = wasInCode;
  const content = wasInCode ? inner : walk.dialect.dress(element, inner, walk);

  if (display === 'table-cell') return `${content}\t`;
  if (/^(inline|contents|ruby)/.test(display)) return content;
  const gap = SPACED.test(name) ? PARAGRAPH : LINE;
  return gap + content + gap;
}

/**
 * @param {Element} root
 * @param {Dialect} dialect
 */
export function writeProse(root, dialect) {
  /** @type {Walk} */
  const walk = { dialect, skippedFrames: [], inCode: false };
  const text = settle(writeElement(root, walk)).replaceAll(KEPT_SPACE, ' ');
  return { text, skippedFrames: walk.skippedFrames };
}

/** @type {Dialect} */
export const PLAIN = { escape: (text) => text, dress: (element, content) => content };
