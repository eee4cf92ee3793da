import { gesture } from './gesture.js';

/**
 * What the page saw of our input, once it has had its turn to answer.
 * @param {boolean} last No more input follows.
 */
export default async function aftermath(last) {
  await new Promise((resolve) => setTimeout(resolve));
  if (last) gesture().watch.abort();
  return gesture().seen;
}
