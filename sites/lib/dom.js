// Look-ups that give null for what a page lacks, so that the result shape can name the field.

/** @typedef {Element | null | undefined} MaybeElement */

/** @type {(root: ParentNode | null | undefined, selector: string) => Element[]} */
export const all = (root, selector) => [...(root?.querySelectorAll(selector) ?? [])];

/** @type {(element: MaybeElement, selector?: string) => MaybeElement} */
const within = (element, selector) => (selector ? element?.querySelector(selector) : element);

/** @type {(element: MaybeElement, selector?: string) => string | null} */
export const textOf = (element, selector) =>
  within(element, selector)?.textContent?.replace(/\s+/g, ' ').trim() || null;

/** @type {(element: MaybeElement, name: string, selector?: string) => string | null} */
export const attribute = (element, name, selector) =>
  within(element, selector)?.getAttribute(name) || null;

/** @type {(href: string | null | undefined) => string | null} */
export const absolute = (href) =>
  href && URL.canParse(href, location.href) ? new URL(href, location.href).href : null;

/** @type {(element: MaybeElement, selector?: string) => string | null} */
export const linkOf = (element, selector) => absolute(attribute(element, 'href', selector));

/**
 * How many of an element's ancestors match.
 * @type {(element: MaybeElement, selector: string) => number}
 */
export const depthIn = (element, selector) => {
  const parent = element?.parentElement?.closest(selector);
  return parent ? 1 + depthIn(parent, selector) : 0;
};
