import { all } from '../lib/dom.js';
import { story } from './stories.js';

export default function stories() {
  return all(document, 'li.story').map(story);
}
