/**
 * A value that lasts from one helper's call to the next, for as long as the document does.
 * @template T
 * @param {string} name
 * @param {() => T} create
 * @returns {T}
 */
export function remembered(name, create) {
  const world = /** @type {Record<symbol, T>} */ (/** @type {unknown} */ (globalThis));
  return (world[Symbol.for(`monosurf ${name}`)] ??= create());
}
