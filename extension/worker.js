// Carries out a Sync. The permission prompt closes the popup, so the popup cannot do it.

import { permissionsFor, readCookies } from './cookies.js';
import { SyncError, importCookies, problemOf } from './host.js';

/**
 * @typedef {{tabId: number, host: string, target: import('./host.js').Target}} SyncRequest
 * @typedef {import('./host.js').Receipt} Receipt
 * @typedef {{receipt: Receipt} | {problem: import('./host.js').Problem}} Outcome
 */

/** @param {SyncRequest} request */
async function sync({ tabId, host, target }) {
  const permissions = permissionsFor(target.scope);
  // This must be the first call: the click's user gesture does not outlive an await.
  if (!(await chrome.permissions.request(permissions))) {
    throw new SyncError({
      code: 'denied',
      message: `Without access to ${target.site}, its cookies cannot be read.`,
      hint: 'Press Sync again and choose Allow.',
    });
  }
  // Between Syncs the extension can read no site at all.
  const cookies = await readCookies(tabId, target.scope).finally(() =>
    chrome.permissions.remove(permissions),
  );
  return importCookies(host, target, cookies);
}

/**
 * Leaves the outcome for the next popup on that tab, and opens one if the browser allows it.
 * @param {SyncRequest} request
 * @param {Outcome} outcome
 */
async function showLater({ tabId, host }, outcome) {
  await chrome.storage.session.set({ [`${tabId} ${host}`]: outcome });
  const done = 'receipt' in outcome;
  await Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text: done ? '✓' : '!' }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: done ? '#17753f' : '#b3261e' }),
    chrome.action.openPopup(),
  ]);
}

/**
 * @param {SyncRequest} request
 * @param {(outcome: Outcome) => void} reply
 */
async function answer(request, reply) {
  const outcome = await sync(request).then(
    (receipt) => ({ receipt }),
    (error) => ({ problem: problemOf(error) }),
  );
  reply(outcome);
  const popups = await chrome.runtime.getContexts({ contextTypes: ['POPUP'] });
  if (popups.length === 0) await showLater(request, outcome);
}

chrome.runtime.onMessage.addListener((request, _sender, reply) => {
  answer(request, reply);
  return true; // The reply comes later.
});
