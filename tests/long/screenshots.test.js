// A page that is taller than a picture can be.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { chromiumPath, setUp, shellQuote } from '../e2e/support/index.js';

const BANDS = 80;
const colour = (band) => [band * 3, 255 - band * 3, 40];
const PAGE = `<!doctype html><body style="margin: 0">${Array.from({ length: BANDS }, (_, band) =>
  `<div style="height: 1000px; background: rgb(${colour(band)})"></div>`).join('')}`;

/** Runs in a page. Gives the picture's height, and the colour of its last row but a few. */
async function inspect() {
  const picture = await createImageBitmap(await (await fetch('/picture')).blob());
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.drawImage(picture, 0, 50 - picture.height);
  return { height: picture.height, last: [...context.getImageData(0, 0, 1, 1).data].slice(0, 3) };
}

for (const [type, scale] of [['png', 1], ['png', 2], ['jpg', 1], ['jpg', 2], ['webp', 1]]) {
  test(`a ${type} at scale ${scale} ends on the right band, and a cut is named`, async (t) => {
    const { server, monosurf, dir } = await setUp(t);
    const flags = [...server.browserFlags(), `--force-device-scale-factor=${scale}`];
    const url = server.route('a.test/', PAGE);
    const { stderr } = (await monosurf([
      'browse', url, '--screenshot', `tall.${type}`, '--full-page', '--timeout', '55',
      '--viewport', '100x300', '--browser', chromiumPath,
    ], { env: { MONOSURF_BROWSER_ARGS: shellQuote(flags) } })).exits(0);

    server.route('a.test/picture', readFileSync(path.join(dir, `tall.${type}`)));
    const { height, last } = (await monosurf(['browse', url, '--eval', `(${inspect})()`])).json();
    const shown = Number(stderr.match(/cut to the top \d+ x (\d+)/)?.[1] ?? BANDS * 1000);
    assert.equal(height, shown * scale);
    const expected = colour(Math.floor((shown - 50 / scale) / 1000));
    assert.ok(last.every((value, n) => Math.abs(value - expected[n]) < 3), `${last} ${expected}`);
  });
}
