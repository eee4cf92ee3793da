import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { Sandbox, hang, releaseBinDir, repoRoot } from './support/index.js';

const example = path.join(repoRoot, 'app/library/example/websurf.c');

// Takes results as JSON, and cancels the command when a line arrives on stdin.
const CANCELLING_HOST = `
#include <monosurf.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
static void on_result(const char *json, size_t length, void *data) { printf("result %s\\n", json); }
static void on_error(const char *code, const char *m, const char *h, void *d) { puts(code); }
static void *cancel(void *monosurf) {
  char byte;
  if (read(0, &byte, 1) == 1) monosurf_cancel(monosurf);
  return NULL;
}
int main(int argc, const char **argv) {
  Monosurf *monosurf = monosurf_new("host");
  pthread_t thread;
  monosurf_on_result(monosurf, on_result, NULL);
  monosurf_on_error(monosurf, on_error, NULL);
  pthread_create(&thread, NULL, cancel, monosurf);
  int first = monosurf_run(monosurf, argc - 1, argv + 1);
  int second = monosurf_run(monosurf, 2, (const char *[]){"profile", "list"});
  printf("still here after %d and %d\\n", first, second);
}`;

let box;
let prefix;
const library = () => path.join(prefix, 'lib/libmonosurf.so');

async function compile(source, name) {
  const flags = '$(pkg-config --cflags --libs monosurf) -pthread';
  (await box.run('sh', ['-c', `cc "$0" ${flags} -o ${name}`, source])).exits(0);
  return path.join(box.dir, name);
}

before(async () => {
  box = await Sandbox.create();
  prefix = path.join(box.dir, 'prefix');
  (await box.run('cmake', ['--install', path.dirname(releaseBinDir), '--prefix', prefix])).exits(0);
  box.env.PKG_CONFIG_PATH = path.join(prefix, 'lib/pkgconfig');
  box.env.LD_LIBRARY_PATH = path.join(prefix, 'lib');
});
after(() => box.close());

test('the library exports its API and nothing else', async () => {
  const symbols = (await box.run('nm', ['-D', '--defined-only', '-j', library()])).text();
  const names = symbols.split('\n').filter((name) => !name.startsWith('MONOSURF_'));
  assert.ok(names.length >= 5);
  assert.deepEqual(names.filter((name) => !name.startsWith('monosurf_')), []);
});

test('the example builds with pkg-config and runs commands under its own name', async () => {
  const websurf = await compile(example, 'websurf');
  const url = box.server.route('a.test/', '<h1>run monosurf now</h1>');
  assert.equal((await box.run(websurf, ['browse', url])).text(), 'run monosurf now');

  const help = (await box.run(websurf, ['--help'])).text();
  assert.match(help, /Usage: websurf /);
  assert.doesNotMatch(help, /monosurf /);
  assert.match((await box.run(websurf, ['docs', 'plugins'])).text(), /websurf sites sign/);
  assert.match((await box.run(websurf, ['brwose'])).exits(2).stderr, /`websurf browse`/);
});

test('the example builds with the CMake package', async () => {
  box.writeFile('project/CMakeLists.txt', `
    cmake_minimum_required(VERSION 3.20)
    project(host C)
    find_package(MonoSurf REQUIRED)
    add_executable(host "${example}")
    target_link_libraries(host MonoSurf::monosurf)`);
  const configure = ['-S', 'project', '-B', 'out', '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`];
  (await box.run('cmake', configure)).exits(0);
  (await box.run('cmake', ['--build', 'out'])).exits(0);
  assert.match((await box.run(path.join(box.dir, 'out/host'), ['--version'])).text(), /\d\.\d/);
});

test('a host gets results as JSON, can cancel, and outlives every failure', async () => {
  const host = await compile(box.writeFile('host.c', CANCELLING_HOST), 'host');
  const never = box.server.route('a.test/stuck', hang);
  const stuck = box.spawn(host, ['browse', never], { input: null });
  await box.server.requested('a.test/stuck');
  stuck.child.stdin.end('\n');
  assert.equal((await stuck.finished()).text(), 'cancelled\nresult []\nstill here after 1 and 0');

  (await box.monosurf(['profile', 'new', 'work'])).exits(0);
  const url = box.server.route('a.test/list', '<p>one');
  const read = await box.run(host, ['browse', url, '--extract', 'p', '--profile', 'work']);
  assert.match(read.text(), /^result \[\{"text":"one"\}\]\n.*"running":true/);
});
