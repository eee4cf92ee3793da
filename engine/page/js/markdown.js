import { KEPT_SPACE, LINE, PARAGRAPH, keep, settle } from './prose.js';

// Where a table's cells and rows end, until the table knows what it is.
const CELL_END = '\uFDD4';
const ROW_END = '\uFDD5';

/** @param {string} text */
const escapeMarkdown = (text) =>
  text
    .replace(/[\uFDD4\uFDD5]/g, '\uFFFD')
    .replace(/[\\`*[\]<]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/^(\s*)(#+\s|>)/, '$1\\$2');

/** @param {string} content */
const oneLine = (content) => settle(content).replace(/\s+/g, ' ');

/**
 * Puts marks around inline content, and leaves the space beside it outside them.
 * @param {string} content
 * @param {string} before
 * @param {string} after
 */
function surround(content, before, after) {
  const inner = oneLine(content);
  if (!inner) return content;
  const lead = /^[\s\uFDD0\uFDD1]/.test(content) ? ' ' : '';
  const trail = /[\s\uFDD0\uFDD1]/.test(content.slice(-1)) ? ' ' : '';
  return lead + before + inner + after + trail;
}

/**
 * @param {string} content
 * @param {string} first
 * @param {string} rest
 */
const indent = (content, first, rest) =>
  keep(first + settle(content).replaceAll('\n', `\n${rest}`));

/** @param {string} url */
const destination = (url) => url.replace(/[()\s<>]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);

/**
 * @param {string} code
 * @param {number} least
 */
function fenceFor(code, least) {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

/**
 * A table with headings and no table inside holds data; any other is layout.
 * @param {Element} table
 * @param {string} content
 */
function writeTable(table, content) {
  const rows = content.split(ROW_END).map((row) => row.split(CELL_END).slice(0, -1));
  const filled = rows.filter((row) => row.length > 0);
  if (!table.querySelector('th') || table.querySelector('table') || filled.length === 0) {
    return content.replaceAll(CELL_END, ' ').replaceAll(ROW_END, '').replaceAll('\t', ' ');
  }
  const width = filled.reduce((most, row) => Math.max(most, row.length), 0);
  /** @param {string[]} cells */
  const line = (cells) => {
    const texts = Array.from({ length: width }, (_, i) => oneLine(cells[i] ?? ''));
    return `| ${texts.map((text) => text.replaceAll('|', '\\|')).join(' | ')} |`;
  };
  const [head, ...body] = filled;
  return keep([line(head), line(Array(width).fill('---')), ...body.map(line)].join('\n'));
}

/** @type {WeakMap<Element, number>} */
const lastNumbers = new WeakMap();

/** @param {Element} item */
function bullet(item) {
  const list = /** @type {HTMLOListElement | null} */ (item.parentElement);
  if (list?.localName !== 'ol') return '- ';
  const number = (lastNumbers.get(list) ?? list.start - 1) + 1;
  lastNumbers.set(list, number);
  return `${number}. `;
}

/**
 * @param {Element} element
 * @param {string} content
 */
function dressMarkdown(element, content) {
  const name = element.localName;
  if (/^h[1-6]$/.test(name)) return surround(content, `${'#'.repeat(Number(name[1]))} `, '');
  switch (name) {
    case 'a': {
      const { href } = /** @type {HTMLAnchorElement} */ (element);
      const linked = /^(https?|mailto|file):/.test(href);
      return linked ? surround(content, '[', `](${destination(href)})`) : content;
    }
    case 'img': {
      const { alt, src } = /** @type {HTMLImageElement} */ (element);
      const label = oneLine(escapeMarkdown(alt));
      return label && /^(https?|file):/.test(src) ? `![${label}](${destination(src)})` : label;
    }
    case 'b':
    case 'strong':
      return surround(content, '**', '**');
    case 'i':
    case 'em':
      return surround(content, '*', '*');
    case 'code': {
      const fence = fenceFor(content, 1);
      const pad = fence.length > 1 ? KEPT_SPACE : '';
      return surround(content, fence + pad, pad + fence);
    }
    case 'pre': {
      const fence = fenceFor(content, 3);
      return keep(`${fence}\n${settle(content)}\n${fence}`);
    }
    case 'li': {
      const mark = bullet(element);
      return settle(content) ? indent(content, mark, ' '.repeat(mark.length)) : '';
    }
    case 'ul':
    case 'ol':
      return element.closest('li') ? content : PARAGRAPH + content + PARAGRAPH;
    case 'blockquote':
      return indent(content, '> ', '> ');
    case 'hr':
      return '---';
    case 'td':
    case 'th':
      return element.closest('table') ? content + CELL_END : content;
    case 'tr':
      return element.closest('table') ? content + ROW_END + LINE : content;
    case 'table':
      return writeTable(element, content);
    default:
      return content;
  }
}

/** @type {import('./prose.js').Dialect} */
export const MARKDOWN = { escape: escapeMarkdown, dress: dressMarkdown };
