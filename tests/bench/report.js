import path from 'node:path';

const COLUMNS = [
  ['Job', 34], ['Browser', 23], ['MonoSurf', 22], ['Peer', 26], ['Ratio', 6], ['Target', 16],
  ['Peak MB, ours / peer', 20],
];

const line = (cells) => `| ${cells.map((cell, i) => cell.padEnd(COLUMNS[i][1])).join(' | ')} |`;
const figure = (value) => value.toFixed(value < 100 ? 1 : 0);

function quantile(samples, share) {
  const sorted = [...samples].sort((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return (sorted[Math.floor(at)] + sorted[Math.ceil(at)]) / 2;
}

function summary({ samples }, unit) {
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => figure(quantile(samples, share)));
  return samples.length > 1 ? `${median} ${unit} (${low}-${high})` : `${median} ${unit}`;
}

export const HEADING = [
  line(COLUMNS.map(([name]) => name)),
  line(COLUMNS.map(([, width]) => '-'.repeat(width))),
].join('\n');

/**
 * A row is `{title, unit, monosurf, peer}`, each tool having `samples` and perhaps `memory`. Its
 * target is `timesFaster` (the peer's median over ours) or `atMost` (our median), which needs no
 * `peer`.
 */
export function formatRow({ title, unit, monosurf, peer, timesFaster, atMost }, browser = '') {
  const ours = quantile(monosurf.samples, 0.5);
  const ratio = peer && quantile(peer.samples, 0.5) / ours;
  const [target, isMet] =
    timesFaster ? [`${timesFaster}x`, ratio >= timesFaster] : [`${atMost} ${unit}`, ours <= atMost];
  return line([
    title,
    path.basename(browser),
    summary(monosurf, unit),
    peer ? summary(peer, unit) : '',
    timesFaster ? `${ratio.toFixed(2)}x` : '',
    `${target}: ${isMet ? 'met' : 'MISSED'}`,
    [monosurf.memory, peer?.memory].filter(Boolean).map(figure).join(' / '),
  ]);
}
