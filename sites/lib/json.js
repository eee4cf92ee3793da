/**
 * The value of a JSON page, which a browser shows as one block of text.
 * @returns {any}
 */
export const pageJson = () => JSON.parse(document.querySelector('pre')?.textContent ?? '');

/**
 * Markup from a JSON field as an element. Nothing in it loads or runs.
 * @param {string | null | undefined} html
 */
export const parseHtml = (html) => new DOMParser().parseFromString(html ?? '', 'text/html').body;
