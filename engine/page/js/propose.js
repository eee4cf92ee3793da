// Guesses the page's main list, and the fields of its items, for a starter plugin.
import { starterParts } from './starter-parts.js';

const FURNITURE = 'nav, footer, aside, body > header, [role=navigation], [role=menu], select';
const HEADING = 'h1, h2, h3, h4, h5, [class*=title], .name';
const LEAST_ITEMS = 2;
// In a list of this many, a text that never differs is a label and not data.
const TELLING_ITEMS = 5;
const MOST_FIELDS = 8;
const SAMPLES = 100;

/** @typedef {{ selector: string, found: Element[], length: number }} Part */

/** @param {Element | null | undefined} element */
const words = (element) => element?.textContent?.replace(/\s+/g, ' ').trim() ?? '';

/**
 * A class with digits in it tends to be generated, or to name one item.
 * @param {Element} element
 */
const steadyClass = (element) => [...element.classList].find((name) => /^[a-z_-]+$/i.test(name));

/** @param {Element} element */
function step(element) {
  const name = steadyClass(element);
  return CSS.escape(element.localName) + (name ? `.${CSS.escape(name)}` : '');
}

/**
 * @template T
 * @param {Iterable<Element>} elements
 * @param {(element: Element) => T} keyOf
 */
function grouped(elements, keyOf) {
  /** @type {Map<T, Element[]>} */
  const groups = new Map();
  for (const element of elements) {
    const key = keyOf(element);
    groups.get(key)?.push(element) ?? groups.set(key, [element]);
  }
  return groups;
}

/**
 * Many items, each with a fair amount of text and a link or heading, make the likeliest list.
 * @param {Element[]} items
 */
function promise(items) {
  const worth = (/** @type {Element} */ item) =>
    Math.min(words(item).length, 200) *
    (item.matches('a[href], :has(a[href])') ? 3 : 1) *
    (item.querySelector(HEADING) ? 2 : 1) *
    (steadyClass(item) ? 1.5 : 1);
  const total = items.reduce((sum, item) => sum + worth(item), 0);
  return items.length < LEAST_ITEMS ? 0 : total * Math.log2(items.length);
}

function mainList() {
  let best = { items: /** @type {Element[]} */ ([]), score: 0 };
  for (const parent of document.querySelectorAll(`body, body :not(${FURNITURE})`)) {
    if (parent.childElementCount < LEAST_ITEMS || parent.closest(FURNITURE)) continue;
    const shown = [...parent.children].filter((child) => child.checkVisibility());
    for (const items of grouped(shown, step).values()) {
      const score = promise(items);
      if (score > best.score) best = { items, score };
    }
  }
  return best.items;
}

/**
 * The shortest path that matches the items and nothing else, or the whole path if none does.
 * @param {Element[]} items
 */
function selectorFor(items) {
  let selector = step(items[0]);
  for (let up = items[0].parentElement; up; up = up.parentElement) {
    if (document.querySelectorAll(selector).length === items.length) break;
    selector = `${/^\D+$/.test(up.id) ? `#${CSS.escape(up.id)}` : step(up)} > ${selector}`;
  }
  return selector;
}

/**
 * Selectors for the parts that most items have.
 * @param {Element[]} items
 */
function commonParts(items) {
  const path = (/** @type {Element} */ part) => {
    const parent = /** @type {Element} */ (part.parentElement);
    if (steadyClass(part)) return step(part);
    const place = [...parent.children].indexOf(part) + 1;
    const own = part.matches('td, th') ? `${step(part)}:nth-child(${place})` : step(part);
    return `${items.includes(parent) ? ':scope' : step(parent)} > ${own}`;
  };
  const parts = items.flatMap((item) => [...item.querySelectorAll(':not(script, style, svg *)')]);
  return [...grouped(parts, path).keys()]
    .map((selector) => {
      const found = items.flatMap((item) => item.querySelector(selector) ?? []);
      return { selector, found, length: found.map(words).join('').length };
    })
    .filter(({ found }) => found.length * 2 >= items.length);
}

/** @param {Element} element */
const hasOwnText = (element) =>
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

/** @param {Element[]} items */
function fieldsOf(items) {
  const parts = commonParts(items);
  const longest = (/** @type {string} */ kind) =>
    parts.filter(({ found }) => found[0].matches(kind)).sort((a, b) => b.length - a.length).at(0);
  const whole = { selector: '', found: items, length: 0 };
  const link = items[0].matches('a[href]')
    ? whole
    : (longest(`:is(${HEADING}) a[href], a[href]:has(${HEADING})`) ?? longest('a[href]'));
  const heading = longest(HEADING);
  const linked = link !== whole && link && heading?.found[0].contains(link.found[0]);
  const title = (linked ? link : heading) ?? link ?? parts.find(({ length }) => length) ?? whole;

  /** @type {import('./starter-parts.js').Field[]} */
  const fields = [];
  /** @type {(name: string, part: Part | undefined, kind: 'text' | 'link' | 'time') => void} */
  const add = (name, part, kind) => {
    if (!part || fields.length === MOST_FIELDS) return;
    const suffix = fields.some((field) => field.name === name) ? fields.length : '';
    const always = part.found.length === items.length;
    fields.push({ name: name + suffix, selector: part.selector, kind, always });
  };
  add('title', title, 'text');
  add('url', link, 'link');
  add('time', longest('time[datetime]'), 'time');

  const used = title === whole ? [] : [title.found[0]];
  const values = new Set([title.found.map(words).join()]);
  for (const part of parts) {
    const [sample] = part.found;
    const overlaps = used.some((other) => other.contains(sample) || sample.contains(other));
    const texts = part.found.map(words);
    const isLabel =
      new Set(texts).size === 1 && (items.length >= TELLING_ITEMS || sample.matches('a, button'));
    const isKnown = overlaps || values.has(texts.join()) || sample.matches('time[datetime]');
    if (!hasOwnText(sample) || isLabel || isKnown) continue;
    used.push(sample);
    values.add(texts.join());
    const name = steadyClass(sample)?.split('__').at(-1)?.toLowerCase().replaceAll('-', '_');
    add(name || 'text', part, 'text');
  }
  return fields;
}

export default function propose() {
  const items = mainList();
  const selector = items.length > 0 ? selectorFor(items) : null;
  return {
    title: document.title || location.hostname,
    selector,
    count: items.length || 1,
    ...starterParts(selector, selector ? fieldsOf(items.slice(0, SAMPLES)) : []),
  };
}
