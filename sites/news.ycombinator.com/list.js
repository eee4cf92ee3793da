import { all, textOf } from '../lib/dom.js';
import { count } from '../lib/values.js';
import { story } from './rows.js';

export default function stories() {
  return all(document, 'tr.athing').map((row) => ({
    rank: count(textOf(row, '.rank')),
    ...story(row),
  }));
}
