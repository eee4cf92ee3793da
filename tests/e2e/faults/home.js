import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { binDir } from '../support/index.js';

const pick = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key]).join(' '));

/** A data folder. Every command that is run in it starts with the words of `wrapper`. */
export class Home {
  constructor(box, dir = mkdtempSync(path.join(box.dir, 'home-')), wrapper = []) {
    Object.assign(this, { box, dir, wrapper });
  }

  /** The same folder, as a command under these further words sees it. */
  under = (...words) => new Home(this.box, this.dir, [...this.wrapper, ...words]);

  copy() {
    const twin = new Home(this.box);
    cpSync(this.dir, twin.dir, { recursive: true });
    return twin;
  }

  remove = () => rmSync(this.dir, { recursive: true });

  spawn(program, args, { env, ...options } = {}) {
    const [first, ...rest] = [...this.wrapper, path.join(binDir, program), ...args];
    return this.box.spawn(first, rest, { ...options, env: { MONOSURF_HOME: this.dir, ...env } });
  }

  start = (args, options) => this.spawn('monosurf', args, options);

  ok = async (args, options) => (await this.start(args, options).finished()).exits(0);

  write = (name, value) => this.box.writeFile(path.join(this.dir, name), JSON.stringify(value));

  /** Each stored thing, without its dates. It fails if MonoSurf cannot read one of them. */
  async things() {
    const rows = async (...words) => (await this.ok([...words, '--json'])).json();
    const [profiles, logins, grants, audit, registries, sites, findings] = await Promise.all([
      rows('profile', 'list'), rows('cookies', 'list'), rows('grants'), rows('audit'),
      rows('registry', 'list'), rows('sites'), this.#findings(),
    ]);
    return {
      profiles: pick(profiles, 'name', 'default'),
      // One thing, since these change together or not at all.
      logins: [
        ...pick(logins, 'profile', 'domain', 'cookies', 'source', 'state'),
        ...pick(grants, 'profile', 'domain', 'access', 'state'),
        ...pick(audit, 'profile', 'domain', 'action', 'detail'),
      ],
      registries: registries.map((row) => JSON.stringify(row)),
      plugins: pick(sites.filter(({ domain }) => domain.endsWith('.test')),
        'domain', 'state', 'source', 'description'),
      damage: pick(findings.filter(({ ok, check }) => !ok && /store|login/.test(check)), 'detail'),
    };
  }

  /** Whether a plugin or its backup has this text. */
  keeps(text) {
    return readdirSync(this.dir, { recursive: true })
      .filter((name) => /^(sites|backups)\/.*\.json$/.test(name))
      .some((name) => readFileSync(path.join(this.dir, name), 'utf8').includes(text));
  }

  /** doctor decrypts every saved login. It is given no browser, which would take long to try. */
  async #findings() {
    const env = { MONOSURF_BROWSER: path.join(this.box.dir, 'no-browser') };
    return JSON.parse((await this.start(['doctor', '--json'], { env }).finished()).stdout);
  }
}
