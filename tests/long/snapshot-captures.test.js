// A snapshot of each saved page, against what the browser's layout says is on it.
import assert from 'node:assert/strict';
import test from 'node:test';
import { setUpSteps } from '../e2e/steps/support.js';
import { capture, capturedPages, html, needsCaptures } from '../e2e/support/index.js';

/** Runs in the page. It judges by boxes, where the snapshot goes by styles. */
function survey() {
  const isSeen = (element, box) => {
    const options = { opacityProperty: true, visibilityProperty: true };
    if (box.width <= 1 || box.height <= 1 || box.right + scrollX < 0 || box.bottom + scrollY < 0) {
      return false;
    }
    let boxed = element;
    while (getComputedStyle(boxed).display === 'contents') {
      boxed = boxed.parentElement ?? document.body;
    }
    for (let outer = boxed; outer && outer !== document.body; outer = outer.parentElement) {
      const { width, height } = outer.getBoundingClientRect();
      const { overflow, display, clip } = getComputedStyle(outer);
      const clips = overflow !== 'visible' && !/^(inline|contents)$/.test(display);
      if ((clips && (width <= 1 || height <= 1)) || /^rect\(.px, .px/.test(clip)) return false;
    }
    return boxed.checkVisibility(options);
  };
  const standsOut = (element) => {
    let painted = element;
    const paint = () => getComputedStyle(painted).backgroundColor;
    while (painted.parentElement && paint() === 'rgba(0, 0, 0, 0)') painted = painted.parentElement;
    return paint() !== getComputedStyle(element).color;
  };
  const found = { texts: [], controls: 0 };
  const visit = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node.shadowRoot) visit(node.shadowRoot);
      if (node.matches?.('a[href], button, input, select, textarea, summary, [role=button]')) {
        found.controls += isSeen(node, node.getBoundingClientRect());
      } else if (node.data?.trim()) {
        const range = new Range();
        range.selectNode(node);
        const parent = node.parentElement ?? root.host;
        const isShown = isSeen(parent, range.getBoundingClientRect()) && standsOut(parent);
        if (isShown) found.texts.push(node.data);
      }
    }
  };
  visit(document.body);
  return found;
}

const squeezed = (text) => text.replace(/[\s\\]+/g, '');

test('snapshots of the saved pages lose no visible text or control', needsCaptures, async (t) => {
  const { server, step } = await setUpSteps(t);
  // Without their scripts, the pages stand still between the two looks.
  const headers = { 'content-security-policy': "script-src 'none'" };
  for (const name of capturedPages()) {
    await t.test(name, async () => {
      await step('open', server.route(name, html(capture(name), { headers })));
      const snapshot = JSON.parse(await step('snapshot', '--full', '--json')).text;
      const { texts, controls } = JSON.parse(await step('eval', `(${survey})()`));
      const whole = squeezed(snapshot);
      assert.deepEqual(texts.filter((text) => !whole.includes(squeezed(text))), []);
      const entries = snapshot.match(/ @\d+/g) ?? [];
      const guessed = snapshot.match(/\[clickable /g) ?? [];
      assert.ok(entries.length - guessed.length >= controls, `${entries.length} of ${controls}`);
      t.diagnostic(`${texts.length} texts, ${controls} controls`);
    });
  }
});
