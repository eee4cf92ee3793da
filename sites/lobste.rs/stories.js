import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { count, isoTime } from '../lib/values.js';

/**
 * What stories and comments share. The time as written is in the site's own zone.
 * @param {Element} entry
 */
export function byline(entry) {
  const seconds = attribute(entry, 'data-at-unix', '.byline time');
  return {
    author: linkOf(entry, '.byline a[href*="/~"]')?.split('/~')[1],
    time: isoTime(seconds ? Number(seconds) * 1000 : attribute(entry, 'title', '.byline [title]')),
    score: count(textOf(entry, '.voters .score') ?? textOf(entry, '.voters .upvoter')),
  };
}

/** @param {Element} entry */
export function story(entry) {
  const id = attribute(entry, 'data-shortid');
  const discussion = textOf(entry, '.comments_label a');
  return {
    id,
    title: textOf(entry, 'a.u-url'),
    url: linkOf(entry, 'a.u-url'),
    site: textOf(entry, 'a.domain'),
    tags: all(entry, 'a.tag').map((tag) => textOf(tag)),
    ...byline(entry),
    comments: discussion ? (count(discussion) ?? 0) : null,
    comments_url: `https://lobste.rs/s/${id}`,
  };
}
