import { all, attribute, textOf } from '../lib/dom.js';
import { prose } from '../lib/prose.js';
import { count, isoTime } from '../lib/values.js';

/**
 * What questions and answers share. An editor's signature comes before the author's.
 * @param {Element} post
 */
function contribution(post) {
  const signature = all(post, '.post-signature').at(-1);
  const body = post.querySelector('.js-post-body');
  return {
    author:
      attribute(post, 'data-author-username') ??
      textOf(signature, '.user-details a[href*="/users/"]') ??
      textOf(all(signature, '.user-details').at(-1)),
    time: isoTime(
      attribute(post, 'datetime', 'time[itemprop=dateCreated]') ??
        attribute(signature, 'title', '.relativetime')?.slice(0, 20),
    ),
    score: count(attribute(post, 'data-score') ?? textOf(post, '.js-vote-count')),
    // A post may be nothing but a picture.
    text: body && (prose(body, '.js-post-notice') ?? ''),
  };
}

/** @param {Element} post */
function answer(post) {
  const id = attribute(post, 'data-answerid');
  return {
    type: 'answer',
    id,
    url: `https://stackoverflow.com/a/${id}`,
    accepted: post.matches('.accepted-answer'),
    ...contribution(post),
  };
}

export default function thread() {
  const question = document.querySelector('#question');
  if (!question) return [];
  const id = attribute(question, 'data-questionid');
  return [
    {
      type: 'question',
      id,
      title: textOf(document.body, '#question-header h1'),
      url: `https://stackoverflow.com/questions/${id}`,
      tags: all(question, '.post-taglist .post-tag').map((tag) => textOf(tag)),
      ...contribution(question),
    },
    ...all(document, 'div.answer[data-answerid]').map(answer),
  ];
}
