import { aimed } from './aimed.js';
import { newBackdrops } from './camouflage.js';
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
 * The document, or with a scope the aimed element, as text.
 * @param {Options} options
 * @param {number} firstRef
 */
export default function snapshot({ scope, controls, urls, diff }, firstRef) {
  return givingRefs(firstRef, () => {
    /** @type {import('./outline.js').Outline} */
    const outline = {
      urls, controls: [], dialogs: [], foreignFrames: [], withinControls: 0,
      backdrops: newBackdrops(),
    };
    const root = scope ? aimed().element : document.documentElement;
    const content = root ? writeOutline(root, false, outline) : '';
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
