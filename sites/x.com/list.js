import { articles, post } from './posts.js';

export default function timeline() {
  return articles().map(post);
}
