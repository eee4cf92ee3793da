// Single steps on a small form, each a process of its own.
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readPng } from '../../e2e/support/index.js';
import { openInAll } from '../step-tabs.js';

const FORM = `<!doctype html><body style="background:#0f0"><h1>Order</h1>
  <input id=name aria-label=Name> <button id=add onclick="clicks++">Add</button>
  <ul>${'<li><a href=/item>An item</a>'.repeat(30)}</ul><script>var clicks = 0</script>`;

export async function measure(bench) {
  const tab = await openInAll(bench, bench.sandbox.server.route('shop.test/', FORM));
  const evaluate = async (tool, script) =>
    tool === 'bare' ? tab.evaluate(script) : (await bench[tool](['eval', script])).json();

  /** Races one command. `check(tool)` runs untimed, and must be true after each use. */
  const race = (argsFor, bare, check) => {
    const use = (tool) => async () => (await bench[tool](argsFor(tool))).exits(0).code;
    return bench.race({
      monosurf: use('monosurf'),
      peer: use('peer'),
      playwright: use('playwright'),
      bare: () => bare().then(() => 0),
      expected: () => 0,
      brief: true,
      settle: async (tool) => {
        if (!(await check(tool))) throw new Error(`${tool} did not do ${argsFor(tool)[0]}`);
      },
    });
  };

  const count = (tool) => () => evaluate(tool, 'document.links.length');
  const tools = ['monosurf', 'peer', 'playwright', 'bare'].map((tool) => [tool, count(tool)]);
  const evaluating =
    await bench.race({ ...Object.fromEntries(tools), expected: () => 30, brief: true });

  const clicking = await race(
    () => ['click', '#add'],
    () => tab.click('#add'),
    async (tool) => (await evaluate(tool, '[clicks, clicks = 0][0]')) === 1,
  );

  let text = 0;
  const filling = await race(
    () => ['fill', '#name', `${++text}`],
    () => tab.fill('#name', `${++text}`),
    async (tool) => (await evaluate(tool, `+document.querySelector('#name').value`)) === text,
  );

  const picture = path.join(bench.sandbox.dir, 'view.png');
  const picturing = await race(
    (tool) => ['screenshot', tool === 'playwright' ? `--filename=${picture}` : picture],
    async () => {
      const { data } = await tab.send('Page.captureScreenshot', { optimizeForSpeed: true });
      writeFileSync(picture, data, 'base64');
    },
    () => {
      const [, green] = readPng(picture).leftEdge[0];
      rmSync(picture);
      return green === 255;
    },
  );
  return [
    { title: 'Step: eval', timesFaster: 1, inMean: true, ...evaluating },
    { title: 'Step: click', timesFaster: 1, ...clicking },
    { title: 'Step: fill', timesFaster: 1, ...filling },
    { title: 'Step: screenshot', timesFaster: 1.5, inMean: true, ...picturing },
  ];
}
