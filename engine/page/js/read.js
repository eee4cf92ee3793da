import { PLAIN, writeProse } from './prose.js';
import { MARKDOWN } from './markdown.js';
import { queryAll } from './query.js';

function html() {
  const root = document.documentElement;
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
  const shadowRoots = [...queryAll('*', document)].flatMap((element) => element.shadowRoot ?? []);
  if (!root?.getHTML || shadowRoots.length === 0) return doctype + (root?.outerHTML ?? '');
  const empty = /** @type {Element} */ (root.cloneNode(false)).outerHTML;
  const end = empty.lastIndexOf('</');
  return doctype + empty.slice(0, end) + root.getHTML({ shadowRoots }) + empty.slice(end);
}

/**
 * The whole page in one form.
 * @param {'text' | 'markdown' | 'html'} form
 * @returns {{title: string, text: string, skippedFrames: string[]}}
 */
export default function read(form) {
  const { title } = document;
  if (form === 'html') return { title, text: html(), skippedFrames: [] };

  // Chromium shows plain text and JSON in a <pre>, beside controls of its own.
  const raw = !/html|xml/.test(document.contentType) && document.querySelector('body > pre');
  const root = document.documentElement;
  if (raw || !root) return { title, text: raw ? (raw.textContent ?? '') : '', skippedFrames: [] };
  return { title, ...writeProse(root, form === 'markdown' ? MARKDOWN : PLAIN) };
}
