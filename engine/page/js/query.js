// Selectors that reach into open shadow roots and same-origin frames.

/** @typedef {Document | ShadowRoot | Element} Scope */

/**
 * The tree that an element holds apart from its children.
 * @param {Element} element
 * @returns {Document | ShadowRoot | null}
 */
export function innerRoot(element) {
  return element.shadowRoot ?? /** @type {HTMLIFrameElement} */ (element).contentDocument ?? null;
}

/**
 * Every match, in document order. A selector is matched within one tree at a time.
 * @param {string} selector
 * @param {Scope} scope
 * @param {(root: Scope) => void} [visit] Told of each tree that is searched.
 * @returns {Generator<Element>}
 */
export function* queryAll(selector, scope, visit) {
  visit?.(scope);
  const own = scope.nodeType === Node.ELEMENT_NODE && innerRoot(/** @type {Element} */ (scope));
  if (own) yield* queryAll(selector, own, visit);

  const matches = new Set(scope.querySelectorAll(selector));
  for (const element of scope.querySelectorAll('*')) {
    if (matches.has(element)) yield element;
    const inner = innerRoot(element);
    if (inner) yield* queryAll(selector, inner, visit);
  }
}

/**
 * @param {string} selector
 * @param {Scope} scope
 * @param {(root: Scope) => void} [visit]
 * @returns {Element | null}
 */
export function queryFirst(selector, scope, visit) {
  return scope.querySelector(selector) ?? queryAll(selector, scope, visit).next().value ?? null;
}

/** @param {string} selector */
export function isSelector(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}
