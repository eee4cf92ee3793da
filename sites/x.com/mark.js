import { until } from '../lib/until.js';
import { articles, identity, own } from './posts.js';

/**
 * Marks the menu button of the post with exactly this id, for the steps that follow.
 * @param {{ id: string }} args
 */
export default async function mark(args) {
  const find = () => articles().find((article) => identity(article).id === args.id);
  const menuOf = (/** @type {Element | undefined} */ article) =>
    article && own(article, '[data-testid=caret]')[0];
  const menu = await until(() => menuOf(find()), 5000);
  menu?.setAttribute('data-monosurf', 'menu');
}
