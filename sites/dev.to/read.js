import { absolute, all, attribute, depthIn, linkOf, textOf } from '../lib/dom.js';
import { pageJson, parseHtml } from '../lib/json.js';
import { prose } from '../lib/prose.js';
import { count, isoTime } from '../lib/values.js';
import { articleInData, tagsIn } from './articles.js';

const CODE_TOOLS = '.highlight__panel';

/** @param {Element} node It holds its replies too. */
function comment(node) {
  const own = node.querySelector('.comment__inner') ?? node;
  return {
    type: 'comment',
    id: attribute(node, 'data-comment-id'),
    url: absolute(attribute(node, 'data-path')) ?? linkOf(own, 'a[href*="comment"]'),
    author: linkOf(own, 'a')?.split('/').at(-1),
    time: isoTime(attribute(own, 'datetime', 'time')),
    text: prose(own.querySelector('.comment__body'), CODE_TOOLS),
    depth: depthIn(node, '.single-comment-node'),
  };
}

/** An article's page, with its comments, or the API's answer for an article's number. */
export default function thread() {
  if (location.pathname.startsWith('/api/')) {
    const data = pageJson();
    const text = prose(parseHtml(data.body_html), CODE_TOOLS);
    return [{ type: 'article', ...articleInData(data), text, depth: 0 }];
  }
  const article = document.querySelector('article:has(#article-body)');
  if (!article) return [];
  return [
    {
      type: 'article',
      id: attribute(article, 'data-article-id'),
      title: textOf(article, 'h1'),
      url: absolute(attribute(article, 'data-path')) ?? location.href,
      author: attribute(article, 'data-author-username'),
      time: isoTime(attribute(article, 'datetime', 'time')),
      tags: tagsIn(article, '.spec__tags'),
      comments: count(attribute(document.body, 'data-comments-count', '.js-comments-count')),
      text: prose(article.querySelector('#article-body'), CODE_TOOLS),
      depth: 0,
    },
    ...all(document, '.single-comment-node').map(comment),
  ];
}
