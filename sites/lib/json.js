/**
 * The value of a JSON page, which a browser shows as one block of text. Any other page has no
 * fields, and so gives no items.
 * @returns {any}
 */
export function pageJson() {
  try {
    return JSON.parse(document.querySelector('pre')?.textContent ?? '');
  } catch {
    return {};
  }
}

/**
 * Markup from a JSON field as an element. Nothing in it loads or runs.
 * @param {string | null | undefined} html
 */
export const parseHtml = (html) => new DOMParser().parseFromString(html ?? '', 'text/html').body;
