import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { count, isoTime } from '../lib/values.js';
import { tagsIn } from './articles.js';

/** An ad has a story's class, but no title. */
export default function articles() {
  return all(document, '.crayons-story:not(.js-billboard):has(.crayons-story__title a)').map(
    (card) => ({
      id: attribute(card, 'id', '.crayons-story__title a')?.replace('article-link-', ''),
      title: textOf(card, '.crayons-story__title a'),
      url: linkOf(card, '.crayons-story__title a'),
      author: linkOf(card, 'a.crayons-story__secondary')?.split('/').at(-1),
      time: isoTime(attribute(card, 'datetime', 'time')),
      tags: tagsIn(card, '.crayons-story__tags'),
      reactions: count(textOf(card, '.aggregate_reactions_counter')) ?? 0,
      comments: count(textOf(card, '.crayons-story__details a[href$="#comments"]')) ?? 0,
    }),
  );
}
