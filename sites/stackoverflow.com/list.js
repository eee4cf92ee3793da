import { textOf } from '../lib/dom.js';
import { pageJson, parseHtml } from '../lib/json.js';
import { isoTime } from '../lib/values.js';

export default function questions() {
  return (pageJson().items ?? []).map((/** @type {Record<string, any>} */ question) => ({
    id: question.question_id?.toString(),
    title: textOf(parseHtml(question.title)),
    url: question.link,
    author: textOf(parseHtml(question.owner?.display_name)),
    time: isoTime(question.creation_date * 1000),
    score: question.score,
    answers: question.answer_count,
    views: question.view_count,
    tags: question.tags,
  }));
}
