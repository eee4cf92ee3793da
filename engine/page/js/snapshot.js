import { aimed } from './aimed.js';
import { newBackdrops } from './camouflage.js';
import { coveredBy } from './covers.js';
import { foreignFrames } from './foreign-frames.js';
import { diffLines } from './line-diff.js';
import { remembered } from './memory.js';
import { FOREIGN_FRAME, outlineLines, writeOutline } from './outline.js';
import { givingRefs } from './refs.js';

/** @typedef {{ scope: string | null, controls: boolean, urls: boolean, diff: boolean }} Options */

/**
 * What changed since the last snapshot of the same kind. Other frames say so for themselves.
 * @type {(before: string[], lines: string[]) => string[]}
 */
const changesSince = (before, lines) =>
  diffLines(before, lines).flatMap(({ sign, line }) => {
    if (line.startsWith(FOREIGN_FRAME)) return sign === '-' ? '- <frame>' : line;
    return sign === ' ' ? [] : `${sign} ${line}`;
  });

/**
 * Only a walk finds the boxes that cover text, so a page that has such text takes a second one.
 * @param {Element | null | undefined} root
 * @param {boolean} urls
 * @param {Set<Node>} covered
 * @returns {{ outline: import('./outline.js').Outline, content: string }}
 */
function walk(root, urls, covered) {
  /** @type {import('./outline.js').Outline} */
  const outline = {
    urls,
    controls: [],
    dialogs: [],
    foreignFrames: [],
    withinControls: 0,
    covers: [],
    covered,
    backdrops: newBackdrops(),
  };
  const content = root ? writeOutline(root, false, outline) : '';
  const found = covered.size ? null : coveredBy(outline.covers);
  return found?.size ? walk(root, urls, found) : { outline, content };
}

/**
 * The document, or with a scope the aimed element, as text.
 * @param {Options} options
 * @param {number} firstRef
 */
export default function snapshot({ scope, controls, urls, diff }, firstRef) {
  return givingRefs(firstRef, () => {
    const root = scope ? aimed().element : document.documentElement;
    const { outline, content } = walk(root, urls, new Set());
    const lines = controls
      ? outline.controls.filter(Boolean)
      : outlineLines(outline.dialogs.join('') + content);
    foreignFrames().elements = outline.foreignFrames;

    const earlier = remembered('snapshots', () => /** @type {Map<string, string[]>} */ (new Map()));
    const kind = JSON.stringify([scope, controls, urls]);
    const before = diff ? earlier.get(kind) : undefined;
    earlier.set(kind, lines);
    const text = (before ? changesSince(before, lines) : lines).join('\n');
    const loading = document.readyState === 'loading';
    return { title: document.title, text, loading, compared: before !== undefined };
  });
}
