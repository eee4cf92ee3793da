const PARAGRAPHS = /^(p|h[1-6]|pre|blockquote|ul|ol|dl|table|figure|section|hr)$/;
const LINES = /^(div|li|dt|dd|tr|caption|figcaption|summary)$/;

/** @param {Element} element */
function markerOf(element) {
  if (element.matches('h2, h3, h4, h5, h6')) return '#'.repeat(Number(element.localName[1]));
  if (element.matches('tr > * + *')) return '|';
  return element.matches('li') ? '-' : '';
}

/**
 * An element's text with its headings, paragraphs, list items and code blocks. It needs no layout,
 * so it also reads a page that was fetched and never drawn.
 * @param {Element | null | undefined} root
 * @param {string} [omit] A selector for parts to leave out.
 */
export function prose(root, omit) {
  const skipped = ['script, style, noscript, template, svg, button', omit].filter(Boolean).join();
  let text = '';
  let gap = '';

  /** @param {string} space Kept if it is wider than the space that is already due. */
  const separate = (space) => {
    if (!gap.includes('\n') || space.length > gap.length) gap = space;
  };
  /** @param {string} words */
  const write = (words) => {
    if (!words) return;
    text += (text && gap) + words;
    gap = '';
  };
  /** @param {Node} node */
  const visit = (node) => {
    if (node instanceof Text) {
      if (/^\s/.test(node.data)) separate(' ');
      write(node.data.replace(/\s+/g, ' ').trim());
      if (/\s$/.test(node.data)) separate(' ');
    } else if (node instanceof Element && !node.matches(skipped)) {
      visitElement(node);
    }
  };
  /** @param {Element} element */
  const visitElement = (element) => {
    const tag = element.localName;
    const around = PARAGRAPHS.test(tag) ? '\n\n' : LINES.test(tag) ? '\n' : '';
    const followsBullet = element.matches('li > :first-child');
    if (around && (!followsBullet || !text.endsWith('-'))) separate(around);
    if (tag === 'br') separate(gap.includes('\n') ? '\n\n' : '\n');
    const marker = markerOf(element);
    if (marker) {
      separate(' ');
      write(marker);
      separate(' ');
    }
    if (tag === 'pre') write(element.textContent?.trimEnd() ?? '');
    else element.childNodes.forEach(visit);
    if (around) separate(around);
  };

  if (root) visitElement(root);
  return text || null;
}
