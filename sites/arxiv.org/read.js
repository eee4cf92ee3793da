import { attribute, textOf } from '../lib/dom.js';
import { dayIn, paper, unlabelled } from './papers.js';

export default function abstract() {
  const part = (/** @type {string} */ selector) => document.querySelector(selector);
  if (!part('blockquote.abstract')) return [];
  const id =
    attribute(part('meta[name=citation_arxiv_id]'), 'content') ??
    location.pathname.replace(/^\/abs\/|v\d+$/g, '');
  return [
    {
      ...paper(id, part('h1.title'), part('div.authors')),
      time: dayIn(textOf(part('.dateline'))),
      subjects: textOf(part('td.subjects'))?.split('; '),
      text: unlabelled(part('blockquote.abstract')),
    },
  ];
}
