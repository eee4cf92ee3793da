import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Sandbox, processesNaming, until } from '../e2e/support/index.js';
import { BareBrowser } from './bare.js';
import { peerPath, playwrightPath } from './peer.js';
import { median } from './report.js';
import { followPeakMemory } from './usage.js';

const WARM_UP_RUNS = 2;
const MEMORY_RUNS = 3;
const LONG_RUNS = 3;
const BRIEF_FACTOR = 3;
// Playwright's CLI is only reported, and is slow enough to need fewer runs.
const PLAYWRIGHT_RUNS = 3;
// So that no tool is timed while another's browser still tidies up.
const REST_MS = 100;

/** What a job is given: a sandbox, the tools on one browser binary, and a way to race them. */
export class Bench {
  #peaks = null;
  #playwrightIsOpen = false;
  #peers = [];
  #processStart;
  /** Once aborted, the job's next turn throws. */
  ending = new AbortController();

  /**
   * A browser that `isSecond` gets half the runs, and one of a long job. Playwright sits out, and
   * so does the bare client unless the job is long.
   */
  static async create(setting) {
    return new Bench(await Sandbox.create(), setting);
  }

  constructor(sandbox, { browser, runs, isSecond }) {
    this.sandbox = sandbox;
    this.runs = isSecond ? Math.ceil(runs / 2) : runs;
    this.longRuns = isSecond ? 1 : Math.min(runs, LONG_RUNS);
    this.isSecond = isSecond;
    Object.assign(sandbox.env, {
      MONOSURF_BROWSER: browser,
      AGENT_BROWSER_EXECUTABLE_PATH: browser,
      AGENT_BROWSER_ARGS: sandbox.server.browserFlags().join('\n'),
      AGENT_BROWSER_SOCKET_DIR: sandbox.env.XDG_RUNTIME_DIR,
    });
    sandbox.defer(() => this.#closePeer());
    sandbox.defer(() => this.#playwrightIsOpen && this.playwright(['close']));
  }

  monosurf = (args, options) => this.#finish(this.sandbox.start(args, options));

  peer = (args, options) => {
    const started = this.sandbox.spawn(peerPath, args, options);
    this.#peers.push(started);
    return this.#finish(started);
  };

  /** Runs the peer's commands in one process, its fastest way, and returns their results. */
  peerBatch = async (...commands) => {
    const input = JSON.stringify(commands);
    const batch = await this.peer(['batch', '--bail', '--json'], { input });
    return batch.json().map(({ result }) => result);
  };

  playwright = async (args) => {
    const { env, server, writeFile, run } = this.sandbox;
    if (args[0] === 'open') {
      const launchOptions = {
        executablePath: env.MONOSURF_BROWSER,
        args: server.browserFlags(),
        chromiumSandbox: process.getuid() !== 0,
      };
      const browser = { browserName: 'chromium', isolated: true, launchOptions };
      writeFile('.playwright/cli.config.json', JSON.stringify({ browser }));
    }
    this.#playwrightIsOpen = args[0] !== 'close';
    return (await run(playwrightPath, ['--raw', ...args], { env: { NO_UPDATE_NOTIFIER: '1' } }))
      .exits(0);
  };

  /** Gives Playwright's CLI a page, if it is to race. */
  openInPlaywright = async (url) => this.isSecond || this.playwright(['open', url]);

  /** A bare client's browser, which lasts until the job ends. */
  bareBrowser() {
    const browser = new BareBrowser(this.sandbox);
    this.sandbox.defer(browser.close);
    return browser;
  }

  peerDaemonPid() {
    const file = path.join(this.sandbox.env.AGENT_BROWSER_SOCKET_DIR, 'default.pid');
    return existsSync(file) ? Number(readFileSync(file, 'utf8')) : undefined;
  }

  /** Makes later commands run in a managed profile that may read `domain`. */
  async useProfile(domain) {
    (await this.monosurf(['profile', 'new', 'bench'])).exits(0);
    this.sandbox.env.MONOSURF_PROFILE = 'bench';
    (await this.monosurf(['grant', domain])).exits(0);
  }

  /** Waits until neither tool has a browser or a daemon left. */
  allClosed = () => until('the browsers to end', () =>
    !this.peerDaemonPid() && processesNaming(`=${this.sandbox.dir}/`).length === 0);

  /**
   * Times the tools in turns: `monosurf()`, `peer()` and any others. Each does the job and returns
   * its answer, which must equal `expected(name)`. `settle(name)` runs, untimed, after each. A job
   * that is `long` gets few runs, and its memory is not followed. A `brief` one gets more.
   * `warmUps` runs come first, and are not counted.
   */
  async race({ expected, settle, long, brief, warmUps = long ? 1 : WARM_UP_RUNS, ...tools }) {
    const absent = this.isSecond ? ['playwright', !long && 'bare'] : [];
    const names = Object.keys(tools).filter((name) => !absent.includes(name));
    const results = Object.fromEntries(names.map((name) => [name, { samples: [] }]));
    const attempt = async (name) => {
      await pause(REST_MS, null, { signal: this.ending.signal });
      const start = performance.now();
      const answer = await tools[name]();
      const elapsed = performance.now() - start;
      assert.deepEqual(answer, expected(name), `${name} gave a wrong answer`);
      await settle?.(name);
      return elapsed;
    };

    const runs = long ? this.longRuns : this.runs * (brief ? BRIEF_FACTOR : 1);
    for (let run = -warmUps; run < runs; run++) {
      for (const name of names.reverse()) {
        const sitsOut = run !== -1 && run % Math.ceil(runs / PLAYWRIGHT_RUNS);
        if (name === 'playwright' && sitsOut) continue;
        const elapsed = await attempt(name);
        if (run >= 0) results[name].samples.push(elapsed);
      }
    }
    const followed = long || this.isSecond ? [] : ['monosurf', 'peer'];
    for (const name of followed.filter((tool) => tools[tool])) {
      results[name].memory = await this.#peakMemory(async () => {
        for (let run = 0; run < MEMORY_RUNS; run++) await attempt(name);
      });
    }
    if (results.bare) results.bare.start = this.#processStart ??= await this.#timeProcessStart();
    return { unit: 'ms', ...results };
  }

  /** The most MB that a command of `action` held. This keeps a core busy, so time nothing in it. */
  async #peakMemory(action) {
    const peaks = this.#peaks = [];
    await action().finally(() => (this.#peaks = null));
    return Math.max(0, ...peaks);
  }

  /** A batch that still ran would open its session again. */
  async #closePeer() {
    await Promise.all(this.#peers.map((started) => started.stop()));
    for (const file of readdirSync(this.sandbox.env.AGENT_BROWSER_SOCKET_DIR)) {
      const { name, ext } = path.parse(file);
      if (ext === '.pid') await this.peer(['--session', name, 'close']);
    }
  }

  async #timeProcessStart() {
    const monosurf = async () => (await this.monosurf(['--version'])).code;
    return median((await this.race({ monosurf, expected: () => 0 })).monosurf.samples);
  }

  async #finish(started) {
    const finished = started.finished();
    this.#peaks?.push(await followPeakMemory(started.child));
    return finished;
  }
}
