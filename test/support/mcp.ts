import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { onTestFinished, vi } from 'vitest';
import { serve } from '../../pkg/cli/mcp/server';
import { fakeTerminal, SCRIPT } from './signoff';
import { scratchFolder } from './vault';

/**
 * The server behind the official client: in this process, or with `built` in its own.
 * `call` gives a reply's JSON, with its other blocks as `blocks`.
 */
export async function connect(
  root,
  { agent = 'codex', name = 'test-client', built = false, ...options } = {},
) {
  const home = scratchFolder();
  const client = new Client({ name, version: '1.0.0' }, options);
  const place = { cwd: home, env: { HOME: home, USERPROFILE: home, TZ: process.env.TZ } };
  await client.connect((built ? toBuilt : toThisProcess)(root, agent || undefined, place));
  onTestFinished(() => client.close());

  async function call(tool, input = {}) {
    const { content, isError = false } = await client.callTool({ name: tool, arguments: input });
    const [first, ...blocks] = content.map(({ text }) => text);
    return tool === 'context' && !isError ? first : { ...JSON.parse(first), blocks, isError };
  }
  return { client, call };
}

function toBuilt(vault, agent, place) {
  const args = [SCRIPT, 'mcp', '--vault', vault, ...(agent ? ['--agent', agent] : [])];
  return new StdioClientTransport({ command: process.execPath, args, ...place });
}

function toThisProcess(vault, agent, place) {
  const terminal = fakeTerminal(['mcp'], place);
  serve(terminal, { vault, agent });
  onTestFinished(() => void terminal.stdin.end());
  // Both ends frame their messages alike, and only the server's transport takes streams.
  return new StdioServerTransport(terminal.stdout, terminal.stdin);
}

/** Puts this process on a machine in UTC, whose time the test sets. */
export function movableClock(start) {
  vi.stubEnv('TZ', 'UTC');
  vi.useFakeTimers({ now: Date.parse(start), toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  return { set: (time) => void vi.setSystemTime(Date.parse(time)) };
}
