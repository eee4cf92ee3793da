// Checks the named C files, given relative to the project's root, against the architecture's rules.
import { readFileSync } from 'node:fs';
import path from 'node:path';

/** Lowest first. A module includes only itself and those before it. */
const MODULES = [
  'base', 'os', 'cookie', 'plugin', 'cdp', 'store', 'browser', 'keeper', 'page', 'bridge',
  'session', 'site', 'command',
];

const COMMENT_OR_LITERAL = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const INCLUDE = /^\s*#\s*include\s*"([^"/]+)\//;
const PLATFORM_TEST =
  /^\s*#\s*(if|elif).*\b(_WIN\d+|_MSC_VER|__(APPLE|MACH|linux|unix|MINGW\d+|\w+BSD)__|G_OS_\w+)\b/;
const PRINT_OR_EXIT =
  /(?<![\w.>])((v?printf|puts|putchar|perror|g_print|g_printerr|exit)\s*\(|std(out|err)\b)/;

/**
 * @param {string} file
 * @param {string} included The first folder of an included path.
 * @returns {string | undefined} Why the file may not include it.
 */
function includeFault(file, included) {
  const [top, module] = file.split('/');
  if (top === 'native-host' && included === 'cdp') return 'the native host may not use cdp/';
  if (top !== 'engine') return undefined;
  const isAbove = ['..', 'app', 'native-host'].includes(included) ||
    MODULES.indexOf(included) > MODULES.indexOf(module);
  return isAbove ? `${module}/ may not include from ${included}/` : undefined;
}

/**
 * @param {string} file
 * @param {string} line
 * @param {string} code The same line without its comments and literals.
 * @returns {string | undefined}
 */
function lineFault(file, line, code) {
  const included = line.match(INCLUDE)?.[1];
  if (included) return includeFault(file, included);
  if (PLATFORM_TEST.test(code) && !/^(engine\/os|app\/tray)\//.test(file)) {
    return 'code for one platform belongs in engine/os/';
  }
  if (PRINT_OR_EXIT.test(code) && file.startsWith('engine/')) {
    return 'the engine never prints or exits; return a result or an error';
  }
  return undefined;
}

/**
 * @param {string} file
 * @returns {string[]} One message for each broken rule.
 */
function faultsOf(file) {
  const [top, module] = file.split('/');
  if (top === 'engine' && !MODULES.includes(module)) {
    return [`${file}: not in a known module; give it a place in scripts/check-layers.js`];
  }
  if (/^utils?\.[ch]$/.test(path.basename(file))) return [`${file}: name the file for its job`];

  const source = readFileSync(file, 'utf8');
  const code = source.replace(COMMENT_OR_LITERAL, (text) => text.replace(/./g, '')).split('\n');
  return source.split('\n').flatMap((line, index) => {
    const fault = lineFault(file, line, code[index]);
    return fault ? [`${file}:${index + 1}: ${fault}`] : [];
  });
}

const faults = process.argv.slice(2).flatMap(faultsOf);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
