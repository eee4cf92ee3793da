// Every command of the table, on a small input, through each interface that offers it.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { request } from '../../e2e/mcp/support.js';
import { Registry } from '../../e2e/registry/support.js';
import { hasItems, openInterfaces, timeCalls } from '../interfaces.js';

export const needsOneBrowser = true;

const NOT_TIMED = {
  login: 'a person signs in',
  bridge: 'it waits for a person to press Sync; the job `growth` times the native host',
};

const [domain, url] = ['a.test', 'https://a.test/'];
const PAGE = `<!doctype html><title>Shop</title><h1>Order</h1>
  <input id=box aria-label=Name> <select id=size><option>S<option>L</select>
  <input id=agree type=checkbox> <input id=photo type=file> <a id=get download href=/file>Get</a>
  <a href=/next>Next</a> <button id=ask onclick="confirm('Sure?')">Ask</button>
  <button id=save onclick="this.insertAdjacentHTML('afterend', '<p id=saved>Saved')">Save</button>
  <ul>${'<li><a href=/item>An item for sale</a>'.repeat(30)}</ul>
  <p style="height: 5000px"><script>console.log('Ready')</script>`;
const PLUGIN = {
  commands: {
    list: {
      url: '/',
      wait: 'li',
      extract_js: `[...document.querySelectorAll('li')].map((li) => ({ title: li.innerText }))`,
    },
    save: {
      intent: 'write',
      url: '/',
      actions: [{ click: '#save', sends: true }],
      evidence: { done: '#saved' },
    },
  },
};

const call = (path, values, check, more) => ({ path, values, check, ...more });

function pageCalls({ sandbox }) {
  const lines = sandbox.writeFile('lines.txt', 'version');
  return [
    { title: 'DOMAIN', site: domain, check: /list[^]*save/ },
    { title: 'DOMAIN COMMAND', site: domain, command: 'list', check: hasItems(30) },
    { title: 'DOMAIN WRITE', site: domain, command: 'save', writes: true, check: /done/ },
    call('browse', { url }, /An item for sale/),
    call('postcondition navigation', { url, control: 'Next', 'expect-url': '/next' }, /\/next/),
    call('postcondition toast', { url, control: 'Save', 'toast-text': 'Saved' }, /"ok":true/),
    call('batch', { file: lines }, /"exit_code":0/),
    call('mcp', {}, /site_read/, { input: request(1, 'tools/list') }),
  ];
}

function stepCalls({ sandbox, monosurf }) {
  const step = async (...words) => (await monosurf(words)).text();
  const holds = (script) => async () => (await sandbox.monosurf(['eval', script])).json() === true;
  const [photo, pdf, saved] =
    ['photo', 'a.pdf', 'saved'].map((name) => path.join(sandbox.tmp, name));
  sandbox.writeFile(photo, 'A photo');
  for (const file of [pdf, saved]) rmSync(file, { force: true });
  return [
    call('open', { url }, /Shop/),
    call('back', {}, holds(`location.pathname == '/'`), { before: () => step('open', `${url}2`) }),
    call('forward', {}, holds(`location.pathname == '/2'`)),
    call('tab', {}, /a\.test\/2/),
    call('snapshot', {}, /An item for sale/),
    call('get', { what: 'text', target: 'h1' }, /Order/),
    call('wait', { target: 'h1' }, /ready|there/i),
    call('eval', { script: 'document.links.length' }, /^32$/),
    call('screenshot', { file: 'view.png' }, /png/, { toolValues: {} }),
    call('pdf', { file: pdf }, () => readFileSync(pdf, 'latin1').startsWith('%PDF')),
    call('console', {}, /Ready/),
    call('network', {}, /a\.test\/2/),
    call('click', { target: '#save' }, holds(`document.querySelector('#saved') != null`)),
    call('dialog', { answer: 'accept' }, /accepted/, { before: () => step('click', '#ask') }),
    call('fill', { target: '#box', text: 'Ada' }, holds(`box.value == 'Ada'`)),
    call('type', { text: ' King' }, holds(`box.value == 'Ada King'`)),
    call('press', { key: 'Backspace' }, holds(`box.value == 'Ada Kin'`)),
    call('select', { target: '#size', option: ['L'] }, holds(`size.value == 'L'`)),
    call('check', { target: '#agree' }, holds('agree.checked')),
    call('hover', { target: 'h1' }, holds(`document.querySelector('h1:hover') != null`)),
    call('upload', { target: '#photo', file: [photo] }, holds('photo.files.length == 1')),
    call('download', { target: '#get', file: saved }, () => readFileSync(saved, 'utf8') === 'File'),
    call('scroll', {}, holds('scrollY > 0')),
    call('close', {}, /closed/i),
  ];
}

function siteCalls({ sandbox }, registry, token) {
  const forget = (site) => () => rmSync(sandbox.pluginPath(site), { force: true });
  return [
    call('sites', {}, /lobste\.rs/),
    call('sites help', {}, /extract_js/),
    call('sites schema', {}, /extract_js/),
    call('sites new', { url: 'https://new.test/' }, /new\.test/, { before: forget('new.test') }),
    call('sites sign', { domain: 'new.test' }, /checksum/, {
      before: () => sandbox.writePlugin('new.test', PLUGIN),
    }),
    call('sites verify', { domain }, /"OK"/),
    call('sites index', {}, /"sites":\d\d/),
    call('sites search', { query: ['tech news'] }, /ycombinator/),
    call('sites test', { domain }, /"items":30/),
    call('registry add', { url: registry.url, key: registry.key }, /"key"/),
    call('registry login', {}, /"token":true/, { input: token }),
    call('registry list', {}, /"token":true/),
    call('sites push', { domain }, /"publisher":"@ada"/),
    call('sites pull', { domain: 'p.test' }, /"top"/, { before: forget('p.test') }),
    call('sites reset', { domain: 'x.com' }, /"backup":"/, {
      before: () => sandbox.writePlugin('x.com', PLUGIN),
    }),
    call('doctor', {}, /starts and runs a script/, { runsBrowser: true }),
    call('registry rm', { url: registry.url }, /"removed"/),
  ];
}

function loginCalls({ sandbox }) {
  const site = { domain: 'b.test' };
  const cookies = [{ name: 'sid', value: '1', ...site }];
  const file = sandbox.writeFile('cookies.json', JSON.stringify(cookies));
  return [
    call('cookies import', { ...site, file }, /"cookies":1/),
    call('cookies list', {}, /"cookies":1/),
    call('cookies restore', site, /"restored":true/),
    call('cookies save', site, /"cookies":1/),
    call('cookies forget', site, /"forgotten":true/),
    call('grant', site, /"active"/),
    call('grants', {}, /b\.test/),
    call('revoke', site, /"revoked":1/),
    call('audit', {}, /"revoke"/),
    call('logout', site, /"cookies":1/),
    call('bridge uninstall', {}, /"registered":false/),
    call('bridge install', {}, /"registered":true/),
    call('bridge status', {}, /"installed":true/),
    call('bridge stop', {}, /^\[\]$/),
  ];
}

function otherCalls() {
  const profile = 'other';
  return [
    call('browsers', {}, /"version":"\d/, { runsBrowser: true }),
    call('profile new', { name: profile }, /"other"/),
    call('profile', {}, /"other"/),
    call('profile list', {}, /"other"/),
    call('profile set', { profile, idle: '5m' }, /"idle_seconds":300/),
    call('profile use', { profile }, /"default":"other"/),
    call('start', { profile }, /"running":true/),
    call('profile info', { profile }, /"running":true/),
    call('stop', { profile }, /"running":false/),
    call('profile rm', { profile, yes: true }, /"removed":true/),
    call('help', {}, /Usage/),
    call('docs', { topic: 'plugins' }, /extract_js/),
    call('completion', { shell: 'bash' }, /COMPREPLY/),
    call('version', {}, /\d+\.\d+\.\d+/),
  ];
}

/** The reference is written from the command table. */
async function assertAllAreCalled({ monosurf }, calls) {
  const reference = (await monosurf(['docs', 'reference'])).text();
  const paths = [...reference.matchAll(/^### `monosurf((?: [a-z]+)+)/gm)].map(([, p]) => p.trim());
  const known = [...calls.map(({ path }) => path), ...Object.keys(NOT_TIMED)].filter(Boolean);
  assert.deepEqual(known.sort(), paths.sort(), 'Each command needs one call here');
}

export async function measure(bench) {
  const { sandbox, monosurf } = bench;
  for (const host of [domain, 'new.test']) sandbox.server.route(`${host}/*`, PAGE);
  sandbox.server.route(`${domain}/file`, 'File');
  await sandbox.installPlugin(domain, PLUGIN);
  await bench.useProfile('new.test');
  (await monosurf(['grant', domain, '--write'])).exits(0);
  (await monosurf(['bridge', 'install'])).exits(0);
  const registry = await Registry.start(sandbox);
  await registry.upload('p.test');
  const token = await registry.developer('ada');

  const groups = [pageCalls, stepCalls, siteCalls, loginCalls, otherCalls]
    .map((group) => () => group(bench, registry, token));
  await assertAllAreCalled(bench, groups.flatMap((group) => group()));
  const interfaces = await openInterfaces(bench);
  const rows = [];
  for (const group of groups) rows.push(...await timeCalls(bench, interfaces, group));
  return { title: `Every command but ${Object.keys(NOT_TIMED).join(' and ')}`, rows };
}
