// Measures where a click has led, and says what is wrong with it.
import { GLANCE_MS, drawnFrame } from './changes.js';
import { describe, hitTest } from './hit-test.js';
import { locate, normalised } from './locate.js';
import { queryAll } from './query.js';

// Layout has fractions of a pixel.
const SLACK = 1;
const EXCERPT_LENGTH = 200;

/** @typedef {{ url: string, base: string, target: string | null, text: string | null }} Expected */

/** One spelling for each address. @param {URL} url */
const canonical = (url) =>
  url.href.replace(/#$/, '').replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });

/** @param {Expected} expected */
function expectedUrl({ url, base }) {
  const { protocol, host } = new URL(base);
  const lacksScheme = host && url.split(/[/?#]/)[0].toLowerCase() === host;
  return new URL(lacksScheme ? `${protocol}//${url}` : url, base);
}

/**
 * Without a selector, the fragment names the target, or else its text does.
 * @param {Expected} expected
 * @returns {{ name: string, matches: Element[] } | null}
 */
function findTarget({ target, text }) {
  if (target) return { name: `"${target}"`, matches: locate(target) };
  if (/^#(?!top$)[^/!:=]+$/.test(location.hash)) {
    return { name: location.hash, matches: locate(anchorSelector()).slice(0, 1) };
  }
  if (!text) return null;
  const matches = locate({ selector: 'body :not(a, a *, button, button *)', says: text });
  return { name: `"${text}"`, matches: matches.filter(isDrawn).slice(0, 1) };
}

function anchorSelector() {
  const name = CSS.escape(new URLSearchParams(`n=${location.hash.slice(1)}`).get('n') ?? '');
  return `#${name}, a[name="${name}"]`;
}

/** @param {Element} element */
const isDrawn = (element) =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

/**
 * Where a reader's eye begins. Padding above it may well lie under a header.
 * @param {Element} target
 */
function beginningOf(target) {
  const texts = document.createTreeWalker(target, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const range = document.createRange();
    range.selectNode(text);
    const [box] = range.getClientRects();
    if (box?.width && text.nodeValue?.trim()) return { box, element: text.parentElement ?? target };
  }
  return { box: target.getBoundingClientRect(), element: target };
}

/**
 * The fixed or sticky element that reaches lowest above `box`.
 * @param {Element} target
 * @param {DOMRect} box
 */
function headerAbove(target, box) {
  let lowest = { bottom: 0, element: /** @type {Element | null} */ (null) };
  for (const element of queryAll('*', document)) {
    if (!/fixed|sticky/.test(getComputedStyle(element).position)) continue;
    const { top, bottom, left, right, height } = element.getBoundingClientRect();
    const across = left <= box.right && right > box.left && height < innerHeight / 2;
    const above = top < Math.min(box.bottom + SLACK, innerHeight / 4) && bottom > lowest.bottom;
    const apart = !element.contains(target) && !target.contains(element);
    if (across && above && apart && isDrawn(element)) lowest = { bottom, element };
  }
  return lowest;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} wanted
 */
function measureTarget(element, name, wanted) {
  const { box, element: first } = beginningOf(element);
  const header = headerAbove(element, box);
  const text = normalised(/** @type {HTMLElement} */ (element).innerText ?? element.textContent);
  const [top, left] = [Math.round(box.top), Math.round(box.left)];
  const clearance = Math.round(box.top - header.bottom);
  const inView =
    top >= -SLACK &&
    box.top + Math.min(box.height / 2, 20) < innerHeight &&
    box.right >= 0 &&
    left < innerWidth;
  const cover = inView && box.width > 0 && box.height > 0 && hitTest(first).cover;
  const excerpt = text.slice(0, EXCERPT_LENGTH);
  const above = header.element && clearance < -SLACK && describe(header.element);

  /** @type {[unknown, string, string][]} */
  const checks = [
    [!text.includes(normalised(wanted)), 'target_text', `says "${excerpt}", not "${wanted}"`],
    [!inView, 'target_off_screen', `begins at ${left}, ${top}, outside the viewport`],
    [above, 'target_under_header', `lies ${-clearance} px under ${above}`],
    [cover, 'target_covered', `is covered by ${cover}`],
  ];
  const [, reason, message] = checks.find(([failed]) => failed) ?? [];
  const bottom = Math.round(header.bottom);
  return {
    target: { text: excerpt, top, left, in_viewport: inView, header_bottom: bottom, clearance },
    fault: reason ? { reason, message: `the target ${name} ${message}` } : undefined,
  };
}

/** @param {Expected} expected */
function judgeTarget(expected) {
  const sought = findTarget(expected);
  if (!sought) return { target: null };
  const drawn = sought.matches.filter(isDrawn);
  if (drawn.length === 1) return measureTarget(drawn[0], sought.name, expected.text);
  const [reason, message] = drawn.length
    ? ['target_ambiguous', `matches ${drawn.length} elements`]
    : sought.matches.length
      ? ['target_hidden', 'is hidden']
      : ['target_missing', 'is not on the page'];
  return { target: null, fault: { reason, message: `the target ${sought.name} ${message}` } };
}

/**
 * @param {Expected} expected
 * @param {boolean} again Lets a moment pass first.
 */
export default async function arrival(expected, again) {
  if (again) await new Promise((resolve) => void setTimeout(resolve, GLANCE_MS / 2));
  await drawnFrame();
  const wanted = canonical(expectedUrl(expected));
  const url = canonical(new URL(location.href));
  /** @type {HTMLLinkElement | null} */
  const link = document.querySelector('link[rel=canonical]');
  return {
    url,
    expected_url: wanted,
    canonical_link: link?.href ?? null,
    viewport: { width: innerWidth, height: innerHeight },
    scroll: { x: Math.round(scrollX), y: Math.round(scrollY) },
    ...(url === wanted ? judgeTarget(expected) : { target: null }),
  };
}
