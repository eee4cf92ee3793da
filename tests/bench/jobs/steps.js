// Single steps on a small form, each a process of its own.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { readPng } from '../../e2e/support/index.js';
import { openInBoth } from '../step-tabs.js';

const FORM = `<!doctype html><body style="background:#0f0"><h1>Order</h1>
  <input id=name aria-label=Name> <button id=add onclick="clicks++">Add</button>
  <ul>${'<li><a href=/item>An item</a>'.repeat(30)}</ul><script>var clicks = 0</script>`;

export async function measure(bench) {
  await openInBoth(bench, bench.sandbox.server.route('shop.test/', FORM));
  const evaluate = async (tool, script) => (await bench[tool](['eval', script])).text();

  /** Races one command. `check(tool)` runs untimed, and must be true after each use. */
  const race = (args, check) => {
    let last;
    const use = (tool) => async () => (await bench[(last = tool)](args())).exits(0).code;
    const settle = async () => {
      if (!(await check(last))) throw new Error(`${last} did not do ${args()[0]}`);
    };
    return bench.race({ monosurf: use('monosurf'), peer: use('peer'), expected: () => 0, settle });
  };

  const picture = path.join(bench.sandbox.dir, 'view.png');
  const isPictured = () => {
    const [, green] = readPng(picture).leftEdge[0];
    rmSync(picture);
    return green === 255;
  };
  let text = 0;
  const clickedOnce = async (tool) => (await evaluate(tool, '[clicks, clicks = 0][0]')) === '1';
  const holdsText = async (tool) =>
    (await evaluate(tool, `Number(document.querySelector('#name').value)`)) === `${text}`;
  return [
    {
      title: 'Step: eval',
      timesFaster: 1,
      ...(await bench.race({
        monosurf: () => evaluate('monosurf', 'document.links.length'),
        peer: () => evaluate('peer', 'document.links.length'),
        expected: () => '30',
      })),
    },
    { title: 'Step: click', timesFaster: 1, ...(await race(() => ['click', '#add'], clickedOnce)) },
    {
      title: 'Step: fill',
      timesFaster: 1,
      ...(await race(() => ['fill', '#name', `${++text}`], holdsText)),
    },
    {
      title: 'Step: screenshot',
      timesFaster: 1.5,
      ...(await race(() => ['screenshot', picture], isPictured)),
    },
  ];
}
