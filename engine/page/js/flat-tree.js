// The page as it is drawn: shadow roots in place of their hosts' children, and slots filled.

/**
 * Several times as fast as going through `childNodes`.
 * @param {Node} parent
 */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function drawnChildren(element) {
  if (element.shadowRoot) return childrenOf(element.shadowRoot);
  const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.();
  if (assigned?.length) return assigned;
  if (element.localName === 'details' && !element.hasAttribute('open')) {
    return element.querySelectorAll(':scope > summary');
  }
  return childrenOf(element);
}
