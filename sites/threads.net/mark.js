import { until } from '../lib/until.js';
import { buttons, cards, identity } from './cards.js';

/**
 * Marks the buttons of the post with exactly this id, for the steps that follow.
 * @param {{ id: string }} args
 */
export default async function mark(args) {
  const card = await until(() => cards().find((each) => identity(each).id === args.id), 5000);
  if (!card) return;
  const { more, reply } = buttons(card);
  more?.setAttribute('data-monosurf', 'menu');
  reply?.setAttribute('data-monosurf', 'reply');
}
