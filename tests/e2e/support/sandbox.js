import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { binDir, chromiumPath } from './paths.js';
import { Process, processesNaming } from './process.js';
import { assertNoSanitizerReport, sanitizerEnv } from './sanitizers.js';
import { Server } from './server.js';
import { until } from './wait.js';

const INHERITED = /^(MONOSURF_BROWSER|LD_LIBRARY_PATH)$/;

/** Joins words as MONOSURF_BROWSER_ARGS and shells expect them. */
export const shellQuote = (words) =>
  words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

/**
 * A throwaway user: own folders, an environment that leads only to them, and a server that stands
 * in for the whole web. The methods are bound, so that a test can destructure those it needs.
 */
export class Sandbox {
  #processes = [];
  #cleanUps = [];

  static async create() {
    return new Sandbox(await Server.start());
  }

  constructor(server) {
    this.server = server;
    // Short, because Chromium binds a Unix socket under TMPDIR.
    this.dir = mkdtempSync(path.join(tmpdir(), 'ms-'));
    this.home = path.join(this.dir, 'data');
    this.tmp = this.#folder('tmp');
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      ...sanitizerEnv(this.dir),
      PATH: binDir + path.delimiter + process.env.PATH,
      LANG: 'C.UTF-8',
      HOME: this.#folder('home'),
      TMPDIR: this.tmp,
      XDG_RUNTIME_DIR: this.#folder('run'),
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      MONOSURF_HOME: this.home,
      MONOSURF_BROWSER_ARGS: shellQuote(server.browserFlags()),
    };
  }

  /** Starts any program here. In `options.env`, undefined removes a variable. */
  spawn = (program, args = [], { env, ...options } = {}) => {
    const started = new Process(program, args, {
      cwd: this.dir,
      env: { ...this.env, ...env },
      ...options,
    });
    this.#processes.push(started);
    return started;
  };

  run = (program, args, options) => this.spawn(program, args, options).finished();

  start = (args, options) => this.spawn(path.join(binDir, 'monosurf'), args, options);

  monosurf = (args, options) => this.start(args, options).finished();

  /** Writes a file, relative to the programs' working folder, and returns its full path. */
  writeFile = (name, content, options) => {
    const file = path.resolve(this.dir, name);
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, content, options);
    return file;
  };

  pluginPath = (domain) => path.join(this.home, 'sites', `${domain}.json`);

  /** Writes text as it is, or an object with its description and base_url filled in. */
  writePlugin = (domain, plugin) => {
    const isText = typeof plugin === 'string' || Buffer.isBuffer(plugin);
    const defaults = { description: `The site ${domain}`, base_url: `https://${domain}` };
    const content = isText ? plugin : JSON.stringify({ ...defaults, ...plugin }, null, 2);
    return this.writeFile(this.pluginPath(domain), content);
  };

  /** Writes a plugin and signs it. */
  installPlugin = async (domain, plugin) => {
    const file = this.writePlugin(domain, plugin);
    (await this.monosurf(['sites', 'sign', domain])).exits(0);
    return file;
  };

  /** Starts a Chromium that MonoSurf does not own, with a debugging port on loopback. */
  startChromium = async ({ flags = [], headless = true, env, userDataDir } = {}) => {
    userDataDir ??= mkdtempSync(path.join(this.dir, 'chromium-'));
    const browser = this.spawn(chromiumPath, [
      `--user-data-dir=${userDataDir}`,
      '--remote-debugging-port=0',
      '--no-first-run',
      '--disable-gpu',
      '--disable-background-networking',
      '--password-store=basic',
      ...(headless ? ['--headless'] : []),
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
      ...this.server.browserFlags(),
      ...flags,
      'about:blank',
    ], { env });
    const [, wsUrl, port] = await browser.printed('stderr', /on (ws:\/\/[^:]+:(\d+)\S+)\n/);
    return { browser, userDataDir, wsUrl, httpUrl: `http://127.0.0.1:${port}` };
  };

  /** Starts a virtual screen and returns its name, for DISPLAY. */
  startDisplay = async () => {
    // It would turn clients away while it resets, and repeat a key that is released late.
    const flags = ['-displayfd', '1', '-screen', '0', '1280x900x24', '-noreset', '-r'];
    const screen = this.spawn('Xvfb', flags);
    this.defer(() => screen.stop('SIGTERM'));
    const [, number] = await screen.printed('stdout', /(\d+)\n/);
    return `:${number}`;
  };

  /** Runs `cleanUp` on close, after the profiles have stopped. The last one given runs first. */
  defer = (cleanUp) => {
    this.#cleanUps.unshift(cleanUp);
  };

  close = async () => {
    try {
      await this.#stopProfiles();
      for (const cleanUp of this.#cleanUps) await cleanUp();
    } finally {
      await Promise.all(this.#processes.map((started) => started.stop()));
      await this.server.close();
      await until('the browsers to end', () => processesNaming(`=${this.dir}/`).length === 0);
      try {
        assertNoSanitizerReport(this.dir);
      } finally {
        rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
      }
    }
  };

  async #stopProfiles() {
    if (!existsSync(path.join(this.env.MONOSURF_HOME ?? this.home, 'profiles'))) return;
    const listing = await this.monosurf(['profile', 'list', '--json']);
    if (listing.code !== 0) return; // Some tests damage the store on purpose.
    for (const { name, running } of listing.json()) {
      if (running !== false) await this.monosurf(['stop', '--profile', name]);
    }
  }

  #folder(name) {
    const folder = path.join(this.dir, name);
    mkdirSync(folder, { mode: 0o700 });
    return folder;
  }
}

/** A sandbox that closes when the test `t` ends. */
export async function setUp(t) {
  const sandbox = await Sandbox.create();
  t.after(sandbox.close);
  return sandbox;
}
