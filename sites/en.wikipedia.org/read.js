import { all, linkOf, textOf } from '../lib/dom.js';
import { prose } from '../lib/prose.js';
import { isoTime } from '../lib/values.js';

const APPARATUS = `.mw-editsection, .reference, .references, .noprint, .navbox, .sidebar, .infobox,
  .metadata, .hatnote, .side-box, .toc, .printfooter, .shortdescription, figure, annotation`;

export default function article() {
  const body = document.querySelector('#mw-content-text');
  if (!body) return [];
  const url = linkOf(document.head, 'link[rel=canonical]') ?? location.href;
  const about = JSON.parse(textOf(document.querySelector('[type="application/ld+json"]')) ?? '{}');
  const lead = all(body, 'p:not(table *)').find((paragraph) => prose(paragraph, APPARATUS));
  return [
    {
      id: decodeURIComponent(new URL(url).pathname.replace(/^\/wiki\//, '')),
      title: textOf(document.body, 'h1'),
      url,
      time: isoTime(about.dateModified),
      summary: prose(lead, APPARATUS),
      sections: all(body, 'h2:not(.toc *)').map((h2) => textOf(h2, '.mw-headline') ?? textOf(h2)),
      text: prose(body, APPARATUS),
    },
  ];
}
