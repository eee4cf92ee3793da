import { conversation } from '../lib/social.js';
import { articles, identity, post } from './posts.js';

/** @param {{ id: string }} args */
export default function thread(args) {
  // Below a heading such as "Discover more", posts are no part of the conversation.
  const heading = document.querySelector('[data-testid=cellInnerDiv] h2:not(article *)');
  const shown = articles().filter(
    (article) =>
      !heading || article.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const byId = shown.findIndex((article) => identity(article).id === args.id);
  // The page of a repost or an edited post shows a post with another id as its own.
  const byMark = shown.findIndex((article) => article.matches('[tabindex="-1"]'));
  return conversation(shown.map(post), byId >= 0 ? byId : byMark);
}
