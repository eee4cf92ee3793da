import { setTimeout as pause } from 'node:timers/promises';

/** Numbers that depend only on MONOSURF_SEED and a name. The test `t` reports the seed. */
export class Chance {
  #state = Number(process.env.MONOSURF_SEED ?? 1);

  constructor(t, name = t.name) {
    if (name === t.name) t.diagnostic(`seed ${this.#state}`);
    for (const letter of name) this.#state = Math.imul(this.#state, 31) + letter.charCodeAt(0);
  }

  /** From 0 up to 1. */
  next() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  pick = (choices) => choices[Math.floor(this.next() * choices.length)];

  /** Resolves at some moment within this many milliseconds. Timers alone have whole ones. */
  async moment(milliseconds) {
    const wait = this.next() * milliseconds;
    if (wait >= 1) await pause(Math.floor(wait));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait % 1);
  }
}
