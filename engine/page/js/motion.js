// Whether an element may be on the move. Watching it for a frame settles that, but takes longer
// than all the rest of a click.
import { remembered } from './memory.js';

const RECENT_MS = 100;
const MOVING_PROPERTY = /^(transform|translate|scale|left|right|top|bottom|inset|margin)/;

const motionLog = () =>
  remembered('motion', () => {
    const restyled = /** @type {WeakMap<Node, number>} */ (new WeakMap());
    // Nothing is known of the time before the log began.
    const log = { restyled, scrolled: performance.now() };
    new MutationObserver((changes) => {
      for (const { target } of changes) restyled.set(target, performance.now());
    }).observe(document, { subtree: true, attributeFilter: ['style'] });
    addEventListener('scroll', () => (log.scrolled = performance.now()), true);
    return log;
  });

/**
 * One that never ends, such as a pulse, may leave the element's middle where it is.
 * @param {Animation} animation
 */
function travels({ effect }) {
  const keyframes = /** @type {KeyframeEffect} */ (effect).getKeyframes();
  return (
    effect?.getComputedTiming().endTime !== Infinity &&
    keyframes.flatMap(Object.keys).some((property) => MOVING_PROPERTY.test(property))
  );
}

/**
 * @param {Element} element
 * @returns {'none' | 'possible' | 'certain'}
 */
export function motionOf(element) {
  const { restyled, scrolled } = motionLog();
  const since = performance.now() - RECENT_MS;
  let possible = scrolled > since || element.getRootNode() !== document;
  for (let outer = /** @type {Element | null} */ (element); outer; outer = outer.parentElement) {
    const running = outer.getAnimations().filter(({ playState }) => playState === 'running');
    if (running.some(travels)) return 'certain';
    possible ||= running.length > 0 || (restyled.get(outer) ?? -Infinity) > since;
  }
  return possible ? 'possible' : 'none';
}
