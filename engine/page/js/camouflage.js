// Text in the colour of what lies behind it, which a page can use to speak only to an agent.

const WHITE = 'rgb(255, 255, 255)';
const CLEAR = 'rgba(0, 0, 0, 0)';
// Of 255, in each of red, green and blue. No eye reads text that differs by so little.
const UNSEEN_DIFFERENCE = 6;
const PICTURES = 'img, picture, video, canvas, svg, iframe, object, embed';

/**
 * What one walk has learnt.
 * @typedef {object} Backdrops
 * @property {Map<Element, string>} colours The plain colour behind each element, or '' for none.
 * @property {Map<string, boolean>} blends Of each pair of colours.
 * @property {Map<Node, { box: DOMRect, colour: string, element: Element }[]>} painters
 */

/** @returns {Backdrops} */
export const newBackdrops = () => ({ colours: new Map(), blends: new Map(), painters: new Map() });

/** @type {(ink: string, paper: string, backdrops: Backdrops) => boolean} */
function blendsInto(ink, paper, { blends }) {
  let blending = blends.get(ink + paper);
  if (blending !== undefined) return blending;
  const [front, back] = [ink, paper].map((colour) => colour.match(/[\d.]+/g)?.map(Number) ?? []);
  const differs = (/** @type {number} */ channel, /** @type {number} */ i) =>
    Math.abs(front[i] - channel) * (front[3] ?? 1) > UNSEEN_DIFFERENCE;
  blending =
    ink === paper || (ink.startsWith('rgb') && paper.startsWith('rgb(') && !back.some(differs));
  blends.set(ink + paper, blending);
  return blending;
}

/** @param {CSSStyleDeclaration} style */
const paintOf = (style) => (style.backgroundImage === 'none' ? style.backgroundColor : '');

/** @type {(root: Element, style: CSSStyleDeclaration) => string} */
function canvasColour(root, style) {
  const isLight = style.colorScheme === 'normal' && !root.querySelector('meta[name=color-scheme]');
  return isLight && window === top && root === document.documentElement ? WHITE : '';
}

/**
 * @param {Element} element
 * @param {Backdrops} backdrops
 * @returns {string}
 */
function colourBehind(element, backdrops) {
  let colour = backdrops.colours.get(element);
  if (colour !== undefined) return colour;
  const style = getComputedStyle(element);
  colour = style.backgroundColor;
  if (colour === CLEAR) {
    const parent = element.assignedSlot ?? element.parentElement;
    colour = parent ? colourBehind(parent, backdrops) : canvasColour(element, style);
  }
  backdrops.colours.set(element, colour);
  return colour;
}

/** @param {Element} element */
function paintedColour(element) {
  const hasDecoration = ['::before', '::after'].some((part) => {
    const style = getComputedStyle(element, part);
    return style.content !== 'none' && paintOf(style) !== CLEAR;
  });
  const isPicture = hasDecoration || element.shadowRoot || element.matches(PICTURES);
  return isPicture ? '' : paintOf(getComputedStyle(element));
}

/**
 * Light words often lie over a picture that is none of their ancestors. Finding those is slow, so
 * it waits until some text is suspect.
 * @type {(element: Element, colour: string, backdrops: Backdrops) => boolean}
 */
function hasOtherPaint(element, colour, backdrops) {
  const page = element.ownerDocument;
  const painters =
    backdrops.painters.get(page) ??
    [...page.querySelectorAll('*')]
      .map((other) => ({ element: other, colour: paintedColour(other) }))
      .filter((painter) => painter.colour !== CLEAR)
      .map((painter) => ({ ...painter, box: painter.element.getBoundingClientRect() }));
  backdrops.painters.set(page, painters);

  const { left, right, top: above, bottom } = element.getBoundingClientRect();
  return painters.some(({ box, colour: paint, element: other }) => {
    const isAround = other.contains(element);
    const overlaps = box.left < right && box.right > left && box.top < bottom && box.bottom > above;
    return isAround ? paint === '' : overlaps && paint !== colour;
  });
}

/**
 * Where there is any doubt, the text counts as visible. So does text in the page's usual colour,
 * which a style sheet that failed to load can leave on its like.
 * @type {(element: Element, style: CSSStyleDeclaration, backdrops: Backdrops) => boolean}
 */
export const isCamouflaged = (element, style, backdrops) =>
  blendsInto(style.color, colourBehind(element, backdrops), backdrops) &&
  style.color !== getComputedStyle(element.ownerDocument.documentElement).color &&
  style.webkitTextFillColor === style.color &&
  style.textShadow === 'none' &&
  style.webkitTextStrokeWidth === '0px' &&
  style.mixBlendMode === 'normal' &&
  element instanceof HTMLElement &&
  !hasOtherPaint(element, colourBehind(element, backdrops), backdrops);
