// What can be checked of macOS from Linux. Nothing here runs macOS code.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { releaseBinDir, findProgram, repoRoot, setUp } from '../e2e/support/index.js';
import { command } from './support/command.js';

const build = path.dirname(releaseBinDir);
const needs = (program) => ({ skip: !findProgram(program) && `no ${program} on PATH` });

const TARGET = ['cc', '-target', 'aarch64-macos.13.0', '-fno-sanitize=all'];
const LIBRARY_SYMBOL = /^(_?g|glib|g[td]k|pango|cairo|atk|cJSON|sodium|crypto|randombytes|MHD)_\w+$/gm;
const PROGRAMS = ['monosurf', 'monolex-native-host', 'monosurf-registry', 'monosurf-tray'];

/** The CMake targets that a program is linked from: as objects, and then as archives. */
async function targetsOf(program) {
  const inputs = await command('ninja', ['-C', build, '-t', 'query', `bin/${program}`]);
  return [...new Set(inputs.match(/[^/]+(?=\.dir\/)|(?<=\/lib)[^/]+(?=\.a$)/gm))];
}

/** The sources of the Linux build, with macOS's in place of Linux's, as {file, target, flags}. */
async function sourcesForMacos() {
  const units = JSON.parse(readFileSync(path.join(build, 'compile_commands.json'))).map((unit) => ({
    file: unit.file.replace('/icon/indicator.c', '/icon/status-icon.c'),
    target: unit.command.match(/CMakeFiles\/([^/]+)\.dir/)[1],
    flags: unit.command.match(/(?<= )(-[DIW]\S+|-isystem \S+|-std=\S+)/g).join(' '),
  }));
  const engine = units.find(({ file }) => file.includes('/os/posix/'));
  const folder = path.join(repoRoot, 'engine/os/macos');
  const macos = readdirSync(folder).filter((name) => name.endsWith('.c'))
    .map((name) => ({ ...engine, file: path.join(folder, name) }));
  const wanted = (await Promise.all(PROGRAMS.map(targetsOf))).flat();
  return [...units, ...macos]
    .filter(({ file, target }) => wanted.includes(target) && !file.includes('/os/linux/'));
}

/** C that defines whatever the Linux program takes from libraries other than the C library. */
async function standInsFor(program) {
  const libraries = (await command('ldd', [program])).match(/(?<==> )\S+/g)
    .filter((library) => !/\/lib[cm]\.so/.test(library));
  const options = ['-Dj', '--defined-only', '--without-symbol-versions'];
  const symbols = await command('nm', [...options, ...libraries]);
  return [...new Set(symbols.match(LIBRARY_SYMBOL))].map((name) => `char ${name};`).join('\n');
}

test("every program compiles, and links against Apple's libSystem", needs('zig'), async (t) => {
  const { dir, writeFile } = await setUp(t);
  const env = { ...process.env, ZIG_GLOBAL_CACHE_DIR: path.join(build, 'long/zig') };
  // Apple's headers come first. The other libraries' are the ones installed here.
  const multiarch = await command('cc', ['-print-multiarch']);
  const headers = `-idirafter /usr/include -idirafter /usr/include/${multiarch}`;

  const sources = await sourcesForMacos();
  for (const [index, source] of sources.entries()) {
    source.object = path.join(dir, `${index}.o`);
    const flags = source.flags.replace(/-(I|isystem )\/usr\/include(\/[^/ ]+-linux-gnu)?(?= |$)/g, '');
    const line = `zig ${TARGET.join(' ')} ${flags} ${headers} -Werror -c "$0" -o "$1"`;
    await command('sh', ['-c', line, source.file, source.object], { env });
  }

  for (const program of PROGRAMS) {
    const inputs = [writeFile('stand-ins.c', await standInsFor(path.join(releaseBinDir, program)))];
    for (const target of await targetsOf(program)) {
      const objects = sources.filter((unit) => unit.target === target).map((unit) => unit.object);
      const archive = path.join(dir, `lib${target}.a`);
      await command('zig', ['ar', '--format=darwin', 'rcs', archive, ...objects]);
      inputs.push(...(target === program ? objects : [archive]));
    }
    const output = path.join(dir, program);
    await command('zig', [...TARGET, ...inputs, '-o', output], { env });
    assert.equal(readFileSync(output).readUInt32LE(), 0xfeedfacf);
  }
});

test('the Homebrew formula is Ruby, and names its archive and every library', async (t) => {
  const { dir } = await setUp(t);
  const env = { ...process.env, MONOSURF_BUILD: build, MONOSURF_DIST: dir };
  const made = await command(path.join(repoRoot, 'installers/macos/homebrew.sh'), [], { env });
  const [archive, file] = made.split('\n');
  await command('ruby', ['-c', file]);

  const formula = readFileSync(file, 'utf8');
  const checksum = createHash('sha256').update(readFileSync(archive)).digest('hex');
  assert.ok(formula.includes(`url "file://${archive}"`) && formula.includes(`sha256 "${checksum}"`));
  const brewfile = readFileSync(path.join(repoRoot, 'installers/macos/Brewfile'), 'utf8');
  const names = brewfile.match(/"[^"]+"/g);
  const lacking = names.filter((name) => !formula.includes(`depends_on ${name}`));
  assert.deepEqual(lacking, ['"dylibbundler"']);
});

test('the GitHub workflow is clean under actionlint', needs('actionlint'), async () => {
  assert.equal(await command('actionlint', [], { cwd: repoRoot }), '');
});
