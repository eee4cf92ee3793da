import { linkOf } from '../lib/dom.js';
import { conversation } from '../lib/social.js';
import { postsOnPage } from './posts.js';

const THREAD = '[data-pagelet^=threads_post_page_]';

/** @param {{ id: string }} args */
export default function thread(args) {
  const posts = postsOnPage(document.querySelector(THREAD) ? THREAD : '');
  // A shared link may lead to a post with another code, which the page then names as its own.
  const stated = linkOf(document.head, 'link[rel=canonical]')?.match(/\/post\/([\w-]+)/)?.[1];
  const id = posts.some((post) => post.id === args.id) ? args.id : stated;
  const asked = posts.findIndex((post) => post.id === id);
  return asked < 0 ? [] : conversation(posts, asked);
}
