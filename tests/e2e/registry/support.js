import { readFileSync } from 'node:fs';
import path from 'node:path';
import { binDir } from '../support/index.js';

const PROGRAM = path.join(binDir, 'monosurf-registry');

/** A small plugin whose one command answers with `title`. */
export const plugin = (domain, title = 'one', more = {}) => ({
  description: `The site ${domain}`,
  base_url: `https://${domain}`,
  commands: { top: { url: '/', extract_js: `[{ title: "${title}" }]` } },
  ...more,
});

/** A real registry in a folder of the sandbox. */
export class Registry {
  static async start(sandbox, name = 'registry', serveArgs = []) {
    const registry = new Registry(sandbox, path.join(sandbox.dir, name));
    registry.key = (await registry.manage('init')).text();
    registry.adminKey = (await registry.manage('admin-key', 'new')).text();
    await registry.serve(...serveArgs);
    return registry;
  }

  constructor(sandbox, dir) {
    this.sandbox = sandbox;
    this.dir = dir;
  }

  manage = (...args) => this.sandbox.run(PROGRAM, [...args, '--dir', this.dir]);

  async serve(...args) {
    const port = args.includes('--port') ? [] : ['--port', '0'];
    const words = ['serve', ...port, '--dir', this.dir, ...args];
    this.process = this.sandbox.spawn(PROGRAM, words);
    [, this.url] = await this.process.printed('stdout', /Listening on (\S+)\n/);
  }

  /** Adds a developer, in a new organisation if `source` is given, and returns a token. */
  async developer(name, source) {
    if (source) (await this.manage('org', 'add', `${name}-org`, '--source', source)).exits(0);
    const membership = source ? ['--org', `${name}-org`] : [];
    (await this.manage('developer', 'add', name, ...membership)).exits(0);
    return (await this.manage('token', 'new', name)).text();
  }

  /** The `{status, text, body}` of a request. */
  async request(target, options) {
    const response = await fetch(this.url + target, options);
    const text = await response.text();
    return { status: response.status, text, body: JSON.parse(text) };
  }

  upload = (domain, document = plugin(domain), token = this.adminKey, more = {}) =>
    this.request('/admin/plugins', {
      method: 'POST',
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: JSON.stringify({ domain, plugin: document, ...more }),
    });
}

/** Somebody with a data folder of their own, who has added the registry at `url`. */
export async function user(sandbox, name, { url, key }, ...addArgs) {
  const home = path.join(sandbox.dir, name);
  const start = (args, options) =>
    sandbox.start(args, { ...options, env: { MONOSURF_HOME: home, ...options?.env } });
  const monosurf = (args, options) => start(args, options).finished();
  const file = (domain) => path.join(home, 'sites', `${domain}.json`);
  const write = (domain, document) => sandbox.writeFile(file(domain), JSON.stringify(document));
  (await monosurf(['registry', 'add', url, '--key', key, ...addArgs])).exits(0);
  return {
    home,
    start,
    monosurf,
    file,
    write,
    read: (domain) => readFileSync(file(domain), 'utf8'),
    /** Runs `sites ARG… --json`. */
    sites: (...args) => monosurf(['sites', ...args, '--json']),
    login: async (token) => (await monosurf(['registry', 'login'], { input: token })).exits(0),
    async author(domain, document = plugin(domain)) {
      write(domain, document);
      (await monosurf(['sites', 'sign', domain])).exits(0);
    },
    /** Such as 'OK partner'. */
    async standing(domain) {
      const [row] = JSON.parse((await monosurf(['sites', 'verify', domain, '--json'])).stdout);
      return `${row.state} ${row.source}`;
    },
  };
}
