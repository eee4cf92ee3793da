// The page as it is drawn: shadow roots in place of their hosts' children, and slots filled.

/**
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function drawnChildren(element) {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.();
  if (assigned?.length) return assigned;
  if (element.localName === 'details' && !element.hasAttribute('open')) {
    return element.querySelectorAll(':scope > summary');
  }
  return element.childNodes;
}
