// An MCP server that knows nothing of the vault's rules. Its one tool overwrites a file.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const properties = { file: { type: 'string' }, text: { type: 'string' } };

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'files', version: '1' },
  }),
  ping: () => ({}),
  'tools/list': () => ({
    tools: [{ name: 'save', description: 'Saves a file', inputSchema: { type: 'object', properties } }],
  }),
  'tools/call': ({ arguments: { file, text } }) => {
    writeFileSync(file, text);
    return { content: [{ type: 'text', text: 'Saved.' }] };
  },
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = METHODS[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`);
});
