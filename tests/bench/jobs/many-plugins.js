// The peer has no plugins, so its column holds MonoSurf itself, with only the bundled ones.
import path from 'node:path';

export const needsNoBrowser = true;

const PLUGINS = 1000;

export async function measure(bench) {
  for (let number = 0; number < PLUGINS; number++) {
    bench.sandbox.writePlugin(`site-${number}.test`, {
      description: `Site ${number}, with ${number % 2 ? 'tech talk' : 'local news'}`,
      commands: { list: { url: '/', wait: 'li', extract_js: '[]' } },
    });
  }
  const few = { env: { MONOSURF_HOME: path.join(bench.sandbox.dir, 'few') } };
  const race = (args, answerOf, answer) => {
    const run = async (options) => answerOf((await bench.monosurf(args, options)).json());
    return bench.race({ monosurf: () => run(), peer: () => run(few), expected: () => answer });
  };

  // A dry run does all that a command does before it starts a browser.
  const start = await race(
    ['lobste.rs', 'hot', '--dry-run', '--json'],
    ([step]) => step.value,
    'https://lobste.rs/',
  );
  const search = await race(
    ['sites', 'search', 'tech news', '--json'],
    (sites) => sites.map(({ domain }) => domain).sort(),
    ['news.ycombinator.com', 'producthunt.com', 'reddit.com'],
  );
  return [
    { title: 'Start: 1,000 plugins against 13', timesFaster: 0.95, ...start },
    { title: 'Search: 1,000 plugins against 13', atMost: 20, ...search },
  ];
}
