import { absolute, attribute } from '../lib/dom.js';
import { prose } from '../lib/prose.js';
import { count, isoTime } from '../lib/values.js';

/** @param {Element} element A `shreddit-post`. */
export function post(element) {
  const url = absolute(attribute(element, 'permalink'));
  const link = absolute(attribute(element, 'content-href'));
  const body = element.querySelector('[slot=text-body]');
  return {
    id: element.id.replace(/^t3_/, ''),
    title: attribute(element, 'post-title'),
    url,
    link: link === url ? null : link,
    subreddit: attribute(element, 'subreddit-prefixed-name')?.replace(/^r\//, ''),
    author: attribute(element, 'author'),
    time: isoTime(attribute(element, 'created-timestamp')),
    score: count(attribute(element, 'score')),
    comments: count(attribute(element, 'comment-count')),
    text: prose(body?.querySelector('.md') ?? body),
  };
}
