import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { count, isoTime } from '../lib/values.js';

/** @param {string} id */
export const itemUrl = (id) => `https://news.ycombinator.com/item?id=${id}`;

/**
 * The age's title starts with a time in UTC that names no zone.
 * @param {Element | null} row
 */
export const postedAt = (row) =>
  isoTime(attribute(row, 'title', '.age')?.replace(/Z?( .*)?$/, 'Z'));

/**
 * A story is two rows: its title, then its score and author. A job has neither of those.
 * @param {Element} row
 */
export function story(row) {
  const details = row.nextElementSibling;
  const site = textOf(row, '.sitestr');
  const discussion = all(details, '.subtext a:not(.hnuser)')
    .map((link) => textOf(link) ?? '')
    .find((label) => /^(\d+ comments?|discuss)$/.test(label));
  return {
    id: row.id,
    title: textOf(row, '.titleline > a'),
    url: site ? linkOf(row, '.titleline > a') : itemUrl(row.id),
    site,
    author: textOf(details, '.hnuser'),
    time: postedAt(details),
    score: count(textOf(details, '.score')),
    comments: discussion ? (count(discussion) ?? 0) : null,
    comments_url: itemUrl(row.id),
  };
}
