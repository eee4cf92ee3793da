// Where a list has rows, where it has something else, and where it has nothing yet.
import { outerOf, roomAhead, rowsAlong } from './headings.js';
import { furthest, inOneLane, placeOf, spansOf, viewOf } from './places.js';
import { findRows, rowsFrom } from './rows.js';

// More than a virtual list draws. A longer list is whole, and only its ends are measured.
const MEASURED_ROWS = 1000;
const MOST_RUNS = 4;
const MEDIA = 'img, svg, video, canvas, iframe, input';

/** @typedef {import('./headings.js').Heading} Heading */
/** @typedef {import('./places.js').Span} Span */
/**
 * @typedef {object} Layout
 * @property {Span[]} cards The rows, in order, each with the elements that wrap it alone.
 * @property {Span[]} others What else shows among the rows, such as headings and adverts, in order.
 * @property {Span[]} asides What shows beside them.
 * @property {boolean} whole
 */

/** @param {Element} element */
export const hasContent = (element) =>
  Boolean(element.textContent?.trim() || element.shadowRoot) ||
  element.matches(MEDIA) ||
  element.querySelector(MEDIA) !== null;

/** @param {Element} element */
const floats = (element) => /sticky|fixed/.test(getComputedStyle(element).position);

/** @param {Span[]} spans */
const inOrder = (spans) => spans.sort((a, b) => a.from - b.from);

/**
 * The cards, and the elements that hold them.
 * @param {Heading} heading
 * @param {Element[]} rows
 */
function findCards({ box, axis }, rows) {
  /** @type {Map<Element, number>} */
  const holders = new Map();
  for (const row of rows) {
    for (let outer = outerOf(row); outer && outer !== box; outer = outerOf(outer)) {
      holders.set(outer, (holders.get(outer) ?? 0) + 1);
    }
  }
  const wraps = (/** @type {Element} */ outer) =>
    rows.length > 1 && holders.get(outer) === 1 && outer[axis.view] <= box[axis.view];
  const cards = rows.map((row) => {
    let card = row;
    for (let outer = outerOf(row); wraps(outer); outer = outerOf(outer)) {
      holders.delete(outer);
      if (outer.clientHeight) card = outer;
    }
    return card;
  });
  return { cards, holders: new Set([box, ...holders.keys()]) };
}

/**
 * @param {Heading} heading
 * @param {import('./locate.js').Locator} row
 * @param {(row: Element) => boolean} isFilled Tells a row from a placeholder for one.
 * @returns {Layout}
 */
export function layoutOf(heading, row, isFilled) {
  const rows = rowsAlong(heading, findRows(row));
  if (rows.length > MEASURED_ROWS) {
    const last = furthest(spansOf(heading, [rows[0], ...rowsFrom(rows, -MEASURED_ROWS)]));
    return { cards: last ? [last] : [], others: [], asides: [], whole: true };
  }
  const { cards, holders } = findCards(heading, rowsFrom(rows, 0));
  const drawn = spansOf(heading, cards.filter((_, index) => isFilled(rows[index])));
  const [near, far] = [placeOf(heading), placeOf(heading) + viewOf(heading)];
  // A pinned row stays in view, and says nothing of how far the others have come.
  const pins = [...holders].filter((holder) =>
    floats(holder) && !drawn.every(({ element }) => holder.contains(element)));
  const unpinned = drawn.filter(({ element, from, to }) =>
    to < near || from > far || !(floats(element) || pins.some((pin) => pin.contains(element))));
  const sides = drawn.flatMap((span) => span.sides);
  const lane = [Math.min(...sides), Math.max(...sides)];

  const taken = new Set([...cards, ...holders]);
  const children = [...holders]
    .flatMap((holder) => [...holder.children, ...(holder.shadowRoot?.children ?? [])]);
  const rest = spansOf(heading, children.filter((child) => !taken.has(child)))
    .filter(({ element }) => hasContent(element));
  return {
    cards: inOrder(unpinned),
    others: inOrder(rest.filter((span) => inOneLane(span.sides, lane) && !floats(span.element))),
    asides: rest.filter((span) => !inOneLane(span.sides, lane)),
    whole: false,
  };
}

/**
 * Where each run of rows ends, in order. More may load there, though other rows follow.
 * @param {Heading} heading
 * @param {import('./locate.js').Locator} row
 */
export function endsOfRuns(heading, row) {
  const { cards } = findCards(heading, rowsFrom(rowsAlong(heading, findRows(row)), 0));
  /** @type {Map<Element, Element[]>} */
  const runs = new Map();
  for (const card of cards) {
    const run = runs.get(outerOf(card)) ?? [];
    runs.set(outerOf(card), run);
    run.push(card);
  }
  return [...runs.values()]
    .sort((a, b) => a.length - b.length)
    .slice(-MOST_RUNS)
    .flatMap((run) => furthest(spansOf(heading, [run[0], run[run.length - 1]]))?.to ?? [])
    .sort((a, b) => a - b);
}

/**
 * How much of a stretch between rows shows nothing.
 * @param {Layout} layout
 * @param {number} start
 * @param {number} end
 */
export function emptyLength({ others }, start, end) {
  let [empty, reach] = [0, start];
  for (const { from, to } of others) {
    empty += Math.max(0, Math.min(from, end) - reach);
    reach = Math.max(reach, to);
  }
  return empty + Math.max(0, end - reach);
}

/**
 * The empty room that the list keeps after its last row. What a sidebar makes is not the list's.
 * @param {Heading} heading
 * @param {Layout} layout
 */
export function roomAfterRows(heading, layout) {
  const last = furthest(layout.cards);
  if (!last || layout.whole) return layout.whole ? 0 : roomAhead(heading);
  let end = last.to;
  for (let inner = last.element; inner && inner !== heading.box; inner = outerOf(inner)) {
    const to = spansOf(heading, [inner])[0]?.to ?? end;
    const asides = layout.asides
      .filter((aside) => aside.to > last.to && outerOf(aside.element) === outerOf(inner));
    const stretched = asides.some((aside) => Math.abs(aside.to - to) < viewOf(heading) / 4);
    if (!stretched) end = Math.max(end, to);
    if (asides.length) return emptyLength(layout, last.to, end);
  }
  return emptyLength(layout, last.to, placeOf(heading) + viewOf(heading) + roomAhead(heading));
}
