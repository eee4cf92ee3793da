import { pageJson } from '../lib/json.js';
import { articleInData } from './articles.js';

export default function articles() {
  const found = pageJson();
  return Array.isArray(found) ? found.map(articleInData) : [];
}
