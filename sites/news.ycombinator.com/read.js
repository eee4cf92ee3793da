import { all, attribute, textOf } from '../lib/dom.js';
import { prose } from '../lib/prose.js';
import { itemUrl, postedAt, story } from './rows.js';

/** @param {Element} row */
function comment(row) {
  return {
    type: 'comment',
    id: row.id,
    url: itemUrl(row.id),
    author: textOf(row, '.hnuser'),
    time: postedAt(row),
    // A flagged or deleted comment has a notice in place of its text.
    text: prose(row.querySelector('.commtext') ?? row.querySelector('.comment'), '.reply'),
    depth: Number(attribute(row, 'indent', 'td.ind')),
  };
}

/** The story, or the comment that a permalink names, then the comments below it. */
export default function thread() {
  const head = document.querySelector('.fatitem tr.athing');
  if (!head) return [];
  const text = prose(document.querySelector('.toptext'));
  return [
    head.querySelector('.titleline')
      ? { type: 'story', ...story(head), text, depth: 0 }
      : comment(head),
    ...all(document, 'tr.comtr').map(comment),
  ];
}
