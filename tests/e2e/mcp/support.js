import assert from 'node:assert/strict';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { binDir } from '../support/index.js';

/** The text between the marks of untrusted content, which every result must have. */
export function untrusted(result) {
  const marked = result.content[0].text.match(/^<(untrusted-\w{8})>\n(.*)<\/\1>$/ms);
  assert.ok(marked, result.content[0].text);
  return marked[2].trimEnd();
}

/** Connects the official client to `monosurf mcp`. Steps name a session where they must. */
export async function connect(box, args = [], mode = { pin: '2026-07-28' }) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport({
    command: path.join(binDir, 'monosurf'), args: ['mcp', ...args], env: box.env, cwd: box.dir,
  }));
  box.defer(() => client.close());
  const { tools } = await client.listTools();
  const steps = tools.filter((tool) => tool.inputSchema.required?.includes('session'));
  const session = (name) => steps.some((step) => step.name === name) && { session: 'one' };
  const call = (name, values) =>
    client.callTool({ name, arguments: { ...session(name), ...values } });
  return {
    client,
    call,
    async ok(name, values) {
      const result = await call(name, values);
      assert.equal(result.isError, false, result.content[0].text);
      return untrusted(result);
    },
    async fails(code, name, values) {
      const result = await call(name, values);
      assert.equal(result.isError, true, result.content[0].text);
      assert.match(result.content[0].text, new RegExp(`^Failed: \\w+ \\(exit ${code}\\)`));
      return untrusted(result);
    },
  };
}

export const request = (id, method, params) =>
  JSON.stringify({ jsonrpc: '2.0', id, method, params });
export const toolCall = (id, name, values) =>
  request(id, 'tools/call', { name, arguments: values });
export const replies = (result) => result.text().split('\n').map((line) => JSON.parse(line));
