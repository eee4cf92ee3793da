// The script, shape and display of a starter plugin. What came from the page goes in as strings.

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} selector Empty for the item itself.
 * @property {'text' | 'link' | 'time'} kind
 * @property {boolean} always Every item had it.
 */

const READERS = {
  text: "?.textContent.replace(/\\s+/g, ' ').trim()",
  link: '?.href',
  time: '?.dateTime',
};

const WHOLE_PAGE = {
  fields: ['title', 'url'],
  script: ['[{ title: document.title, url: location.href }]'],
  shape: { title: 'string', url: 'url' },
  template: '{title}\n   {url}',
};

/**
 * Single quotes read better inside JSON.
 * @param {string} text
 */
const quoted = (text) => `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;

/** @param {Field} field */
function line({ name, selector, kind }) {
  const element = selector ? `item.querySelector(${quoted(selector)})` : 'item';
  return `  ${name}: ${element}${READERS[kind]} ?? null,`;
}

/** @param {Field} field */
function typeOf({ name, kind, always }) {
  if (kind === 'link') return always ? 'url' : 'url?';
  return name === 'title' ? 'string' : 'string?';
}

/**
 * @param {string | null} selector Of the items; null if the page has no list.
 * @param {Field[]} fields The first is the title.
 */
export function starterParts(selector, fields) {
  if (!selector) return WHOLE_PAGE;
  const names = fields.map(({ name }) => name);
  return {
    fields: names,
    script: [
      `[...document.querySelectorAll(${quoted(selector)})].map((item) => ({`,
      ...fields.map(line),
      '})).filter((item) => item.title)',
    ],
    shape: Object.fromEntries(fields.map((field) => [field.name, typeOf(field)])),
    template: names.map((name, index) => (index ? `{?\n   {${name}}}` : `{${name}}`)).join(''),
  };
}
