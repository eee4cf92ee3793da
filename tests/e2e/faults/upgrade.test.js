import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import test from 'node:test';
import { echo } from '../login/support/account.js';
import { assertItems } from '../sites/support.js';
import { findProgram, setUp, takeTurnAt } from '../support/index.js';
import { KEPT, REGISTRY } from './kept-folders.js';

/** Stands where the folder's registry was. Resolves with the credentials that it is sent. */
async function startRegistry(t) {
  const credentials = [];
  const server = http.createServer((request, response) => {
    credentials.push(request.headers.authorization);
    response.writeHead(503).end();
  });
  t.after(() => server.close());
  await takeTurnAt(t, REGISTRY.port);
  await once(server.listen(REGISTRY.port, REGISTRY.hostname), 'listening');
  return credentials;
}

const releases = readdirSync(KEPT).filter((name) => /^\d/.test(name));
assert.ok(releases.length > 0);

for (const release of releases) {
  test(`the data folder of release ${release} opens whole`, async (t) => {
    const { home, env, server, monosurf, pluginPath, writeFile } = await setUp(t);
    env.MONOSURF_BROWSER ??= findProgram('chromium-headless-shell');
    cpSync(path.join(KEPT, release, 'home'), home, { recursive: true });
    const { token, listings } = JSON.parse(readFileSync(path.join(KEPT, release, 'facts.json')));
    const json = async (line) => (await monosurf([...line.split(' '), '--json'])).json();

    for (const [line, rows] of Object.entries(listings)) assertItems(await json(line), rows);
    assertItems(await json('sites verify lobste.rs'), [{ state: 'OK', source: 'bundled' }]);

    server.route('a.test/me', echo);
    server.route('pulled.test/', 'ok');
    assert.deepEqual(await json('a.test me'), [{ sent: 'sid=kept; wide=too' }]);
    assert.deepEqual(await json('pulled.test top'), [{ title: 'one' }]);

    writeFile(pluginPath('pulled.test'), '{}');
    await json('sites reset pulled.test');
    assertItems(await json('sites verify pulled.test'), [{ state: 'OK', source: 'openclis' }]);

    const credentials = await startRegistry(t);
    await monosurf(['sites', 'push', 'a.test']);
    assert.ok(credentials.includes(`Bearer ${token}`));
  });
}
