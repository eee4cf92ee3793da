import { prose } from '../lib/prose.js';
import { isoTime } from '../lib/values.js';

/**
 * A field's text on one line, without its label or its "Less" link.
 * @param {Element | null | undefined} field
 */
export const unlabelled = (field) =>
  prose(field, '.descriptor, a.is-size-7')?.replace(/\s+/g, ' ') ?? null;

/**
 * The first day that a text names, such as "6 Mar 2026" or "6 March, 2026".
 * @param {string | null} text
 */
export function dayIn(text) {
  const day = text?.match(/\d+ [A-Z][a-z]+,? \d{4}/)?.[0];
  return isoTime(day && `${day} UTC`)?.slice(0, 10) ?? null;
}

/**
 * @param {string | null | undefined} id
 * @param {Element | null | undefined} title
 * @param {Element | null | undefined} byline
 */
export function paper(id, title, byline) {
  // A name can begin outside its link, so the line is split, not its links collected.
  const author = unlabelled(byline)?.replace(/^Authors?: ?/, '');
  return {
    id,
    title: unlabelled(title),
    url: `https://arxiv.org/abs/${id}`,
    pdf: `https://arxiv.org/pdf/${id}`,
    author,
    // Brackets hold an affiliation, which may have commas of its own.
    authors: author?.replace(/ ?\([^()]*\)/g, '').split(/ ?, /),
  };
}
