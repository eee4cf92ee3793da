import { setTimeout as pause } from 'node:timers/promises';

/** How long any wait may last before the test fails. It ends hangs; it does not measure speed. */
export const PATIENCE_MS = 60_000;

/** Rejects, naming `what`, if `promise` does not settle. */
export function patiently(what, promise) {
  let timer;
  const expiry = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`gave up waiting for ${what}`)), PATIENCE_MS);
  });
  return Promise.race([promise, expiry]).finally(() => clearTimeout(timer));
}

/** A promise with an `open(value)` method, for holding a response until the test says so. */
export function gate() {
  let open;
  const promise = new Promise((resolve) => (open = resolve));
  return Object.assign(promise, { open });
}

/** Resolves with the first truthy `check()`, asked now and on each `event` of `emitter`. */
export function whenever(what, emitter, event, check) {
  const found = gate();
  const look = () => {
    const value = check();
    if (value) found.open(value);
  };
  emitter.on(event, look);
  look();
  return patiently(what, found).finally(() => emitter.off(event, look));
}

/** Polls for a state that sends us no event, such as the end of another process's child. */
export async function until(what, check) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await pause(20);
  }
}
