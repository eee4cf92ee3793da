// Every saved page in each form that needs no plugin. A row's samples are its pages.
import { capture, capturedPages, needsCaptures } from '../../e2e/support/index.js';

export const needsOneBrowser = true;

async function time(bench, args) {
  const start = performance.now();
  (await bench.monosurf(args)).exits(0);
  return performance.now() - start;
}

export async function measure(bench) {
  if (needsCaptures.skip) return [];
  await bench.useProfile('saved.test');
  (await bench.monosurf(['start'])).exits(0);
  const forms = { text: [], Markdown: [], open: [], snapshot: [] };
  for (const file of capturedPages()) {
    const url = bench.sandbox.server.route(`saved.test/${file}`, capture(file));
    forms.text.push(await time(bench, ['browse', url]));
    forms.Markdown.push(await time(bench, ['browse', url, '--markdown']));
    forms.open.push(await time(bench, ['open', url]));
    forms.snapshot.push(await time(bench, ['snapshot', '--full']));
  }
  return Object.entries(forms).map(([form, samples]) => ({
    title: `${samples.length} saved pages: ${form}; worst ${Math.max(...samples).toFixed()} ms`,
    unit: 'ms',
    monosurf: { samples },
  }));
}
