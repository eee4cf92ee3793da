// Runs in the main world of a parked tab, where no script of the site ever ran.
import { readSigns } from './signs.js';

const ACCEPT = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';

/**
 * Unlike fetch(), this decodes a page as a browser would, and gives it its own address.
 * @param {string} url
 * @returns {Promise<XMLHttpRequest>}
 */
function request(url) {
  return new Promise((resolve) => {
    const xhr = new XMLHttpRequest();
    xhr.open('GET', url);
    xhr.setRequestHeader('Accept', ACCEPT);
    // As a reload does: the site is asked even if the browser's cache has the page.
    xhr.setRequestHeader('Cache-Control', 'max-age=0');
    xhr.onreadystatechange = () => {
      if (xhr.readyState === xhr.DONE) resolve(xhr);
      const isMarkup = /html|xml/.test(xhr.getResponseHeader('Content-Type') ?? '');
      if (xhr.readyState === xhr.HEADERS_RECEIVED && isMarkup) xhr.responseType = 'document';
    };
    xhr.send();
  });
}

/**
 * JSON and plain text look as they do in a tab: one `pre`.
 * @param {string | null} text
 */
function textDocument(text) {
  const made = document.implementation.createHTMLDocument();
  made.body.appendChild(made.createElement('pre')).textContent = text;
  return made;
}

/**
 * Leaves the document in `monosurfFetched` for the scripts that follow.
 * @param {string} url
 * @param {import('./signs.js').Signs} signs
 */
export default async function fetchDocument(url, signs) {
  const xhr = await request(url);
  // Another origin was asked without its cookies, if it answered at all.
  if (!xhr.responseURL.startsWith(`${origin}/`)) return null;
  const fetched = xhr.response instanceof Document ? xhr.response : textDocument(xhr.response);
  const location = new URL(xhr.responseURL);
  Object.assign(globalThis, { monosurfFetched: { document: fetched, location } });
  return {
    url: location.href,
    status: xhr.status,
    retryAfter: xhr.getResponseHeader('Retry-After'),
    ...readSigns(signs, fetched),
  };
}
