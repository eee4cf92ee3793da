import { all, textOf } from '../lib/dom.js';

export default function trends() {
  return all(document, '[data-testid=trend]')
    .filter((cell) => !cell.closest('[data-testid=placementTracking]'))
    .map((cell) => all(cell.firstElementChild, ':scope > div').map((line) => textOf(line) ?? ''))
    .filter((lines) => !lines.some((line, index) => index !== 1 && /\bPromoted\b/.test(line)))
    .map(([context = '', topic], index) => ({
      rank: Number(context.match(/^\d+(?=\s*·|$)/)?.[0] ?? index + 1),
      id: topic,
      title: topic,
      url: `https://x.com/search?q=${encodeURIComponent(topic)}`,
      category: context.replace(/^\d+\s*(·\s*|$)/, '') || null,
    }));
}
