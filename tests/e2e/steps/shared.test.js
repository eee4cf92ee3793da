import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { connect } from '../mcp/support.js';
import { chromiumPath, filesUnder, freePort, until } from '../support/index.js';
import { setUpSteps } from './support.js';

const attachment = (name) => ({ 'content-disposition': `attachment; filename=${name}` });

test("steps in a profile with a port keep the person's downloads, and only those", async (t) => {
  const box = await setUpSteps(t);
  const { server, step, monosurf } = box;
  const port = await freePort();
  Object.assign(box.env, { MONOSURF_PROFILE: 'work', MONOSURF_BROWSER: chromiumPath });
  (await monosurf(['profile', 'new', 'work', '--port', `${port}`])).exits(0);
  (await monosurf(['grant', 'a.test', '--write'])).exits(0);
  const folder = path.dirname(box.writeFile('home/Downloads/quick.txt', 'older'));
  const has = (name, text) => until(name, () =>
    existsSync(path.join(folder, name)) && readFileSync(path.join(folder, name), 'utf8') === text);
  const personOpens = (url) => fetch(`http://127.0.0.1:${port}/json/new?${url}`, { method: 'PUT' });

  const unfinished = {};
  server.route('a.test/gate', (request, response) => {
    unfinished.gate = response;
  });
  server.route('a.test/own', { headers: attachment('own.txt'), body: 'own' });
  server.route('b.test/quick', { headers: attachment('quick.txt'), body: 'quick' });
  server.route('b.test/slow', (request, response) => {
    response.writeHead(200, attachment('slow.txt')).write('x'.repeat(5000));
    unfinished.slow = response;
  });
  server.route('a.test/inner', '<a href=/own>Inner</a>');
  server.route('a.test/', `<input aria-label=Name><a href=/own>Own</a>
    <a href=/own target=_blank>Aside</a><iframe src=/inner></iframe>`);

  await step('open', 'a.test');
  assert.equal(await step('fill', 'label=Name', 'Ada'), 'filled textbox "Name"');
  await step('download', 'link=Own', 'saved');
  assert.equal(readFileSync(path.join(box.dir, 'saved'), 'utf8'), 'own');

  const { ok } = await connect(box, ['--session', 'default', '--timeout', '50']);
  for (const link of ['Own', 'Inner', 'Aside']) await ok('click', { target: `link=${link}` });
  const acting = ok('eval', { script: `(await fetch('/gate')).status` });
  await server.requested('a.test/gate');
  await personOpens('https://b.test/quick');
  await has('quick (1).txt', 'quick');
  await personOpens('https://b.test/slow');
  const caught = () => filesUnder(box.home)
    .filter((name) => path.basename(path.dirname(name)) === 'downloads');
  await until('the slow download to begin', () => caught().length > 0);
  unfinished.gate.end();
  await acting;
  await step('close');
  unfinished.slow.end('end');

  await has('slow.txt', `${'x'.repeat(5000)}end`);
  await has('quick.txt', 'older');
  assert.deepEqual(readdirSync(folder), ['quick (1).txt', 'quick.txt', 'slow.txt']);
  await until('nothing to be left behind', () => caught().length === 0);
});
