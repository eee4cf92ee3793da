// This runs in the page's own world, so it leans on syntax: a page can replace builtins.

const MAX_DEPTH = 200;
/** @type {any} What a page adds to every object is no part of a result. */
const EVERY_OBJECT = {};

/**
 * @param {any} value
 * @param {unknown[]} parents
 * @param {number} depth
 * @returns {unknown}
 */
function copy(value, parents, depth) {
  if (typeof value === 'bigint') return `${value}`;
  if (typeof value === 'function' || typeof value === 'symbol') return undefined;
  if (typeof value !== 'object' || value === null) return value;

  for (let i = 0; i < depth; i++) {
    if (parents[i] === value) throw 'an error: its result is circular, so it has no JSON form';
  }
  if (depth >= MAX_DEPTH) throw `an error: its result is nested more than ${MAX_DEPTH} deep`;
  if (value instanceof Node || value === window) {
    throw 'an error: a DOM node or window has no JSON form; return a property such as textContent';
  }
  if (value instanceof Error || value instanceof RegExp) return `${value}`;
  parents[depth] = value;

  /** @type {Record<string, unknown>} */
  const fields = { __proto__: null };
  if (value[Symbol.toStringTag] === 'Map') {
    for (const [key, item] of value) fields[key] = copy(item, parents, depth + 1);
  } else if (typeof value[Symbol.iterator] === 'function') {
    const items = [];
    for (const item of value) items[items.length] = copy(item, parents, depth + 1) ?? null;
    return items;
  } else if (typeof value.toJSON === 'function' && value.toJSON !== EVERY_OBJECT.toJSON) {
    return copy(value.toJSON(), parents, depth + 1);
  } else {
    for (const key in value) {
      if (key in EVERY_OBJECT && value[key] === EVERY_OBJECT[key]) continue;
      const item = copy(value[key], parents, depth + 1);
      if (item !== undefined) fields[key] = item;
    }
  }
  return fields;
}

/**
 * A script's result as plain data.
 * @param {unknown} result
 */
export default async function toData(result) {
  const value = await result;
  if (typeof value === 'function') throw 'an error: its result is a function, which was not called';
  if (typeof value === 'symbol') throw 'an error: a symbol has no JSON form';
  return typeof value === 'bigint' ? value : copy(value, [], 0);
}
