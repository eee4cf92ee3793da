import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const LONGEST_MS = 45 * 60_000;

/** Runs a program that may take minutes, and returns its stdout. Rejects unless it exits with 0. */
export async function command(program, args, options) {
  const limits = { timeout: LONGEST_MS, maxBuffer: Infinity };
  const running = promisify(execFile)(program, args, { ...limits, ...options });
  running.child.stdin.end();
  const { stdout } = await running.catch((failure) => {
    throw new Error(`${failure.message}\n${failure.stdout?.slice(-4000)}`);
  });
  return stdout.trimEnd();
}
