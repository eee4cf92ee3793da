import { cards, postInCard } from './cards.js';
import { embeddedPosts } from './islands.js';

/**
 * A page may have its posts as JSON, as cards, or as both.
 * @param {string} [scope] A selector for the parts of the page whose cards count.
 */
export function postsOnPage(scope) {
  const { posts, suggested } = embeddedPosts();
  const byId = new Map(posts.map((post) => [post.id, post]));
  for (const post of cards(scope).map(postInCard)) {
    if (!byId.has(post.id) && !suggested.has(post.id)) byId.set(post.id, post);
  }
  return [...byId.values()];
}
