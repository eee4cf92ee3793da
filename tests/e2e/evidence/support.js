import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before } from 'node:test';
import { Sandbox, findProgram } from '../support/index.js';

export const parseLines = (text) =>
  text.split('\n').filter(Boolean).map((line) => JSON.parse(line));

/** The findings of one kind that a --json run reported on stderr, among any notes. */
export const reports = (run, kind) => parseLines(run.stderr.replace(/^note: .*/gm, ''))
  .filter((line) => kind in line).map((line) => line[kind]);

export const range = (length, from = 0) => Array.from({ length }, (_, index) => from + index);

/** For a suite: a sandbox whose commands all run in one warm profile. */
export async function warmSandbox() {
  const sandbox = await Sandbox.create();
  sandbox.read = (name) => readFileSync(path.join(sandbox.dir, name), 'utf8');
  const shell = findProgram('chromium-headless-shell');
  if (shell) sandbox.env.MONOSURF_BROWSER ??= shell;
  before(async () => {
    (await sandbox.monosurf(['profile', 'new', 'warm'])).exits(0);
    (await sandbox.monosurf(['profile', 'use', 'warm'])).exits(0);
    (await sandbox.monosurf(['start'])).exits(0);
  });
  after(sandbox.close);
  return sandbox;
}
