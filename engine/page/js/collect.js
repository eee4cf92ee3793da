// Reads the rows of a list that have come, or changed, since the last call.
import { changeAfter, changeCount, drawnFrame, EVERY_MUTATION } from './changes.js';
import { toItem } from './fields.js';
import { progress, rowsAhead } from './frontier.js';
import { isShown } from './locate.js';
import { remembered } from './memory.js';
import { findRows, rowsFrom } from './rows.js';
import { harmlessBoxes } from './walls.js';

// How long rows that stand in for others get to fill, and how often they may fail to.
const FILL_MS = 3000;
// For one that may as well be a divider, since rows after it are filled already.
const BRIEF_FILL_MS = 300;
const FILL_FAILURES = 2;
const NEIGHBOURS = 5;

/** @typedef {{ row: string, fields: import('./fields.js').Field[], key: string | null }} List */

const ledger = () =>
  remembered('collect', () => {
    /** @type {WeakSet<Node>} */
    const unchanged = new WeakSet();
    // The rows up to `last` have all been read, and are as they were.
    const done = { count: 0, last: /** @type {Element | null} */ (null) };
    /** @param {MutationRecord[]} records */
    const forget = (records) => {
      for (const { target, removedNodes } of records) {
        if (removedNodes.length) done.last = null;
        /** @type {Node | undefined} */
        let node = target;
        for (; node; node = node.parentNode ?? /** @type {ShadowRoot} */ (node).host) {
          if (unchanged.delete(node)) done.last = null;
        }
      }
    };
    const [keys, queue] = [new Set(), /** @type {object[]} */ ([])];
    return { unchanged, done, keys, queue, observer: new MutationObserver(forget), failures: 0 };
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

/** @type {(item: Record<string, string | null>, key: string | null) => boolean} */
const isBlank = (item, key) => (key ? !item[key] : !Object.values(item).some(Boolean));

/**
 * Queues the new items, up to the first row that may be a placeholder, which it returns.
 * @param {List} list
 * @param {Element} [hopeless] A row that has had its time to fill.
 */
function readChanged({ row, fields, key }, hopeless) {
  const { unchanged, done, keys, queue, observer } = ledger();
  const watch = (/** @type {Node} */ root) => observer.observe(root, EVERY_MUTATION);
  const rows = findRows(row, watch);
  const doubtful = rowsFrom(rows, rows[done.count - 1] === done.last ? done.count : 0);
  const changed = doubtful.filter((other) => !unchanged.has(other));
  const early = changed.length ? rowsAhead(row, changed) : new Set();
  for (const element of inReadingOrder(changed.filter((other) => !early.has(other)))) {
    const item = toItem(element, fields);
    if (element !== hopeless && isBlank(item, key) && isShown(element)) return element;
    unchanged.add(element);
    const mark = (key && item[key]) || JSON.stringify(item);
    if (!keys.has(mark) && !isBlank(item, null)) queue.push(item);
    keys.add(mark);
  }
  if (!early.size) Object.assign(done, { count: rows.length, last: rows[rows.length - 1] ?? null });
  return undefined;
}

/**
 * @param {List} list
 * @param {Element} blank
 */
function timeToFill({ row, fields, key }, blank) {
  if (ledger().failures >= FILL_FAILURES) return 0;
  const rows = rowsFrom(findRows(row), 0);
  const next = rows.indexOf(blank) + 1;
  const isFilled = (/** @type {Element} */ other) => !isBlank(toItem(other, fields), key);
  return rows.slice(next, next + NEIGHBOURS).some(isFilled) ? BRIEF_FILL_MS : FILL_MS;
}

/**
 * Some pages fill a row only once it is in view. Others have rows that stay blank.
 * @param {List} list
 */
async function readFilled(list) {
  const state = ledger();
  let blank = readChanged(list);
  while (blank) {
    progress().ahead = 0;
    if (state.queue.length) return;
    const awaited = blank;
    const { top } = awaited.getBoundingClientRect();
    awaited.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    const moved = awaited.getBoundingClientRect().top !== top;
    if (moved) awaited.scrollIntoView({ block: 'center', behavior: 'instant' });

    if (moved) await drawnFrame();
    const until = performance.now() + timeToFill(list, awaited);
    while ((blank = readChanged(list)) === awaited && performance.now() < until) {
      await changeAfter(changeCount());
    }
    if (blank === awaited) {
      state.failures++;
      blank = readChanged(list, awaited);
    }
  }
}

/**
 * @param {List} list
 * @param {number} most The rest waits for the next call.
 * @returns {Promise<string>} An array as JSON, which crosses much faster than objects.
 */
export default async function collect(list, most) {
  const { queue } = ledger();
  if (!queue.length) await readFilled(list);
  if (queue.length) harmlessBoxes();
  return JSON.stringify(queue.splice(0, most));
}
