// One walk over what a page shows, which writes its text and its controls in a compact form.
import { isCamouflaged } from './camouflage.js';
import { hiddenFieldOf, isConcealed } from './conceal.js';
import { mayCover } from './covers.js';
import { drawnChildren } from './flat-tree.js';
import { KEPT_SPACE, LINE, keep, settle } from './prose.js';
import { refOf } from './refs.js';
import { controlRole, holdsValue, labelOf, nameOf, stateOf, tidy } from './roles.js';

// Between a table's cells, until it is known which of them hold anything.
const CELL = '\uFDD4';
// Begins a line that outline.c replaces by the text of a frame from another origin.
export const FOREIGN_FRAME = '\uFDD5';

const UNDRAWN = new Set(['script', 'style', 'noscript', 'template', 'head', 'title', 'desc']);
const WITHOUT_CONTENT = new Set(['video', 'audio', 'canvas', 'input', 'select', 'textarea']);
const REGION = /^(dialog|alertdialog|alert|nav|navigation|main)$/;

/**
 * @typedef {object} Outline
 * @property {boolean} urls
 * @property {string[]} controls Each control and foreign frame, in order.
 * @property {string[]} dialogs They go first, where no budget cuts them off.
 * @property {Element[]} foreignFrames
 * @property {number} withinControls
 * @property {Element[]} covers Boxes that may hide text.
 * @property {Set<Node>} covered The text that an earlier walk's covers do hide.
 * @property {import('./camouflage.js').Backdrops} backdrops
 */

/**
 * Keeps a page's words from passing for a ref or a mark of ours.
 * @param {string} text
 */
const disarm = (text) => text.replace(/[\uFDD0-\uFDD5]|@(?=\d)/g, (c) => (c === '@' ? '\\@' : ''));

/** @param {string} content */
const flatten = (content) => tidy(content.replace(/[\uFDD0-\uFDD4]/g, ' '));

/**
 * @param {Element} element
 * @param {string} role
 * @param {string} shown Its words, disarmed.
 * @param {Element} [holder] The element whose state it has.
 */
function writeControl(element, role, shown, holder = element) {
  const found = nameOf(element, shown);
  const name = found === shown ? shown : disarm(found);
  const head = role === 'link' && name ? name : role + (name && ` "${name}"`);
  return `[${head} ${refOf(element)}${disarm(stateOf(holder, role))}]`;
}

/** @type {(element: Element, style: CSSStyleDeclaration, outline: Outline) => boolean} */
const drawsText = (element, style, outline) =>
  style.visibility === 'visible' &&
  parseFloat(style.fontSize) >= 2 &&
  (!/^rgba.*, 0\)$/.test(style.color) || style.backgroundClip === 'text') &&
  !isCamouflaged(element, style, outline.backdrops);

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} pointed
 * @param {Outline} outline
 */
function writeContent(element, style, pointed, outline) {
  let text = '';
  let drawn;
  for (const child of drawnChildren(element)) {
    if (child.nodeType === Node.ELEMENT_NODE) {
      text += writeOutline(/** @type {Element} */ (child), pointed, outline);
    } else if (child.nodeType === Node.TEXT_NODE) {
      const raw = child.nodeValue ?? '';
      if (!/[\S\n]/.test(raw)) text += element.closest('pre') ? keep(raw) : ' ';
      else if (!(drawn ??= drawsText(element, style, outline))) text += ' ';
      else if (!outline.withinControls && outline.covered.has(child)) text += ' ';
      else if (/^(pre|break)/.test(style.whiteSpace)) text += keep(disarm(raw));
      else text += disarm(raw).replace(/\s+/g, ' ');
    }
  }
  return text;
}

/** @type {(frame: HTMLIFrameElement, outline: Outline) => string} */
function writeInnerFrame(frame, outline) {
  if (frame.clientWidth <= 1 || frame.clientHeight <= 1) return '';
  const root = frame.contentDocument?.documentElement;
  if (root) return writeRegion('frame', frame, writeOutline(root, false, outline));
  const mark = FOREIGN_FRAME + (outline.foreignFrames.push(frame) - 1);
  outline.controls.push(mark);
  return LINE + mark + LINE;
}

/** @type {(kind: string, element: Element, content: string) => string} */
function writeRegion(kind, element, content) {
  if (!/[^\s\uFDD0-\uFDD4]/.test(content)) return '';
  const label = disarm(labelOf(element));
  return `${LINE}<${kind}${label && ` "${label}"`}>${LINE}${content}${LINE}</${kind}>${LINE}`;
}

/** @type {(element: Element, pointer: boolean) => boolean} */
const looksClickable = (element, pointer) =>
  (pointer || element.hasAttribute('onclick')) && !element.matches('label, html, body');

/**
 * @param {Element} element
 * @param {string} role
 * @param {() => string} writeInside
 * @param {Outline} outline
 */
function writeAsControl(element, role, writeInside, outline) {
  const place = outline.controls.push('') - 1;
  outline.withinControls++;
  const content = holdsValue(element) ? '' : writeInside();
  outline.withinControls--;

  const wraps = outline.controls.length > place + 1;
  const shown = wraps ? '' : flatten(content);
  if (wraps && role === 'clickable' && !flatten(content.replace(/\[.*? @\d+.*?\]/g, ''))) {
    return content;
  }
  const { href } = /** @type {HTMLAnchorElement} */ (element);
  const control = wraps
    ? `[${role} ${refOf(element)}${stateOf(element, role)}]`
    : writeControl(element, role, shown, hiddenFieldOf(element) ?? element);
  outline.controls[place] = control + (outline.urls && href ? `(${disarm(`${href}`)})` : '');
  return outline.controls[place] + (wraps ? content : '');
}

/** @type {(element: Element, content: string, outline: Outline) => string} */
function dressOutline(element, content, outline) {
  const name = element.localName;
  if (name === 'img') {
    const alt = disarm(tidy(element.getAttribute('alt')));
    return !alt || outline.withinControls ? alt && ` ${alt} ` : `![${alt}]`;
  }
  if (outline.withinControls) return content;
  if (/^h[1-6]$/.test(name) && !content.includes(FOREIGN_FRAME)) {
    return flatten(content) && `${'#'.repeat(Number(name[1]))} ${flatten(content)}`;
  }
  if (name === 'del' || name === 's') return flatten(content) && `~~${content}~~`;
  const kind = element.getAttribute('role') ?? name;
  if (!REGION.test(kind)) return content;
  const region = writeRegion(kind === 'navigation' ? 'nav' : kind, element, content);
  if (!kind.endsWith('dialog')) return region;
  outline.dialogs.push(region);
  return '';
}

/**
 * @param {Element} element
 * @param {boolean} pointed Whether something around it has a hand for a cursor, or is a control.
 * @param {Outline} outline
 * @returns {string}
 */
export function writeOutline(element, pointed, outline) {
  const name = element.localName;
  if (UNDRAWN.has(name)) return '';
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none') return '';
  if (name === 'br') return LINE;
  let role = controlRole(element);
  // A field that is only transparent lies over a picture of itself, and takes the clicks.
  const overlays = role && holdsValue(element) && element.clientWidth > 1;
  if (isConcealed(element, style, display) && !(overlays && style.opacity === '0')) return '';
  if (name === 'iframe' || name === 'frame') {
    const frame = /** @type {HTMLIFrameElement} */ (element);
    return style.visibility === 'visible' ? writeInnerFrame(frame, outline) : '';
  }

  if (display !== 'inline' && mayCover(style)) outline.covers.push(element);
  const pointer = !role && !pointed && style.cursor === 'pointer';
  const field = hiddenFieldOf(element);
  if (field && field.clientWidth <= 1) role = controlRole(field);
  else if (!role && looksClickable(element, pointer)) role = 'clickable';
  const writeInside = () =>
    WITHOUT_CONTENT.has(name)
      ? ''
      : writeContent(element, style, pointed || pointer || role !== '', outline);
  const content =
    role && style.visibility === 'visible'
      ? writeAsControl(element, role, writeInside, outline)
      : dressOutline(element, writeInside(), outline);

  if (display === 'table-cell') return content + CELL;
  if (/^(inline|contents|ruby)/.test(display)) return content;
  return LINE + content + LINE;
}

/**
 * Resolves the marks of what writeOutline wrote.
 * @param {string} content
 */
export const outlineLines = (content) =>
  settle(content)
    .split('\n')
    .map((line) =>
      line
        .replace(/^[ \uFDD4]+|(?<![ \uFDD4])[ \uFDD4]+$/g, '')
        .replace(/ ?\uFDD4 ?/g, '|')
        .replaceAll(KEPT_SPACE, ' ')
        .trimEnd(),
    )
    .filter(Boolean);
