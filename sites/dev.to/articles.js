import { all, textOf } from '../lib/dom.js';
import { isoTime } from '../lib/values.js';

/** @type {(root: Element, selector: string) => (string | undefined)[]} */
export const tagsIn = (root, selector) =>
  all(root, `${selector} a[href*="/t/"]`).map((tag) => textOf(tag)?.replace(/^# ?/, ''));

/** @param {Record<string, any>} article As the site's API gives it. */
export function articleInData(article) {
  return {
    id: article.id?.toString(),
    title: article.title,
    url: article.url,
    author: article.user?.username,
    time: isoTime(article.published_at),
    // The API swaps these two between a list and a single article.
    tags: [article.tag_list, article.tags].find(Array.isArray),
    reactions: article.public_reactions_count,
    comments: article.comments_count,
  };
}
