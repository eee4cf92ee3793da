import path from 'node:path';
import { repoRoot } from '../support/index.js';

/** Holds, for each release, `home` as it made it and `facts.json` about what is in there. */
export const KEPT = path.join(repoRoot, 'tests/fixtures/data-folders');

/** A token is bound to its registry's address, so this one is fixed. */
export const REGISTRY = new URL('http://127.0.0.1:24817');

/** What these commands printed in that release, they must print in every later one. */
export const LISTINGS = {
  'profile list': ['name', 'default', 'headed', 'port', 'idle_seconds', 'created'],
  'cookies list': ['profile', 'domain', 'cookies', 'state', 'source', 'saved', 'origins'],
  'grants': ['profile', 'domain', 'access', 'state', 'granted', 'expires', 'origins'],
  'audit': ['time', 'profile', 'domain', 'action', 'detail'],
  'registry list': ['url', 'key'],
  'sites verify a.test': ['state', 'source', 'verified', 'origins', 'commands'],
  'sites verify pulled.test': ['state', 'source', 'verified', 'origins', 'commands'],
};
