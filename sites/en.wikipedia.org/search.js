import { textOf } from '../lib/dom.js';
import { pageJson, parseHtml } from '../lib/json.js';
import { isoTime } from '../lib/values.js';

export default function articles() {
  return (pageJson().query?.search ?? []).map((/** @type {Record<string, any>} */ hit) => {
    const id = hit.title?.replaceAll(' ', '_');
    return {
      id,
      title: hit.title,
      url: `https://en.wikipedia.org/wiki/${encodeURI(id).replaceAll('?', '%3F')}`,
      time: isoTime(hit.timestamp),
      text: textOf(parseHtml(hit.snippet)),
    };
  });
}
