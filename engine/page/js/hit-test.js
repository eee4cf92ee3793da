// Where a real mouse must go to reach an element, and what is in its way.

/** @param {Element} element */
export function describe(element) {
  const name = element.id ? `#${element.id}` : element.classList[0] && `.${element.classList[0]}`;
  const words = element.textContent?.replace(/\s+/g, ' ').trim().slice(0, 60);
  return `<${element.localName}${name ?? ''}>${words ? ` "${words}"` : ''}`;
}

/** @type {(outer: Element, inner: Node | null | undefined) => boolean} */
function encloses(outer, inner) {
  if (!inner || inner === outer) return inner === outer;
  const { assignedSlot, parentNode, host } = /** @type {Element & ShadowRoot} */ (inner);
  return encloses(outer, assignedSlot ?? parentNode ?? host);
}

/**
 * The element's middle, in the coordinates of the top frame.
 * @param {Element} element
 * @returns {{ x: number, y: number, cover: string | null }}
 */
export function hitTest(element) {
  const view = /** @type {Window} */ (element.ownerDocument.defaultView);
  const box = [...element.getClientRects()].find(({ width }) => width) ?? new DOMRect();
  let x = (Math.max(box.left, 0) + Math.min(box.right, view.innerWidth)) / 2;
  let y = (Math.max(box.top, 0) + Math.min(box.bottom, view.innerHeight)) / 2;

  for (let target = element; ; ) {
    const hit = /** @type {Document} */ (target.getRootNode()).elementFromPoint(x, y);
    if (!encloses(target, hit)) return { x, y, cover: hit ? describe(hit) : "the window's edge" };
    const frame = target.ownerDocument.defaultView?.frameElement;
    if (!frame) return { x, y, cover: null };
    const { left, top } = frame.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    x += left + frame.clientLeft + parseFloat(paddingLeft);
    y += top + frame.clientTop + parseFloat(paddingTop);
    target = frame;
  }
}
