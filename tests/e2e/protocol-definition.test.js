// What the engine says to a browser and listens for, against that browser's own definition.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { repoRoot, setUp } from './support/index.js';

const DEPRECATED_WITHOUT_SUCCESSOR = [
  'Page.downloadWillBegin', // Browser.downloadWillBegin does not say whose tab a frame is in
  'Page.frameScheduledNavigation', // nothing else tells of a refresh before it is due
];

/** Each "Domain.name" of the engine, with the literal of its parameters where that follows. */
function* mentions() {
  const engine = path.join(repoRoot, 'engine');
  for (const file of readdirSync(engine, { recursive: true })) {
    if (!/^(?!os\b).*\.c$/.test(file)) continue;
    const source = readFileSync(path.join(engine, file), 'utf8').replace(/"\n\s*"/g, '');
    for (const [, name, literal] of source.matchAll(/"([A-Z]\w+\.[a-z]\w+)"(?:,\s*"(\{.*?\})")?/g)) {
      if (name.startsWith('Keeper.')) continue;
      const json = literal?.replaceAll("'", '"').replace(/%[a-z]+/g, (format) => `"${format}"`);
      yield { file, name, params: json && !json.includes('" ') ? JSON.parse(json) : null };
    }
  }
}

const FORMATS = {
  '%s': ['string'], '%i': ['boolean'], '%d': ['integer', 'number'], '%f': ['number'],
};

function fits(value, { type, enum: choices }) {
  if (value === '%p') return true;
  if (typeof value === 'string' && value in FORMATS) return FORMATS[value].includes(type);
  if (choices) return choices.includes(value);
  if (Number.isInteger(value)) return type === 'integer' || type === 'number';
  return type === (Array.isArray(value) ? 'array' : typeof value);
}

test('every call and event of the engine is in the protocol', async (t) => {
  const { httpUrl } = await (await setUp(t)).startChromium();
  const { domains } = await (await fetch(`${httpUrl}/json/protocol`)).json();
  const defined = new Map(domains.flatMap(({ domain, commands, events = [], types = [] }) =>
    [...commands, ...events, ...types].map((item) => [`${domain}.${item.name ?? item.id}`, item])));

  function* faultsOf({ name, params }) {
    const { parameters = [], deprecated } = defined.get(name) ?? {};
    if (!defined.has(name)) yield 'is unknown';
    if (deprecated && !DEPRECATED_WITHOUT_SUCCESSOR.includes(name)) yield 'is deprecated';
    for (const parameter of params ? parameters : []) {
      if (!parameter.optional && !(parameter.name in params)) yield `lacks ${parameter.name}`;
    }
    for (const [key, value] of Object.entries(params ?? {})) {
      const parameter = parameters.find((known) => known.name === key && !known.deprecated);
      const { $ref } = parameter ?? {};
      const shape = defined.get($ref) ?? defined.get(`${name.split('.')[0]}.${$ref}`) ?? parameter;
      if (!shape || !fits(value, shape)) yield `does not take ${key}: ${value}`;
    }
  }

  const all = [...mentions()];
  assert.ok(all.filter(({ params }) => params).length > 50, 'the calls were not found');
  const faults = all.flatMap((mention) =>
    [...faultsOf(mention)].map((fault) => `${mention.file}: ${mention.name} ${fault}`));
  assert.deepEqual(faults, []);
});
