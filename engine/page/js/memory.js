const world = /** @type {Record<symbol, unknown>} */ (/** @type {unknown} */ (globalThis));

/** @param {string} name */
const keyOf = (name) => Symbol.for(`monosurf ${name}`);

/**
 * A value that lasts from one helper's call to the next, for as long as the document does.
 * @template T
 * @param {string} name
 * @param {() => T} create
 */
export function remembered(name, create) {
  return /** @type {T} */ (world[keyOf(name)] ??= create());
}

/** @param {string} name */
export function forget(name) {
  delete world[keyOf(name)];
}
