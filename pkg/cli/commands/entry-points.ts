import * as z from 'zod/mini';
import { HOOK_CLIENTS } from '../clients/registry';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { findCommands } from './find';

// `signoff.ts` starts these directly when their name is the first argument. Here they serve the help, and a call
// that begins with a global option.

export const mcpCommand = defineCommand({
  usage: 'mcp',
  description: "serve the agents' operations over MCP, on standard input and output",
  run: async (call) => (await import('../bundles/mcp')).serverMain(globalArguments(call)),
});

export const hookCommand = defineCommand({
  usage: 'hook <client>',
  description: `check and record the tool calls of ${HOOK_CLIENTS.join(', ')}; install registers it`,
  input: z.object({ client: z.string() }),
  run: async (call, { client }) =>
    (await import('../bundles/hook')).hookMain([
      client,
      ...globalArguments(call),
      ...(call.options.json ? ['--json'] : []),
    ]),
});

const runFind = async (call: Invocation) => (await import('../bundles/find')).findMain(call.terminal);

export const FIND_COMMANDS = findCommands({ search: runFind, read: runFind, ls: runFind });

function globalArguments({ options: { vault, agent } }: Invocation): string[] {
  return [...(vault ? ['--vault', vault] : []), ...(agent ? ['--agent', agent] : [])];
}
