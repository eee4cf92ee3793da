// Finding a list's rows again and again, as it grows.
import { locate } from './locate.js';
import { remembered } from './memory.js';
import { queryAll } from './query.js';

/** From this many rows on, searching every element for other trees takes longer than a frame. */
const MANY_ROWS = 1000;

const homes = () => remembered('rows', () => /** @type {Map<string, ParentNode>} */ (new Map()));

/** Makes the next search a whole one. */
export const forgetRows = () => homes().clear();

/**
 * @param {import('./locate.js').Locator} row
 * @param {(root: Node) => void} [visit] Told of each tree, if all are searched.
 * @returns {ArrayLike<Element>}
 */
export function findRows(row, visit) {
  if (typeof row !== 'string') return locate(row);
  const atHome = homes().get(row)?.querySelectorAll(row);
  if (atHome && atHome.length >= MANY_ROWS && atHome[0].isConnected) return atHome;

  const rows = [...queryAll(row, document, visit)];
  const home = /** @type {Document | ShadowRoot | undefined} */ (rows[0]?.getRootNode());
  if (home && rows.every((element) => element.getRootNode() === home)) homes().set(row, home);
  else homes().delete(row);
  return rows;
}

/** @type {(rows: ArrayLike<Element>, start: number) => Element[]} */
export const rowsFrom = (rows, start) => Array.prototype.slice.call(rows, start);
