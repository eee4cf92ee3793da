import { all, linkOf, textOf } from '../lib/dom.js';
import { dayIn, paper, unlabelled } from './papers.js';

/** Each day has a heading, then a `dt` and a `dd` for each paper. */
export default function papers() {
  /** @type {string | null} */
  let time = null;
  return all(document, 'h3, dt:has(a[href*="/abs/"])').flatMap((entry) => {
    if (entry.matches('h3')) {
      time = dayIn(textOf(entry)) ?? time;
      return [];
    }
    const part = (/** @type {string} */ name) => entry.nextElementSibling?.querySelector(name);
    const id = linkOf(entry, 'a[href*="/abs/"]')?.split('/abs/')[1];
    return {
      ...paper(id, part('.list-title'), part('.list-authors')),
      time,
      subjects: unlabelled(part('.list-subjects'))?.split('; '),
    };
  });
}
