import { conversation } from '../lib/social.js';
import { cards, isSubject, post } from './posts.js';

export default function thread() {
  const shown = cards().filter((card) => card.matches('[data-testid^=postThreadItem-by-]'));
  return conversation(shown.map(post), shown.findIndex(isSubject));
}
