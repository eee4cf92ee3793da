import { all } from '../lib/dom.js';
import { isoTime } from '../lib/values.js';

/** @param {Record<string, any>} post */
function postInData(post) {
  const counts = post.text_post_app_info ?? {};
  return {
    id: /** @type {string} */ (post.code),
    url: `https://www.threads.com/@${post.user?.username}/post/${post.code}`,
    author: post.user?.username,
    time: isoTime(post.taken_at * 1000),
    text: post.caption?.text ?? '',
    replies: counts.direct_reply_count ?? null,
    // The number on a card counts quotes as reposts.
    reposts: 'repost_count' in counts ? counts.repost_count + (counts.quote_count ?? 0) : null,
    likes: post.like_count ?? null,
  };
}

/** The posts in the page's JSON, which has exact counts, and the ids of those it only suggests. */
export function embeddedPosts() {
  /** @type {ReturnType<typeof postInData>[]} */
  const posts = [];
  /** @type {Set<string>} */
  const suggested = new Set();

  /** @type {(value: any, related: boolean) => void} */
  const search = (value, related) => {
    if (Array.isArray(value?.thread_items)) {
      for (const { post } of value.thread_items) {
        if (post?.code && related) suggested.add(post.code);
        else if (post?.code) posts.push(postInData(post));
      }
    } else if (value && typeof value === 'object') {
      for (const key in value) search(value[key], related || key === 'relatedPosts');
    }
  };

  for (const { textContent } of all(document, 'script[type="application/json"]')) {
    if (textContent?.includes('"thread_items"')) search(JSON.parse(textContent), false);
  }
  return { posts, suggested };
}
