import { pageJson, parseHtml } from '../lib/json.js';
import { prose } from '../lib/prose.js';
import { isoTime } from '../lib/values.js';
import { itemUrl } from './rows.js';

export default function hits() {
  return (pageJson().hits ?? []).map((/** @type {Record<string, any>} */ hit) => ({
    id: hit.objectID,
    title: hit.title ?? hit.story_title,
    url: hit.url || itemUrl(hit.objectID),
    site: URL.canParse(hit.url) ? new URL(hit.url).hostname.replace(/^www\./, '') : null,
    author: hit.author,
    time: isoTime(hit.created_at),
    score: hit.points,
    comments: hit.num_comments,
    comments_url: itemUrl(hit.objectID),
    text: prose(parseHtml(hit.story_text)),
  }));
}
