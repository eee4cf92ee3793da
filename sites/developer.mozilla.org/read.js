import { all, attribute, linkOf, textOf } from '../lib/dom.js';
import { prose } from '../lib/prose.js';
import { isoTime } from '../lib/values.js';

const FURNITURE = 'aside, nav, .baseline-indicator, .article-footer, .example-header';

export default function page() {
  const main = document.querySelector('main:has(h1)');
  if (!main) return [];
  const url = linkOf(document.head, 'link[rel=canonical]') ?? location.href;
  /** @param {string} selector */
  const content = (selector) => all(main, selector).filter((part) => !part.closest(FURNITURE));
  return [
    {
      id: new URL(url).pathname.split('/docs/')[1],
      title: textOf(main, 'h1'),
      url,
      time: isoTime(attribute(main, 'datetime', '.article-footer time')),
      summary: textOf(content('p')[0]),
      sections: content('h2').map((heading) => textOf(heading)),
      text: prose(main, `h1, ${FURNITURE}`),
    },
  ];
}
