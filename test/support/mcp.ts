import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './vault';

/** The built server behind the official client. `call` gives a reply's JSON, with its other blocks as `blocks`. */
export async function connect(root, { agent = 'codex', name = 'test-client', clock, ...options } = {}) {
  const home = scratchFolder();
  const client = new Client({ name, version: '1.0.0' }, options);
  const args = [
    ...(clock ? clock.args : []),
    resolve('dist/signoff.js'),
    'mcp',
    '--vault',
    root,
    ...(agent ? ['--agent', agent] : []),
  ];
  const env = { HOME: home, USERPROFILE: home, TZ: process.env.TZ, ...clock?.env };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: home }));
  onTestFinished(() => client.close());

  async function call(tool, input = {}) {
    const { content, isError = false } = await client.callTool({ name: tool, arguments: input });
    const [first, ...blocks] = content.map(({ text }) => text);
    return tool === 'context' && !isError ? first : { ...JSON.parse(first), blocks, isError };
  }
  return { client, call };
}

/** For `connect`: a server on a machine in UTC, whose time the test sets. */
export function movableClock(start) {
  const file = join(scratchFolder(), 'shift');
  const set = (time) => writeFileSync(file, String(Date.parse(time) - Date.now()));
  set(start);
  return {
    set,
    args: ['--require', resolve('test/support/shifted-clock.cjs')],
    env: { CLOCK_FILE: file, TZ: 'UTC' },
  };
}
