import { aimed } from './aimed.js';
import { nextFrame } from './changes.js';
import { scrollBox } from './headings.js';

// The part of the view that one step moves by.
const STRIDE = 0.8;

/**
 * Scrolls the box that the aimed element is or lies in, or else the one in the middle of the view.
 * @param {string | null} direction Null brings the aimed element into view.
 * @param {boolean} whole
 */
export default async function scrollView(direction, whole) {
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const inner = (whole ? middle : aimed().element) ?? undefined;
  const content = direction && !whole ? (inner?.firstElementChild ?? inner) : inner;
  const box = scrollBox(content, undefined, false);
  const { scrollTop, scrollLeft, scrollHeight, clientHeight, clientWidth } = box;
  /** @type {Record<string, ScrollToOptions>} */
  const places = {
    up: { top: scrollTop - clientHeight * STRIDE },
    down: { top: scrollTop + clientHeight * STRIDE },
    left: { left: scrollLeft - clientWidth * STRIDE },
    right: { left: scrollLeft + clientWidth * STRIDE },
    top: { top: -scrollHeight },
    bottom: { top: scrollHeight },
  };
  if (direction) box.scrollTo({ ...places[direction], behavior: 'instant' });
  else inner?.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  await nextFrame();
  return {
    moved: box.scrollTop !== scrollTop || box.scrollLeft !== scrollLeft,
    top: Math.round(box.scrollTop),
    end: box.scrollHeight - box.clientHeight,
  };
}
