import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';

const BYTES_PER_PIXEL = { 2: 3, 6: 4 };
/** How much of the pixel above each filter adds to a row's first pixel. */
const SHARE_OF_ABOVE = [0, 0, 1, 0.5, 1];

/** Reads a screenshot's size, and the `[r, g, b]` of each pixel down its left edge. */
export function readPng(file) {
  const png = readFileSync(file);
  assert.equal(png.toString('latin1', 1, 4), 'PNG');
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];

  const chunks = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    if (png.toString('latin1', at + 4, at + 8) !== 'IDAT') continue;
    chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  const rows = inflateSync(Buffer.concat(chunks));
  const stride = 1 + width * BYTES_PER_PIXEL[png[25]];

  const leftEdge = [];
  for (let at = 0; at < rows.length; at += stride) {
    const above = leftEdge.at(-1) ?? [0, 0, 0];
    const share = SHARE_OF_ABOVE[rows[at]];
    leftEdge.push(above.map((value, i) => (rows[at + 1 + i] + Math.floor(value * share)) % 256));
  }
  return { width, height, leftEdge };
}
