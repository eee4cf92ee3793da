import { absolute } from '../lib/dom.js';
import { pageJson } from '../lib/json.js';

export default function pages() {
  return (pageJson().documents ?? []).map((/** @type {Record<string, any>} */ page) => ({
    id: page.mdn_url?.split('/docs/')[1],
    title: page.title,
    url: absolute(page.mdn_url),
    text: page.summary,
  }));
}
