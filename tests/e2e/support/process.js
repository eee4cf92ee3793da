import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { patiently, until, whenever } from './wait.js';

/** What a finished program left: `code`, `signal`, `stdout` and `stderr`. */
class Result {
  constructor(fields) {
    Object.assign(this, fields);
  }

  /** Asserts the exit code, showing the command and its output when it differs. */
  exits(code) {
    const output = `${this.stderr.slice(0, 2000)}\n${this.stdout.slice(0, 2000)}`;
    const outcome = this.signal ?? `exit ${this.code}`;
    assert.equal(this.code, code, `${this.command}: ${outcome}, not exit ${code}\n${output}`);
    return this;
  }

  /** The parsed stdout of a run that must have succeeded. */
  json() {
    return JSON.parse(this.exits(0).stdout);
  }

  /** The stdout, less its last line end, of a run that must have succeeded. */
  text() {
    return this.exits(0).stdout.replace(/\n$/, '');
  }

  /** The `{code, message, hint}` of a `--json` run that must have ended with this exit code. */
  error(code) {
    return JSON.parse(this.exits(code).stderr.trimEnd().split('\n').at(-1)).error;
  }
}

/** A running program. `input` is all of its stdin; `null` leaves `child.stdin` open. */
export class Process {
  stdout = '';
  stderr = '';
  #events = new EventEmitter();
  #closed;

  constructor(program, args, { input = '', ...options } = {}) {
    this.command = [program, ...args].join(' ').slice(0, 500);
    this.child = spawn(program, args, options);
    this.#closed = once(this.child, 'close');
    for (const stream of ['stdout', 'stderr']) {
      this.child[stream].setEncoding('utf8').on('data', (text) => {
        this[stream] += text;
        this.#events.emit(stream);
      });
    }
    // A program may end without reading its input.
    this.child.stdin.on('error', () => this.child.stdin.destroy());
    if (input !== null) this.child.stdin.end(input);
  }

  /** Resolves with the match once 'stdout' or 'stderr' matches `pattern`. */
  printed(stream, pattern) {
    const what = `${pattern} on the ${stream} of ${this.command}`;
    return whenever(what, this.#events, stream, () => this[stream].match(pattern));
  }

  /** Resolves once the program has ended and everything that held its pipes has let go. */
  async finished() {
    const [code, signal] = await patiently(`the end of ${this.command}`, this.#closed);
    const { command, stdout, stderr } = this;
    return new Result({ command, code, signal, stdout, stderr });
  }

  /** Ends the program if it still runs. */
  async stop(signal = 'SIGKILL') {
    if (this.child.kill(signal)) {
      await patiently(`the end of ${this.command}`, once(this.child, 'exit'));
    }
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }
}

/** The live processes whose command line contains `text`, as `{pid, commandLine}`. */
export function processesNaming(text) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(Number)
    .map((pid) => ({ pid, commandLine: readProc(pid, 'cmdline').replaceAll('\0', ' ') }))
    .filter(({ commandLine }) => commandLine.includes(text));
}

/** The live processes below `pid`, as `{pid, commandLine}`. */
export function descendantsOf(pid) {
  const parentOf = (other) => Number(readProc(other.pid, 'status').match(/^PPid:\s*(\d+)/m)?.[1]);
  const all = processesNaming('').map((other) => ({ ...other, parent: parentOf(other) }));
  const below = (parent) =>
    all.filter((other) => other.parent === parent).flatMap((child) => [child, ...below(child.pid)]);
  return below(pid);
}

export const isAlive = (pid) => readProc(pid, 'cmdline') !== '';

/** Waits until the last thread of a process has ended, and so its locks and sockets have closed. */
export const ended = (pid) => until(`process ${pid} to end`, () =>
  /^$|State:\s+Z[^]*Threads:\s+1\n/.test(readProc(pid, 'status')));

/** Kills every renderer below `pid`. Some may be ending by themselves. */
export function crashPagesOf(pid) {
  const isRenderer = ({ commandLine }) => commandLine.includes('--type=renderer');
  for (const renderer of descendantsOf(pid).filter(isRenderer)) {
    try {
      process.kill(renderer.pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}

/** The text of a process's file under /proc, which is empty once the process has ended. */
export function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
