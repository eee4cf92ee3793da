import { all, linkOf, textOf } from '../lib/dom.js';
import { dayIn, paper, unlabelled } from './papers.js';

export default function papers() {
  return all(document, 'li.arxiv-result').map((result) => ({
    ...paper(
      linkOf(result, '.list-title a')?.split('/abs/')[1],
      result.querySelector('p.title'),
      result.querySelector('p.authors'),
    ),
    time: dayIn(textOf(result, 'p.is-size-7')),
    subjects: all(result, '.tag[data-tooltip]').map((tag) => textOf(tag)),
    text: unlabelled(result.querySelector('.abstract-full')),
  }));
}
