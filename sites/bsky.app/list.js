import { cards, post } from './posts.js';

export default function feed() {
  return cards().map(post);
}
