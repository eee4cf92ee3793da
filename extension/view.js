// Draws the popup. Everything that comes from a page or the host goes in as text.

/** @typedef {'ready' | 'busy' | 'done' | 'waiting' | 'failed'} State */

/** @type {Record<string, [State, string]>} */
const HEADINGS = {
  no_site: ['waiting', 'No site in this tab'],
  no_host: ['failed', 'MonoSurf is not connected'],
  not_armed: ['waiting', 'MonoSurf is not expecting a login'],
  wrong_site: ['waiting', 'MonoSurf expects another site'],
  signed_out: ['failed', 'You are not signed in here'],
  denied: ['failed', 'Access was not allowed'],
};

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const syncButton = /** @type {HTMLButtonElement} */ (element('sync'));

/**
 * Splits a hint at its backticks. A command that ends it gets a line of its own, to copy.
 * @param {string} hint
 */
function withCommands(hint) {
  return hint.split('`').map((text, index, parts) => {
    if (index % 2 === 0) return text;
    const className = index === parts.length - 2 && hint.endsWith('`') ? 'alone' : '';
    return Object.assign(document.createElement('code'), { textContent: text, className });
  });
}

/**
 * @param {State} state
 * @param {string} heading
 * @param {string} detail
 */
function show(state, heading, detail, hint = '') {
  document.body.dataset.state = state;
  element('heading').textContent = heading;
  element('detail').textContent = detail.replace(/(?<!\.)$/, '.');
  element('hint').replaceChildren(...withCommands(hint));
  // Unlike `disabled`, this lets the button keep the keyboard's focus.
  syncButton.ariaDisabled = String(state === 'busy');
  syncButton.textContent = state === 'done' ? 'Close' : 'Sync';
}

/** @param {{site: string, profile?: string, origins?: string[]}} place */
export function showPlace({ site, profile = '', origins = [] }) {
  element('site').textContent = site;
  element('origins').textContent = origins.join(', ');
  element('profile').textContent = profile;
}

/** @param {import('./host.js').Target} target */
export function showReady(target) {
  const { seconds_left: seconds } = target;
  const time = seconds === null ? 'until you stop it' : `for ${Math.ceil(seconds / 60)} more min`;
  showPlace(target);
  show(
    'ready',
    `Armed ${time}`,
    'Sync copies this site’s cookies to the profile, and lets its commands read the site as you.',
  );
}

export function showBusy() {
  show('busy', 'Syncing…', 'If the browser asks for access to this site, choose Allow.');
}

/** @param {import('./host.js').Receipt} receipt */
export function showReceipt({ cookies, site }) {
  show(
    'done',
    `${cookies} ${cookies === 1 ? 'cookie' : 'cookies'} copied`,
    'They are stored encrypted on this computer.',
    `If the site still asks you to sign in, run \`monosurf login ${site}\``,
  );
}

/** @param {import('./host.js').Problem} problem */
export function showProblem({ code, message, hint }) {
  const [state, heading] = HEADINGS[code] ?? ['failed', 'Nothing was copied'];
  show(state, heading, message, hint);
  syncButton.disabled = code === 'no_site';
}
