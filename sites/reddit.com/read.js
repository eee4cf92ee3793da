import { absolute, all, attribute } from '../lib/dom.js';
import { parseHtml } from '../lib/json.js';
import { prose } from '../lib/prose.js';
import { until } from '../lib/until.js';
import { count, isoTime } from '../lib/values.js';
import { post } from './posts.js';

/** @param {Element} element A `shreddit-comment`, which holds its replies too. */
function comment(element) {
  const body = element.querySelector('[slot=comment]');
  return {
    type: 'comment',
    id: attribute(element, 'thingid')?.replace(/^t1_/, ''),
    url: absolute(attribute(element, 'permalink')),
    author: attribute(element, 'author'),
    time: isoTime(attribute(element, 'created') ?? attribute(element, 'datetime', 'time')),
    score: count(attribute(element, 'score')),
    text: body?.closest('shreddit-comment') === element ? prose(body) : null,
    depth: count(attribute(element, 'depth')),
  };
}

/** Comments arrive after the post, from an address that the page names. Null if they do not. */
async function commentTree() {
  const shown = () => (document.querySelector('shreddit-comment') ? document.body : null);
  const source = attribute(document.body, 'src', 'faceplate-partial[src*="/shreddit/comments/"]');
  if (source && !shown()) {
    const response = await fetch(source).catch(() => null);
    if (response?.ok) return parseHtml(await response.text());
  }
  return until(shown, source ? 1500 : 5000);
}

export default async function thread() {
  const element = document.querySelector('shreddit-post');
  if (!element) return [];
  const head = post(element);
  const tree = head.comments === 0 ? document.body : await commentTree();
  return [
    { type: 'post', ...head, depth: 0, note: tree ? null : 'the comments did not load' },
    ...all(tree, 'shreddit-comment').map(comment),
  ];
}
