// Reads values out of a page's source text, with no browser: a second method to check plugins by.

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

export const unescaped = (text) =>
  text.replace(/&(?:#x([\da-f]+)|#(\d+)|(\w+));/gi, (whole, hex, decimal, name) =>
    name ? (ENTITIES[name] ?? whole) : String.fromCodePoint(hex ? parseInt(hex, 16) : decimal),
  );

export const plain = (markup) =>
  unescaped(markup.replace(/<[^>]*>/g, ''))
    .replace(/\s+/g, ' ')
    .trim();

/** The source from each match of `start` to the next. */
export function chunks(source, start) {
  const places = [...source.matchAll(new RegExp(start, 'g'))].map((match) => match.index);
  return places.map((place, index) => source.slice(place, places[index + 1]));
}

/** The text of the pattern's first group, or null. */
export function first(source, pattern) {
  const found = source.match(pattern)?.[1];
  return found === undefined ? null : plain(found);
}

export function number(source, pattern) {
  const found = first(source, pattern);
  return found ? Number(found.replaceAll(',', '')) : null;
}

export const utc = (value) => `${new Date(value).toISOString().slice(0, 19)}Z`;

/** Text without its spacing and list marks, on which the two methods need not agree. */
export const letters = (text) => text?.replace(/[\s#|-]/g, '') ?? '';
