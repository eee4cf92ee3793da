import { all, attribute, depthIn } from '../lib/dom.js';
import { prose } from '../lib/prose.js';
import { byline, story } from './stories.js';

/** @param {Element} entry */
function comment(entry) {
  const id = attribute(entry, 'data-shortid');
  return {
    type: 'comment',
    id,
    url: `https://lobste.rs/c/${id}`,
    ...byline(entry),
    text: prose(entry.querySelector('.comment_text')),
    depth: depthIn(entry.parentElement, 'li.comments_subtree:has(> .comment[id^=c_])'),
  };
}

export default function thread() {
  const head = document.querySelector('li.story');
  if (!head) return [];
  return [
    { type: 'story', ...story(head), text: prose(document.querySelector('.story_text')), depth: 0 },
    ...all(document, 'div.comment[id^=c_]').map(comment),
  ];
}
