// The ways in which a caller can run a command. Each returns the result as the caller gets it.
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { binDir } from '../e2e/support/index.js';

/** Starts a program that answers each line of its input with one of its own. */
function converse(bench, args) {
  const { child } = bench.sandbox.start(args, { input: null });
  child.stdout.removeAllListeners('data');
  const lines = createInterface({ input: child.stdout });
  bench.sandbox.defer(() => child.stdin.end() && once(child, 'exit'));
  return async (message) => {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    return JSON.parse((await once(lines, 'line'))[0]);
  };
}

/** Each runs `domain command` and returns its items. A batch and the server stay open. */
export function siteCommandInterfaces(bench, site, command) {
  const words = [site, command, '--json'];
  const example = path.join(binDir, '../app/library/websurf');
  const batch = converse(bench, ['batch']);
  const mcp = converse(bench, ['mcp']);
  const params = { name: 'site_read', arguments: { site, command } };
  return {
    CLI: async () => (await bench.monosurf(words)).json(),
    library: async () => (await bench.sandbox.run(example, words)).json(),
    batch: async () => (await batch(words)).result,
    MCP: async () => {
      const { result } = await mcp({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
      return JSON.parse(result.content[0].text.split('\n')[1]);
    },
  };
}
