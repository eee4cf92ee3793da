// Reads the rows of a list that have come, or changed, since the last call.
import { changeAfter, changeCount, EVERY_MUTATION } from './changes.js';
import { toItem } from './fields.js';
import { remembered } from './memory.js';
import { queryAll } from './query.js';
import { harmlessBoxes } from './walls.js';

// How long rows that stand in for others get to fill, and how often they may fail to.
const FILL_MS = 3000;
const FILL_FAILURES = 2;

/** @typedef {{ row: string, fields: import('./fields.js').Field[], key: string | null }} List */

const ledger = () =>
  remembered('collect', () => {
    /** @type {WeakSet<Node>} */
    const unchanged = new WeakSet();
    /** @param {MutationRecord[]} records */
    const forget = (records) => {
      for (const { target } of records) {
        /** @type {Node | undefined} */
        let node = target;
        for (; node; node = node.parentNode ?? /** @type {ShadowRoot} */ (node).host) {
          unchanged.delete(node);
        }
      }
    };
    const [keys, queue] = [new Set(), /** @type {object[]} */ ([])];
    return { unchanged, keys, queue, observer: new MutationObserver(forget), failures: 0 };
  });

/**
 * A virtual list reuses its rows, so the document's order is not the reader's.
 * @param {Element[]} rows
 */
function inReadingOrder(rows) {
  const placed = (/** @type {Element | null | undefined} */ element) =>
    element && getComputedStyle(element).position === 'absolute';
  if (!placed(rows[0]) && !placed(rows[0]?.parentElement)) return rows;
  return rows
    .map((row) => ({ row, box: row.getBoundingClientRect() }))
    .sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left)
    .map(({ row }) => row);
}

/** @param {List} list */
function readChanged({ row, fields }) {
  const { unchanged, observer } = ledger();
  const watch = (/** @type {Node} */ root) => observer.observe(root, EVERY_MUTATION);
  const rows = [...queryAll(row, document, watch)].filter((element) => !unchanged.has(element));
  return inReadingOrder(rows).map((element) => ({ element, item: toItem(element, fields) }));
}

/** @param {List} list */
async function readFilled(list) {
  const state = ledger();
  const isBlank = (/** @type {Record<string, string | null>} */ item) =>
    list.key ? !item[list.key] : Object.values(item).every((value) => !value);
  const until = performance.now() + FILL_MS;
  for (;;) {
    const seen = changeCount();
    const found = readChanged(list);
    const waits = found.some(({ element, item }) => isBlank(item) && element.checkVisibility());
    if (!waits || state.failures >= FILL_FAILURES) return found;
    if (performance.now() > until) {
      state.failures++;
      return found;
    }
    await changeAfter(seen);
  }
}

/**
 * @param {List} list
 * @param {number} most The rest waits for the next call.
 * @returns {Promise<string>} An array as JSON, which crosses much faster than objects.
 */
export default async function collect(list, most) {
  const { unchanged, keys, queue } = ledger();
  for (const { element, item } of queue.length ? [] : await readFilled(list)) {
    unchanged.add(element);
    const key = (list.key && item[list.key]) || JSON.stringify(item);
    if (!keys.has(key) && Object.values(item).some(Boolean)) queue.push(item);
    keys.add(key);
  }
  if (queue.length) harmlessBoxes();
  return JSON.stringify(queue.splice(0, most));
}
