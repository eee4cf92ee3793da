// One step of a harvest through a list.
import { changeAfter, changeCount, drawnFrame } from './changes.js';
import { frontier, progress } from './frontier.js';
import { currentHeading, isPage, isVertical, roomAhead } from './headings.js';
import { emptyLength, endsOfRuns, roomAfterRows } from './layout.js';
import { locate } from './locate.js';
import { goTo, placeOf, spansOf, viewOf } from './places.js';
import { forgetRows } from './rows.js';
import { abandonTrail, noteDrawn, noteStillDrawn } from './trail.js';

// The part of the view that a step keeps in sight.
const OVERLAP = 0.2;
// A list that keeps a row this many views behind is taken to keep them all.
const KEPT_VIEWS = 1;
// The views past the last row that are each shown, for a trigger that may lie there.
const FOOTER_VIEWS = 12;
// The empty room that may part a list from the sign of its end, in pixels.
const END_MARGIN = 100;
const MOST_RETREATS = 30;
// Some pages never stop changing.
const MOST_REREADS = 2;

/** @typedef {import('./headings.js').Heading} Heading */
/** @typedef {import('./locate.js').Locator} Locator */
/** @typedef {ReturnType<typeof frontier>} Frontier */

/** @param {Heading} heading */
const strideOf = (heading) => viewOf(heading) * (1 - OVERLAP);

/** @type {(heading: Heading, front: Frontier) => boolean} */
function keepsRows(heading, { layout }) {
  const { witness, recycles } = progress();
  const behind = placeOf(heading) - (witness?.to ?? Infinity);
  return layout.whole || (!recycles && behind > KEPT_VIEWS * viewOf(heading));
}

/** @type {(heading: Heading, front: Frontier) => void} */
function watchForRecycling(heading, { layout }) {
  const state = progress();
  if (!state.witness) {
    // The very first row is often pinned.
    const [first, second = first] = layout.cards.filter(({ to }) => to > placeOf(heading));
    state.witness = second && { ...second, markup: second.element.outerHTML };
    return;
  }
  const { element, from, markup } = state.witness;
  const [now] = spansOf(heading, [element]);
  state.recycles ||= !now || (Math.abs(now.from - from) > 1 && element.outerHTML !== markup);
}

/**
 * A list is `pending` if it has empty room that rows may yet fill, and `owed` them if that room is
 * large and the list is virtual. A smaller hole is a `doubt`, which a nudge drops.
 * @param {Heading} heading
 * @param {Frontier} front
 */
function debtOf(heading, { layout, hole }) {
  const isRoomy = Math.max(hole, roomAfterRows(heading, layout)) > viewOf(heading);
  const owed = isRoomy && Boolean(progress().recycles);
  return { owed, pending: isRoomy || hole > 0, doubt: hole > 0 && !owed };
}

/**
 * Goes half a stride back, once the list has drawn for the place where it is.
 * @param {Heading} heading
 * @param {Frontier} front
 */
function retreat(heading, { near, shortestRow }) {
  const start = placeOf(heading);
  if (progress().recycles && near[0]?.from > start + shortestRow) return;
  goTo(heading, start - strideOf(heading) / 2);
  if (placeOf(heading) === start || ++progress().retreats > MOST_RETREATS) abandonTrail();
}

/**
 * Decides how far the next step may go, by the rows that are drawn, which the caller reads first.
 * @param {Heading} heading
 * @param {Locator} row
 */
function measure(heading, row) {
  const state = progress();
  const front = frontier(heading, row);
  watchForRecycling(heading, front);
  state.changes = changeCount();
  noteDrawn(front.overshot ? [] : front.near);
  if (front.overshot) {
    retreat(heading, front);
    state.ahead = 0;
    return { owed: false, pending: true, doubt: true };
  }
  if (front.near.length) state.retreats = 0;
  if (front.strayed) goTo(heading, state.anchor ?? 0);
  const drawn = front.drawnTo - placeOf(heading) - viewOf(heading) * OVERLAP;
  // A virtual list may still be guessing the height of its rows, and a jump would pass some.
  state.ahead = keepsRows(heading, front) ? drawn : Math.min(drawn, strideOf(heading));
  return debtOf(heading, front);
}

/**
 * A virtual list may have the sign of its end from the start, beyond the room for all its rows.
 * @param {Heading} heading
 * @param {Frontier} front
 * @param {Locator | null} end
 */
function hasEnded(heading, front, end) {
  const { changes, recycles } = progress();
  const signs = locate(end);
  if (!signs.length || changes !== changeCount()) return false;
  if (front.hole || front.strayed || front.overshot) return false;
  const margin = front.layout.whole ? viewOf(heading) : END_MARGIN;
  const spans = spansOf(heading, signs);
  return (
    !spans.length ||
    spans.some(({ from }) =>
      emptyLength(front.layout, front.edge, from) < (recycles ? front.shortestRow - 1 : margin))
  );
}

/**
 * What loads on coming into view needs the box itself to be in the window.
 * @param {Heading} heading
 */
function showBox({ box, axis, sign }) {
  if (isPage(box) || !isVertical(axis)) return;
  const edge = box.getBoundingClientRect()[sign > 0 ? 'bottom' : 'top'];
  if (edge < 0 || edge > innerHeight) {
    box.scrollIntoView({ block: sign > 0 ? 'end' : 'start', behavior: 'instant' });
  }
}

/**
 * Goes back, and then on to the very end, to wake a lazy list. Returns false if the list was only
 * held up by a doubt, which is now dropped.
 * @param {Heading} heading
 * @param {Locator} row
 * @param {Frontier} front
 */
async function wake(heading, row, front) {
  const { box, axis } = heading;
  const state = progress();
  const { edge, hole, overshot } = front;
  const { owed, doubt } = debtOf(heading, front);
  if (overshot) {
    abandonTrail();
    return false;
  }
  if (doubt) {
    if (state.recycles) state.margin = hole + 1;
    else state.isSparse = true;
    state.anchor = undefined;
    return false;
  }
  const start = placeOf(heading);
  state.anchor = edge - viewOf(heading) * OVERLAP;
  // A list may grow at either end. In a virtual one, the other lies past rows that are not drawn.
  goTo(heading, start - (state.recycles ? viewOf(heading) / 2 : box[axis.length]));
  await drawnFrame();
  for (const end of state.recycles ? [] : endsOfRuns(heading, row).filter((to) => to < edge)) {
    goTo(heading, end - viewOf(heading) * OVERLAP);
    await drawnFrame();
  }
  goTo(heading, owed ? start + viewOf(heading) * OVERLAP + 1 : edge);
  for (let views = 0; !owed && roomAhead(heading) >= 1 && views <= FOOTER_VIEWS; views++) {
    await drawnFrame();
    goTo(heading, placeOf(heading) + (views < FOOTER_VIEWS ? strideOf(heading) : box[axis.length]));
  }
  return true;
}

/**
 * Whether the caller may have missed some of the rows that were measured before it read.
 * @param {Heading} heading
 * @param {Frontier} front
 */
function needsRereading(heading, front) {
  const state = progress();
  const changed = state.changes !== changeCount() && !keepsRows(heading, front);
  state.rereads = changed && state.rereads < MOST_REREADS ? state.rereads + 1 : 0;
  return state.rereads > 0 || front.overshot;
}

/** @param {Heading} heading */
async function advance(heading) {
  // The page's observers must see that new rows pushed its end out of view, before it is back.
  // A virtual list measures the rows that it has drawn a frame later.
  if (progress().changes !== changeCount() || progress().recycles) await drawnFrame();
  progress().anchor = undefined;
  goTo(heading, placeOf(heading) + progress().ahead);
}

/**
 * Scrolls past the rows that were there when the last call ended, which the caller has since read.
 * With nowhere to go, it is `idle`.
 * @param {Locator} row
 * @param {Locator | null} end
 * @param {boolean} nudge
 * @param {boolean} lingers When idle, waits a moment for the page to change.
 */
export default async function scroll(row, end, nudge, lingers) {
  if (nudge) forgetRows();
  const heading = currentHeading(row);
  progress().heading = heading;
  showBox(heading);
  const { changes, ahead } = progress();
  const start = placeOf(heading);
  const front = frontier(heading, row);
  const stays = changes < 0 || needsRereading(heading, front);
  if (!stays) noteStillDrawn(front.near);
  const ended = hasEnded(heading, front, end);

  const woke = nudge && (await wake(heading, row, front));
  if (!nudge && !stays && ahead >= 1) await advance(heading);
  const moved = placeOf(heading) > start;
  if (!moved && !ended && lingers) await changeAfter(changes);
  await drawnFrame();
  const debt = measure(heading, row);
  const idle = (!stays || front.overshot) && !nudge && !moved && placeOf(heading) >= start;
  return { moved, ended, woke, idle, ...debt };
}
