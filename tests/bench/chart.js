import { browserName, ratioOf } from './report.js';

const [WIDTH, LEFT, TOP, BAR, GAP] = [760, 270, 64, 12, 12];
const COLOURS = ['#1a5fb4', '#62a0ea'];
const TICKS = [0.5, 1, 2, 5, 10, 20];

/** An SVG of how many times as fast as the peer each charted job is, on a logarithmic scale. */
export function drawChart(rows) {
  const titles = [...new Set([
    ...rows.filter((row) => row.bare), ...rows.filter((row) => row.ratio),
  ].map(({ title }) => title))];
  const charted = rows.filter(({ title }) => titles.includes(title));
  const browsers = [...new Set(charted.map(({ browser }) => browser))];
  const pitch = browsers.length * BAR + GAP;
  const bottom = TOP + titles.length * pitch;
  const x = (ratio) => Math.round(LEFT + 110 * Math.log(ratio / TICKS[0]));
  const text = (left, top, words, anchor = 'start') =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}">${words}</text>`;
  const box = (left, top, width, height, fill) =>
    `<rect x="${left}" y="${top}" width="${width}" height="${height}" fill="${fill}"/>`;

  const axis = TICKS.flatMap((tick) => [
    box(x(tick), TOP - 6, 1, bottom - TOP + 6, tick === 1 ? '#555' : '#ddd'),
    text(x(tick), bottom + 16, `${tick}×`, 'middle'),
  ]);
  const legend = browsers.flatMap((browser, index) => [
    box(LEFT + index * 110, 34, BAR, BAR, COLOURS[index]),
    text(LEFT + index * 110 + 18, 44, browserName(browser)),
  ]);
  const labels = titles.map((title, index) =>
    text(LEFT - 10, TOP + index * pitch + pitch / 2 - 2, title, 'end'));
  const bars = charted.flatMap((row) => {
    const series = browsers.indexOf(row.browser);
    const top = TOP + titles.indexOf(row.title) * pitch + series * BAR;
    const [start, end] = [x(1), x(ratioOf(row))].sort((a, b) => a - b);
    return [
      box(start, top, end - start, BAR - 1, COLOURS[series]),
      box(x(row.timesFaster) - 1, top, 2, BAR, '#e66100'),
      text(Math.max(end, x(row.timesFaster)) + 5, top + 10, `${ratioOf(row).toFixed(1)}×`),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 28}"`
      + ' font-family="sans-serif" font-size="12">',
    box(0, 0, WIDTH, bottom + 28, '#fff'),
    text(WIDTH / 2, 20, 'Times as fast as agent-browser; the orange mark is the target', 'middle'),
    ...axis, ...legend, ...labels, ...bars, '</svg>\n',
  ].join('\n');
}
