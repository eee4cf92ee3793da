import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { hang, html } from '../support/index.js';
import { warmSandbox } from './support.js';

const GAP = '<div style="height: 3000px"></div>';
const HEADER = '<header style="position: fixed; top: 0; height: 60px; width: 100%">Site</header>';
const LINK = '<p style="margin-top: 99px"><a href="#plans"> See\n <b>plans</b></a></p>';
const PLANS = `${GAP}<h2 id="plans">Our plans</h2>${GAP}`;

// Most failures are only certain at the deadline, so all cases run side by side.
describe('postconditions', { concurrency: true }, async () => {
  const sandbox = await warmSandbox();
  const { server, monosurf } = sandbox;
  let pages = 0;
  const prove = (kind, page, options) => monosurf(
    ['postcondition', kind, server.route(`a.test/${++pages}`, `<!doctype html>${page}`), '--json',
      ...options]);
  const navigate = (page, to, ...options) =>
    prove('navigation', page, ['--control', 'See plans', '--expect-url', to, ...options]);
  const toast = (page, ...options) =>
    prove('toast', page, ['--control', 'Save', '--toast-text', 'Saved', ...options]);
  const button = (code) => `<button onclick="${code}">Save</button><p id="note"></p>`;

  test('a fragment is measured once smooth scrolling has ended', async () => {
    const style = '<style>html { scroll-behavior: smooth; scroll-padding-top: 80px }</style>';
    const run = await navigate(style + HEADER + LINK + PLANS, '#plans', '--target-text', 'Our');
    const { ok, history, scroll, target } = run.json();
    assert.deepEqual([ok, history.change, target.header_bottom], [true, 'advanced', 60]);
    assert.ok(scroll.y > 3000 && Math.abs(target.clearance - 20) <= 2, run.stdout);
  });

  test('a new document, pushState and the back/forward cache all arrive', async () => {
    server.route('a.test/next', '<h1>Next</h1>');
    server.route('a.test/bounce',
      '<script>onload = () => setTimeout(() => history.back())</script>');
    const push = `<button onclick="event.isTrusted && history.pushState(0, '', '/pushed')">`;
    const comeBack = `<a href="/bounce">See plans</a><script>onpageshow = (event) =>
      event.persisted && history.replaceState(0, '', '/restored')</script>`;
    const { wsUrl } = await sandbox.startChromium();
    const runs = await Promise.all([
      navigate('<a href="/next">See plans</a>', '/next', '--target', 'h1', '--ephemeral'),
      navigate(`${push}See plans</button>`, 'a.test/pushed'),
      navigate(comeBack, '/restored', '--cdp-url', wsUrl),
    ]);
    assert.deepEqual(runs.map((run) => run.json().url),
      ['next', 'pushed', 'restored'].map((path) => `https://a.test/${path}`));
  });

  test('a toast that shows for 100 ms is caught, after one click', async () => {
    const flash = `navigator.sendBeacon('/clicked'); note.textContent = 'Draft Saved! Do not close';
      setTimeout(() => note.remove(), 100)`;
    server.route('a.test/clicked', { status: 204 });
    const page = `${button(flash)}Not Saved`;
    assert.equal((await toast(page)).json().toast, 'Draft Saved! Do not close');
    await server.requested('a.test/clicked');
    assert.equal(server.requestsTo('a.test/clicked').length, 1);
  });

  test('each failure has its own reason', async () => {
    server.route('a.test/hangs', hang);
    server.route('a.test/broken', html('Oops', { status: 500 }));
    const cover = '<div style="position: fixed; inset: 0; background: white"></div>';
    const stays = '<a href="#plans" onclick="history.pushState(0, \'\', href); return false">';
    const refused = "note.textContent = 'Saved'; fetch('/broken', { method: 'POST' })";
    const denials = `note.innerHTML = '<p>Not Saved<p>Could not be <b>Saved</b>' +
      '<p>Saved with errors<p>0 Savedrafts'`;
    const toPlans = (page, ...options) => navigate(page, '#plans', ...options);
    const cases = [
      ['ambiguous', 3, toPlans(LINK + LINK + PLANS)],
      ['covered', 3, toPlans(LINK + PLANS + cover)],
      ['control_missing', 4, toPlans('<a href="#plans">See plans now</a>')],
      ['url_unchanged', 3, toPlans('<button>See plans</button>')],
      ['url_drift', 3, toPlans('<a href="#token=s3cret">See plans</a>')],
      ['target_missing', 3, toPlans(LINK)],
      ['target_text', 3, toPlans(LINK + PLANS, '--target-text', 'Prices')],
      ['target_off_screen', 3, toPlans(`${stays}See plans</a>${PLANS}`)],
      ['target_under_header', 3, toPlans(HEADER + LINK + PLANS)],
      ['target_covered', 3, toPlans(`${LINK + PLANS}<style>
        :target + div { margin-top: -60px; position: relative }
        </style>`)],
      ['target_hidden', 3, toPlans(`${LINK}<h2 id="plans" hidden>Our plans</h2>`)],
      ['target_ambiguous', 3, toPlans(`${LINK}<h2>One</h2><h2>Two</h2>`, '--target', 'h2')],
      ['no_effect', 3, navigate('<button>See plans</button>', '#')],
      ['unsettled', 4, toPlans(`${LINK}<h2 id="plans">0</h2><script>
        (function count() { plans.textContent++; requestAnimationFrame(count); })()</script>`)],
      ['timeout', 4, toPlans('<a href="/hangs">See plans</a>')],
      ['http_status', 7, navigate('<a href="/broken">See plans</a>', '/broken')],
      ['toast_missing', 3, toast(`${button('old.outerHTML += ``')}<p id="old">Saved`)],
      ['toast_missing', 3, toast(button(refused))],
      ['toast_missing', 3, toast(button(denials))],
      ['url_drift', 3, toast(button("history.pushState(0, '', '/x'); note.append('Saved')"))],
      ['disabled', 3, toast('<button disabled>Save</button>')],
    ];
    const runs = await Promise.all(cases.map(([, , run]) => run));
    const outcome = (run) => [run.code && run.error(run.code).code, run.code];
    assert.deepEqual(runs.map(outcome), cases.map(([reason, code]) => [reason, code]));
    assert.equal(runs.at(-1).error(3).message, '"Save" is disabled');
    assert.match(JSON.parse(runs[4].stdout).url, /#token=\*{3}$/);
    const measured = JSON.parse(runs[8].stdout);
    assert.ok(!measured.ok && measured.target.clearance < -50, runs[8].stdout);
  });
});
