// The ways in which a caller can run a command. A call is `{path, values, input}`, with its values
// by name; that of a site's command has `site`, `command` and `limit` in place of `path`. An
// interface takes one and gives `{ms, text}`, or nothing if it does not offer that command.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { untrusted } from '../e2e/mcp/support.js';
import { binDir, patiently } from '../e2e/support/index.js';

const EXAMPLE = path.join(binDir, '../app/library/websurf');

function wordsOf({ path, site, command, limit, values }) {
  const options = Object.entries({ ...values, limit }).flatMap(([name, given]) =>
    [given ?? []].flat().map((value) => (value === true ? `--${name}` : `--${name}=${value}`)));
  return [...(path?.split(' ') ?? [site, command].filter(Boolean)), ...options, '--json'];
}

function toolOf({ path, site, command, writes, limit, values = {}, toolValues = values }) {
  if (path) return { name: path.replaceAll(' ', '_'), arguments: toolValues };
  if (!command) return { name: 'site_commands', arguments: { site } };
  const name = writes ? 'site_write' : 'site_read';
  return { name, arguments: { site, command, args: values, limit } };
}

/** Times `ask`, but not `read`, which makes text of its answer. */
export async function timed(ask, read) {
  const start = performance.now();
  const answer = await ask();
  return { ms: performance.now() - start, text: read(answer) };
}

/** Starts a program that answers each line of its input with one of its own. */
function converse({ sandbox }, args) {
  const { child } = sandbox.start(args, { input: null });
  child.stdout.removeAllListeners('data');
  const lines = createInterface({ input: child.stdout });
  return async (message) => {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    return (await patiently(`an answer from ${args[0]}`, once(lines, 'line')))[0];
  };
}

function readBatchLine(line) {
  const { exit_code: code, result } = JSON.parse(line);
  assert.equal(code, 0, line);
  return JSON.stringify(result);
}

function readToolResult(line) {
  const { result } = JSON.parse(line);
  assert.equal(result?.isError, false, line);
  return result.content[1]?.mimeType ?? untrusted(result);
}

/** The batch and the MCP server stay open. The library's example is a whole process. */
export async function openInterfaces(bench) {
  const { sandbox } = bench;
  const batch = converse(bench, ['batch']);
  const mcp = converse(bench, ['mcp', '--session', 'default', '--files', sandbox.tmp]);
  const request = (method, params) => mcp({ jsonrpc: '2.0', id: 1, method, params });
  const tools = JSON.parse(await request('tools/list')).result.tools.map(({ name }) => name);
  const textOf = (result) => result.text();
  // Only the CLI has a standard input to give to a command.
  return {
    CLI: (call) => timed(() => bench.monosurf(wordsOf(call), { input: call.input }), textOf),
    library: (call) => !call.input && timed(() => sandbox.run(EXAMPLE, wordsOf(call)), textOf),
    batch: (call) =>
      !call.input && call.path !== 'batch' && timed(() => batch(wordsOf(call)), readBatchLine),
    MCP: (call) => tools.includes(toolOf(call).name) &&
      timed(() => request('tools/call', toolOf(call)), readToolResult),
  };
}

/** A command's peak takes in the children that it waits for, so one that `runsBrowser` has none. */
async function weigh({ sandbox }, call) {
  const words = ['-f', '%M', 'monosurf', ...wordsOf(call)];
  const result = await sandbox.run('time', words, { input: call.input });
  const kilobytes = Number(result.stderr.match(/(\d+)\n$/)[1]);
  return { text: result.text(), memory: !call.runsBrowser && kilobytes / 1024 };
}

/**
 * Runs the calls of `makeCalls()` in their order through each interface in turn, and returns the
 * rows of a table. A call also has a `title` unless that is its path, and `check(text)` or a
 * pattern; `before()` runs untimed. The CLI stands in, uncounted, for an interface that lacks a
 * command. The first round warms up, and takes the CLI's peak memory.
 */
export async function timeCalls(bench, interfaces, makeCalls, runs = bench.longRuns) {
  const rows = new Map();
  const attempt = async (name, call, run = interfaces[name]) => {
    bench.ending.signal.throwIfAborted();
    await call.before?.();
    const own = await run(call);
    const { text } = own || await interfaces.CLI(call);
    const isRight = call.check instanceof RegExp ? call.check.test(text) : await call.check(text);
    assert.ok(isRight, `${call.title ?? call.path} through ${name} gave: ${text?.slice(0, 500)}`);
    return own || {};
  };

  for (const call of makeCalls()) {
    const title = call.title ?? call.path;
    const { memory } = await attempt('CLI', call, () => weigh(bench, call));
    rows.set(title, { title, times: {}, memory });
  }
  for (let run = 0; run < runs; run++) {
    const offersAny = (name) => [...rows.values()].some(({ times }) => times[name]);
    for (const name of Object.keys(interfaces).filter((each) => run === 0 || offersAny(each))) {
      for (const call of makeCalls()) {
        const { ms } = await attempt(name, call);
        if (ms) (rows.get(call.title ?? call.path).times[name] ??= []).push(ms);
      }
    }
  }
  return [...rows.values()];
}

/** A check for a list of `count` items. The tray shows only their number. */
export const hasItems = (count) => (text) =>
  Number(text.match(/^(\d+) results?$/)?.[1] ?? JSON.parse(text.split('\n')[0]).length) === count;
