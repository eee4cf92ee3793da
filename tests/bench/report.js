import path from 'node:path';

const COLUMNS = [
  ['Job', 42], ['Browser', 8], ['MonoSurf', 20], ['Peer', 22], ['Ratio', 6], ['Target', 16],
  ['Playwright', 10], ['Over the limit', 17], ['MB, peer MB', 11],
];

const line = (cells) => `| ${cells.map((cell, i) => cell.padEnd(COLUMNS[i][1])).join(' | ')} |`;
const figure = (value) => value.toFixed(value < 100 ? 1 : 0);

function quantile(samples, share) {
  const sorted = [...samples].sort((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return (sorted[Math.floor(at)] + sorted[Math.ceil(at)]) / 2;
}

export const median = (samples) => quantile(samples, 0.5);

function summary({ samples }, unit) {
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => figure(quantile(samples, share)));
  return samples.length > 1 ? `${middle} ${unit} (${low}-${high})` : `${middle} ${unit}`;
}

/** The peer's median over ours. */
export const ratioOf = (row) =>
  row.ratio ?? (row.peer && median(row.peer.samples) / median(row.monosurf.samples));

export const browserName = (browser = '') =>
  /headless.shell/.test(browser) ? 'shell' : path.basename(browser);

function verdict(row) {
  const say = (target, isMet) => `${target}: ${isMet ? 'met' : 'MISSED'}`;
  if (row.timesFaster) return say(`${row.timesFaster}x`, ratioOf(row) >= row.timesFaster);
  if (row.atMost === undefined) return '';
  return say(`${row.atMost} ${row.unit}`, median(row.monosurf.samples) <= row.atMost);
}

function overBare({ monosurf, bare }) {
  const limit = median(bare.samples) + bare.start;
  return `${(median(monosurf.samples) / limit).toFixed(2)}x of ${figure(limit)} ms`;
}

export const HEADING = [
  line(COLUMNS.map(([name]) => name)),
  line(COLUMNS.map(([, width]) => '-'.repeat(width))),
].join('\n');

/**
 * A row is `{title, unit, monosurf, peer, playwright, bare}`, each tool having `samples` and
 * perhaps `memory`. Its target is `timesFaster` (than the peer) or `atMost` (our median). It counts
 * towards the geometric mean if it is `inMean`.
 */
export function formatRow(row) {
  const { title, note, browser, unit, monosurf, peer, playwright, bare, timesFaster } = row;
  return line([
    note ? `${title} (${note})` : title,
    browserName(browser),
    monosurf ? summary(monosurf, unit) : '',
    peer ? summary(peer, unit) : '',
    timesFaster ? `${ratioOf(row).toFixed(2)}x` : '',
    verdict(row),
    playwright ? `${figure(median(playwright.samples))} ms` : '',
    bare ? overBare(row) : '',
    [monosurf?.memory, peer?.memory].filter(Boolean).map(figure).join(' / '),
  ]);
}

/** A table is `{title, rows}`, and a row `{title, times, memory}`, with samples by interface. */
export function formatTable({ title, rows }) {
  const interfaces = [...new Set(rows.flatMap(({ times }) => Object.keys(times)))];
  const cells = [
    [`${title}, in ms`, ...interfaces, 'CLI MB'],
    ...rows.map((row) => [
      row.title,
      ...interfaces.map((name) => (row.times[name] ? figure(median(row.times[name])) : '')),
      row.memory ? figure(row.memory) : '',
    ]),
  ];
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (cell, column) => cell[column ? 'padStart' : 'padEnd'](widths[column]);
  cells.splice(1, 0, widths.map((width) => '-'.repeat(width)));
  return cells.map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}

const JOBS_IN_MEAN = 6;

/** The row of a browser's geometric mean, if all of its jobs have run. */
export function meanRows(rows, browser) {
  const ratios = rows.filter((row) => row.inMean && row.browser === browser).map(ratioOf);
  if (ratios.length !== JOBS_IN_MEAN) return [];
  const ratio = ratios.reduce((product, each) => product * each) ** (1 / ratios.length);
  return [{ title: 'Geometric mean of six', browser, ratio, timesFaster: 2.5 }];
}
