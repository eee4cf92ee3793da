import { postsOnPage } from './posts.js';

export default function feed() {
  return postsOnPage();
}
