// The client of monolex-native-host. docs/native-host.md describes the messages.

const HOST_NAME = 'ai.monolex.monosurf';
const PROTOCOL_VERSION = 1;

/**
 * @typedef {{domain: string, subdomains: boolean}} ScopeEntry
 * @typedef {object} Target Where a Sync would go.
 * @property {number} bridge
 * @property {string} profile
 * @property {string} site
 * @property {string[]} origins The site's further hosts.
 * @property {ScopeEntry[]} scope The hosts whose cookies are the site's.
 * @property {number | null} seconds_left Null while the bridge stays armed.
 * @typedef {{site: string, profile: string, cookies: number}} Receipt
 * @typedef {{code: string, message: string, hint: string}} Problem
 */

/** A failure that the popup can explain. `hint` marks commands with backticks. */
export class SyncError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function problemOf(error) {
  if (error instanceof SyncError) return error.problem;
  return { code: 'browser', message: messageOf(error), hint: 'Reload the page and try again.' };
}

/** @param {object} request */
async function ask(request) {
  const message = { version: PROTOCOL_VERSION, ...request };
  const reply = await chrome.runtime.sendNativeMessage(HOST_NAME, message).catch((error) => {
    throw new SyncError({
      code: 'no_host',
      message: `The browser says: ${messageOf(error)}`,
      hint: 'Connect it to MonoSurf with `monosurf bridge install`',
    });
  });
  if (!reply.ok) throw new SyncError(reply.error);
  return reply;
}

/**
 * Asks where a Sync on `host` would go. Throws when no bridge is armed for it.
 * @param {string} host
 * @returns {Promise<Target>}
 */
export async function findTarget(host) {
  return (await ask({ type: 'status', host })).target;
}

/**
 * Hands cookies to the target that the person was shown, and to no other.
 * @param {string} host
 * @param {Target} target
 * @param {chrome.cookies.Cookie[]} cookies
 * @returns {Promise<Receipt>}
 */
export async function importCookies(host, target, cookies) {
  return (await ask({ type: 'import', host, target, cookies })).stored;
}
