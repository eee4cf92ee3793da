// What a page lays out, but keeps out of sight.

/**
 * Whether an element and all within it is out of sight, although it is laid out.
 * @type {(element: Element, style: CSSStyleDeclaration, display: string) => boolean}
 */
export function isConcealed(element, style, display) {
  if (style.opacity === '0') return true;
  if (display === 'inline' || display === 'contents') return false;
  if (style.contentVisibility === 'hidden') return true;
  const { position } = style;
  const placed = position === 'absolute' || position === 'fixed';
  const clips = style.overflow !== 'visible';
  if ((!placed && !clips) || element.matches('html, body')) return false;

  const { width, height, right, bottom } = element.getBoundingClientRect();
  if (clips && (width <= 1 || height <= 1)) return true;
  if (!placed) return false;
  if (/^rect\([01]px, [01]px/.test(style.clip)) return true;
  if (/^inset\((50|100)%/.test(style.clipPath)) return true;
  if (right >= 0 && bottom >= 0) return false;
  // Scrolling would bring it back, unless it was put beyond the page's edge.
  const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (element);
  return offsetLeft + width < -innerWidth || offsetTop + height < -innerHeight;
}

/**
 * The field that a label stands in for, where a page hides the real one to draw its own.
 * @param {Element} element
 */
export function hiddenFieldOf(element) {
  const field = element.localName === 'label' && /** @type {HTMLLabelElement} */ (element).control;
  if (!field || !field.matches('[type=checkbox], [type=radio], [type=file]')) return null;
  const style = getComputedStyle(field);
  const shown = field.checkVisibility({ visibilityProperty: true });
  return shown && !isConcealed(field, style, style.display) ? null : field;
}
