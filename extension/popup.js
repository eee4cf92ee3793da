// Shows where a Sync on the current tab would go, and starts one at the person's click.

import { findTarget, problemOf } from './host.js';
import { showBusy, showPlace, showProblem, showReady, showReceipt, syncButton } from './view.js';

/** @typedef {import('./worker.js').Outcome} Outcome */

/** @type {import('./host.js').Target | undefined} The target that the person is looking at. */
let target;

/** @param {string} host */
async function refresh(host) {
  try {
    target = await findTarget(host);
    showReady(target);
  } catch (error) {
    showProblem(problemOf(error));
  }
}

/** @param {Outcome} outcome */
function showOutcome(outcome) {
  // The bridge may be spent, so another Sync must ask again.
  target = undefined;
  if ('problem' in outcome) {
    showProblem(outcome.problem);
  } else {
    showPlace(outcome.receipt);
    showReceipt(outcome.receipt);
  }
}

/**
 * The outcome of a Sync that ended while no popup was open.
 * @param {number} tabId
 * @param {string} host
 */
async function takeOutcome(tabId, host) {
  const key = `${tabId} ${host}`;
  const { [key]: outcome } = await chrome.storage.session.get(key);
  await chrome.storage.session.remove(key);
  await chrome.action.setBadgeText({ tabId, text: '' });
  return /** @type {Outcome | undefined} */ (outcome);
}

/**
 * @param {number} tabId
 * @param {string} host
 */
async function press(tabId, host) {
  const { state } = document.body.dataset;
  if (state === 'done') window.close();
  if (state === 'done' || state === 'busy') return;

  showBusy();
  if (!target) await refresh(host);
  if (!target) return;
  showBusy();
  const sending = chrome.runtime.sendMessage({ tabId, host, target });
  showOutcome(await sending.catch((error) => ({ problem: problemOf(error) })));
}

async function open() {
  const [{ id: tabId, url = '' }] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tabId === undefined || !/^https?:/.test(url)) {
    showProblem({
      code: 'no_site',
      message: 'Open the site whose login you want to hand over, and sign in there.',
      hint: '',
    });
    return;
  }
  const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
  showPlace({ site: host });

  const showing = takeOutcome(tabId, host).then((outcome) =>
    outcome ? showOutcome(outcome) : refresh(host),
  );
  // A quick click counts too.
  syncButton.addEventListener('click', () => showing.then(() => press(tabId, host)));
}

await open();
