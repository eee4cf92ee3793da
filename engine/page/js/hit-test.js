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

/** @typedef {{ x: number, y: number, cover: string | null }} Hit In the top frame's coordinates. */

/** @type {(target: Element, x: number, y: number) => Hit} */
function hitTestAt(target, x, y) {
  const hit = /** @type {Document} */ (target.getRootNode()).elementFromPoint(x, y);
  if (!encloses(target, hit)) return { x, y, cover: hit ? describe(hit) : "the window's edge" };
  const frame = target.ownerDocument.defaultView?.frameElement;
  return frame ? hitTestWithin(frame, x, y) : { x, y, cover: null };
}

/**
 * A point of the page that a frame shows.
 * @type {(frame: Element, x: number, y: number) => Hit}
 */
export function hitTestWithin(frame, x, y) {
  const { left, top } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return hitTestAt(
    frame,
    x + left + frame.clientLeft + parseFloat(paddingLeft),
    y + top + frame.clientTop + parseFloat(paddingTop),
  );
}

/**
 * The element's middle.
 * @param {Element} element
 */
export function hitTest(element) {
  const view = /** @type {Window} */ (element.ownerDocument.defaultView);
  const box = [...element.getClientRects()].find(({ width }) => width) ?? new DOMRect();
  const x = (Math.max(box.left, 0) + Math.min(box.right, view.innerWidth)) / 2;
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, view.innerHeight)) / 2;
  return hitTestAt(element, x, y);
}
