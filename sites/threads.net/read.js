import { conversation } from '../lib/social.js';
import { postsOnPage } from './posts.js';

const THREAD = '[data-pagelet^=threads_post_page_]';

/** @param {{ id: string }} args */
export default function thread(args) {
  const posts = postsOnPage(document.querySelector(THREAD) ? THREAD : '');
  const asked = posts.findIndex((post) => post.id === args.id);
  return asked < 0 ? [] : conversation(posts, asked);
}
