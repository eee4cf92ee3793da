import { all } from '../lib/dom.js';
import { post } from './posts.js';

export default function posts() {
  return all(document, 'shreddit-post:not([promoted], shreddit-post *)').map(post);
}
