import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Sandbox, processesNaming, until } from '../e2e/support/index.js';
import { peerPath } from './peer.js';
import { followPeakMemory } from './usage.js';

const WARM_UP_RUNS = 2;
const MEMORY_RUNS = 3;
const LONG_RUNS = 3;

/** What a job is given: a sandbox, both tools on one browser binary, and a way to race them. */
export class Bench {
  #peaks = null;

  static async create({ browser, runs }) {
    return new Bench(await Sandbox.create(), browser, runs);
  }

  constructor(sandbox, browser, runs) {
    this.sandbox = sandbox;
    this.runs = runs;
    Object.assign(sandbox.env, {
      MONOSURF_BROWSER: browser,
      AGENT_BROWSER_EXECUTABLE_PATH: browser,
      AGENT_BROWSER_ARGS: sandbox.server.browserFlags().join('\n'),
      AGENT_BROWSER_SOCKET_DIR: sandbox.env.XDG_RUNTIME_DIR,
    });
    sandbox.defer(() => this.peerDaemonPid() && this.peer(['close']));
  }

  monosurf = (args, options) => this.#finish(this.sandbox.start(args, options));

  peer = (args, options) => this.#finish(this.sandbox.spawn(peerPath, args, options));

  /** Runs the peer's commands in one process, its fastest way, and returns their results. */
  peerBatch = async (...commands) => {
    const input = JSON.stringify(commands);
    const batch = await this.peer(['batch', '--bail', '--json'], { input });
    return batch.json().map(({ result }) => result);
  };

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
   * Times `monosurf()` and `peer()` in turns. Each does the job with whole processes and returns
   * its answer, which must equal `expected()`. `settle()` runs, untimed, after each. A job
   * that is `long` gets few runs, and its memory is not followed.
   */
  async race({ expected, settle, long, ...tools }) {
    const results = { monosurf: { samples: [] }, peer: { samples: [] } };
    const attempt = async (name) => {
      const start = performance.now();
      const answer = await tools[name]();
      const elapsed = performance.now() - start;
      assert.deepEqual(answer, expected(), `${name} gave a wrong answer`);
      await settle?.();
      return elapsed;
    };

    const names = Object.keys(results);
    const [warmUps, runs] = long ? [1, Math.min(this.runs, LONG_RUNS)] : [WARM_UP_RUNS, this.runs];
    for (let run = -warmUps; run < runs; run++) {
      for (const name of names.reverse()) {
        const elapsed = await attempt(name);
        if (run >= 0) results[name].samples.push(elapsed);
      }
    }
    // Following memory keeps a core busy, so it has runs of its own.
    for (const name of long ? [] : names) {
      this.#peaks = [];
      for (let run = 0; run < MEMORY_RUNS; run++) await attempt(name);
      results[name].memory = Math.max(...this.#peaks);
    }
    this.#peaks = null;
    return { unit: 'ms', ...results };
  }

  async #finish(started) {
    const finished = started.finished();
    this.#peaks?.push(await followPeakMemory(started.child));
    return finished;
  }
}
