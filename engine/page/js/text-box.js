// What a text box holds, and what it should.
import { remembered } from './memory.js';

/** For each box that was typed into, a test of its text. */
export const typedBoxes = () =>
  remembered('typed', () => /** @type {Map<Element, (held: string) => boolean>} */ (new Map()));

/** @type {(box: Element) => box is HTMLInputElement} */
export const isField = (box) => box.matches('input, textarea');

/**
 * An editor's lines. Each block is one, and a break at a block's end only holds it open.
 * @param {Element} editor
 */
function editorText(editor) {
  /** @type {string[]} */
  const lines = [];
  let line = '';
  const endLine = () => {
    lines.push(line);
    line = '';
  };
  /** @param {Node} node */
  const visit = (node) => {
    const element = /** @type {Element} */ (node);
    if (node.nodeType === Node.TEXT_NODE) line += node.nodeValue;
    else if (element.localName === 'br') endLine();
    else if (element.localName === 'img') line += element.getAttribute('alt') ?? '';
    else if (node.nodeType === Node.ELEMENT_NODE) {
      const isBlock = !/^(inline|contents)/.test(getComputedStyle(element).display);
      if (isBlock && line) endLine();
      node.childNodes.forEach(visit);
      if (isBlock && line) endLine();
    }
  };
  editor.childNodes.forEach(visit);
  return [...lines, line].join('\n');
}

/**
 * An editor keeps a run of spaces as no-break ones, and may end in an empty line of its own.
 * @param {Element} box
 * @param {string} text
 */
export const asHeldBy = (box, text) =>
  isField(box) ? text : text.replaceAll('\u00a0', ' ').replace(/\n+$/, '');

/** @param {Element} box */
export const heldText = (box) => asHeldBy(box, isField(box) ? box.value : editorText(box));
