import { accessSync, constants, existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const repoRoot = fileURLToPath(new URL('../../..', import.meta.url));
/** The optimised programs, for a test of installing them or of their memory. */
export const releaseBinDir = path.join(repoRoot, 'build/bin');
/** The programs under test, which may have sanitizers. */
export const binDir = path.resolve(repoRoot, process.env.MONOSURF_BIN_DIR ?? releaseBinDir);

const capturesDir = path.resolve(repoRoot, process.env.MONOSURF_CAPTURES ?? '../shared/captures');

/** Options for a test that reads saved pages: it is reported as skipped where there are none. */
export const needsCaptures = {
  skip: !existsSync(capturesDir) && 'no saved pages: set MONOSURF_CAPTURES to their folder',
};

/** The text of a saved page, such as 'news.ycombinator.com/front-1.html'. */
export const capture = (name) => readFileSync(path.join(capturesDir, name), 'utf8');

/** The names of all the saved pages that are HTML. */
export const capturedPages = () =>
  readdirSync(capturesDir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(path.join(capturesDir, name)).map((n) => `${name}/${n}`))
    .filter((name) => name.endsWith('.html'));

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of the first of these programs that is on PATH, or undefined. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((dir) => path.join(dir, name))).find(isExecutable);
}

/** A full browser, for the tests that start one themselves. */
export const chromiumPath = findProgram(
  'google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser',
) ?? process.env.MONOSURF_BROWSER;
