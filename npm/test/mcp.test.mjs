// The official client against `heapsnap mcp`. tests/python/test_mcp.py has the protocol's corners.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { COMMAND, SAMPLES, lineOf } from './support.mjs';

const WORKLOAD = process.env.HEAPSNAP_WORKLOAD;
const LONGEST_REPLY = 20_000;

async function connect(t, mode) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const env = { ...process.env };
  await client.connect(new StdioClientTransport({ command: COMMAND, args: ['mcp'], env }));
  t.after(() => client.close());
  return client;
}

for (const mode of ['legacy', { pin: '2026-07-28' }]) {
  test(`from three snapshots to the line, in ${JSON.stringify(mode)}`, async (t) => {
    const client = await connect(t, mode);
    const { tools } = await client.listTools();
    assert.ok(tools.some(({ name }) => name === 'leaks'));
    const { content } = await client.callTool({ name: 'leaks', arguments: { files: SAMPLES, sources: 'samples' } });
    const line = lineOf('samples/chat-server.js', 'this.sessions.set(');
    assert.match(content[0].text, new RegExp(`chat-server.js:${line}\\b`));
  });
}

test('no default reply on a large heap is long', { skip: !WORKLOAD && 'HEAPSNAP_WORKLOAD names no snapshot' }, async (t) => {
  const client = await connect(t, 'legacy');
  const required = { file: WORKLOAD, files: [WORKLOAD, WORKLOAD], class: 'Object', target: 'Object', node: '@1', fields: ['id'] };
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    for (const json of [false, true]) {
      const given = Object.fromEntries(inputSchema.required.map((key) => [key, required[key] ?? 'a']));
      const reply = await client.callTool({ name, arguments: { ...given, json } }, { timeout: 600_000 });
      const size = Buffer.byteLength(JSON.stringify(reply));
      t.diagnostic(`${name}${json ? ' as JSON' : ''}: ${size} bytes${reply.isError ? ', an error' : ''}`);
      assert.ok(size <= LONGEST_REPLY);
    }
  }
});
