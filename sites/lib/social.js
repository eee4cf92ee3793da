/**
 * The matches that belong to a post itself, not to a post that it quotes.
 * @param {Element} post
 * @param {string} selector
 * @param {string} boundary Matches the elements that hold a post or a quote.
 */
export function ownParts(post, selector, boundary) {
  return [...post.querySelectorAll(selector)].filter((part) => {
    const holder = part.parentElement?.closest(boundary);
    return !holder || holder === post || !post.contains(holder);
  });
}

/**
 * A long address is shown cut short. Its rest is hidden in the link, or else in the link's target,
 * which may be wrapped in the site's own redirect.
 * @param {HTMLAnchorElement} link
 * @param {string} shown
 */
function wholeAddress(link, shown) {
  const start = shown.match(/^([^\s@#]+\.\S+?)(?:…|\.\.\.)$/)?.[1];
  if (!start) return shown;
  if (link.querySelector('[aria-hidden=true]')) return start;
  const targets = [new URLSearchParams(link.search).get('u'), link.href];
  return targets.find((target) => target?.includes(start)) ?? shown;
}

/**
 * Text as its author typed it: line breaks stay, and an emoji that is drawn as an image counts.
 * @param {Node} node
 * @returns {string}
 */
export function typedText(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches('[role=button], button, svg')) return '';
  if (node.matches('br')) return '\n';
  const text = node.getAttribute('alt') ?? [...node.childNodes].map(typedText).join('');
  return node instanceof HTMLAnchorElement ? wholeAddress(node, text) : text;
}

/**
 * Puts the post that was asked for first, then those that it answers, then the replies.
 * @template {object} Post
 * @param {Post[]} posts In the page's order.
 * @param {number} asked Its index, or -1 once it has scrolled out of the page.
 */
export function conversation(posts, asked) {
  return [
    ...posts.slice(asked, asked + 1).map((post) => ({ type: 'post', ...post })),
    ...posts.slice(0, Math.max(asked, 0)).map((post) => ({ type: 'parent', ...post })),
    ...posts.slice(asked + 1).map((post) => ({ type: 'reply', ...post })),
  ];
}
