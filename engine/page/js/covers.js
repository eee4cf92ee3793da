// Text that lies under an opaque box, and stays there however the page is scrolled. Where there is
// any doubt about what is painted over what, the text counts as visible.

/**
 * Whether a box is laid over others in one plain colour.
 * @param {CSSStyleDeclaration} style
 */
export const mayCover = (style) =>
  style.position === 'absolute' &&
  style.backgroundColor.startsWith('rgb(') &&
  style.visibility === 'visible' &&
  !style.zIndex.startsWith('-');

/** @type {(style: CSSStyleDeclaration) => boolean} */
const isPlain = (style) =>
  style.opacity === '1' &&
  style.mixBlendMode === 'normal' &&
  [style.transform, style.rotate, style.filter, style.clipPath, style.maskImage].every(
    (effect) => effect === 'none',
  );

/** @param {CSSStyleDeclaration} style */
const scrolls = (style) => /auto|scroll/.test(style.overflow);

/**
 * Whether it is painted in the flow, below every placed box, and cannot scroll out from there.
 * @param {CSSStyleDeclaration} style
 */
const liesInFlow = (style) =>
  style.position === 'static' &&
  style.zIndex === 'auto' &&
  [style.translate, style.scale, style.contain].every((effect) => effect === 'none') &&
  style.willChange === 'auto' &&
  style.isolation === 'auto' &&
  !scrolls(style) &&
  isPlain(style);

/** @type {(parent: Element, area: DOMRect, covered: Set<Node>) => void} */
function gatherUnder(parent, area, covered) {
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) {
      const range = parent.ownerDocument.createRange();
      range.selectNode(node);
      const { left, right, top, bottom, width } = range.getBoundingClientRect();
      const within = left >= area.left && right <= area.right;
      if (width && within && top >= area.top && bottom <= area.bottom) covered.add(node);
    } else if (node.nodeType === Node.ELEMENT_NODE) {
      const element = /** @type {Element} */ (node);
      const { top, bottom } = element.getBoundingClientRect();
      const near = top < area.bottom && bottom > area.top && !element.shadowRoot;
      if (near && liesInFlow(getComputedStyle(element))) gatherUnder(element, area, covered);
    }
  }
}

/**
 * The text nodes that these boxes hide among their own siblings.
 * @param {Element[]} boxes Each passes mayCover.
 */
export function coveredBy(boxes) {
  /** @type {Set<Node>} */
  const covered = new Set();
  for (const box of boxes) {
    const style = getComputedStyle(box);
    const parent = box.parentElement;
    const whole = style.clip === 'auto' && style.backgroundClip === 'border-box' && isPlain(style);
    const round = style.borderRadius.includes('%');
    if (!whole || round || !parent || parent.shadowRoot) continue;
    if (scrolls(getComputedStyle(parent))) continue;
    gatherUnder(parent, box.getBoundingClientRect(), covered);
  }
  return covered;
}
