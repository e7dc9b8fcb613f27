import {
  CLIENT_INFO_META_KEY,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type Implementation,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type * as z from 'zod/mini';
import { version } from '../../../package.json';
import { openContext } from '../../../src/core/app/perform';
import { memoryOperations } from '../../../src/core/assistant/memory/operations';
import { agentCalled, isAgentName, type Caller } from '../../../src/core/base/caller';
import { causeOf, SignoffError } from '../../../src/core/base/errors';
import type { JsonObject } from '../../../src/core/base/json';
import { checkOrThrow } from '../../../src/core/base/validation';

import { rememberRules } from '../../../src/core/vault/config/control-plane';
import type { Session } from '../../../src/core/vault/context';
import type { Ports } from '../../../src/core/vault/ports';
import { findOperations } from '../../../src/core/vault/search/operations';
import { en } from '../../../src/locales/en';

import { openLiveVault } from '../../node/live-vault';
import { hermesMemory } from '../../node/schedulers';
import { findVault } from '../find-vault';
import { performAndKeepUp } from '../keep-up';
import { namedAgent, type Terminal } from '../terminal';
import { errorReply, resultOf } from './reply';
import type { HostOperations, Tool, ToolCall } from './tool';
import { inputSchemaOf, readArguments } from './tool-input';
import { toolsFor } from './tools/registry';

/** Nothing but standard input keeps the process alive, so it ends with its client. */
export function serve(terminal: Terminal, options: { vault?: string; agent?: string }): void {
  const name = namedAgent(terminal, options.agent);
  const agent = name ? agentCalled(name) : undefined;
  const root = findVault(terminal, options.vault);
  const { ports, corpus } = openLiveVault(root, terminal.env);
  const host = {
    find: findOperations(corpus),

    memory: memoryOperations(hermesMemory(terminal.env)),
    // Hermes leaves `${NAME}` in an entry as it is when the variable is unset.
    run: terminal.env.SIGNOFF_RUN?.replace('${SIGNOFF_RUN}', '') || undefined,
  };
  serveStdio(() => createServer(ports, host, agent), {
    transport: new StdioServerTransport(terminal.stdin, terminal.stdout),
    onerror: (error) => terminal.stderr.write(`signoff: ${causeOf(error)}\n`),
  });
}

const INSTRUCTIONS =
  'Call context before any work in it. Change notes with write, not with file tools, and end work that changed something with a handoff.';

/** Without `agent`, the caller is whatever the client calls itself. */
function createServer(ports: Ports, host: HostOperations, agent: Caller | undefined): McpServer {
  const mcp = new McpServer(
    { name: 'vault-signoff', version },
    { instructions: `The person's Obsidian vault "${ports.vaultName}". ${INSTRUCTIONS}` },
  );
  // The SDK's low-level server is used, since the list of tools depends on the caller and we word errors ourselves.
  const { server } = mcp;
  const tools = toolsFor(host);
  const readInPart = new Set<string>();
  let lastWrite: Promise<unknown> = Promise.resolve();

  const sessionOf = ({ mcpReq }: ServerContext): Session => {
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
    // Before protocol 2026-07-28 a client gives its name only once, and the SDK's accessor for that is deprecated.
    const legacy: { getClientVersion(): Implementation | undefined } = server;
    const client =
      (envelope[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? legacy.getClientVersion();
    return { ...ports, caller: agent ?? agentOfClient(client?.name), t: en, tidies: true };
  };

  const callOf = (request: ServerContext): ToolCall => ({
    agent: sessionOf(request).caller,
    ...host,
    readInPart,
    signal: request.mcpReq.signal,
    perform(operation, input) {
      const run = () =>
        performAndKeepUp(sessionOf(request), operation, input as z.input<typeof operation.input>);
      if (operation.access === 'read') return run();
      // Models send several calls at once, and mean them in that order.
      const done = lastWrite.then(() => {
        request.mcpReq.signal.throwIfAborted();
        return run();
      });
      lastWrite = done.catch(() => undefined);
      return done;
    },
  });

  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', async ({ params }, request) => {
    if (params?.cursor)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'The list of tools has only one page.');
    // Without a vault the tools are still listed, so that calling one gives the cause.
    const context = await openContext(sessionOf(request)).catch(() => undefined);
    // Reading operations write nothing, so for an agent that only reads this is done when it connects.
    if (context) await rememberRules(context.files, context.control);
    return {
      tools: tools.filter((tool) => !tool.isOffered || (context && tool.isOffered(context))).map(listingOf),
    };
  });
  server.setRequestHandler('tools/call', ({ params }, request) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (tool) return answer(tool, params.arguments ?? {}, callOf(request));
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `There is no tool "${params.name}". List the tools again.`,
    );
  });
  return mcp;
}

function listingOf(tool: Tool) {
  const { name, description, readOnly, onlyAdds } = tool;
  // A hint that is left out says that the tool writes, overwrites, and reaches beyond this machine.
  const annotations = {
    ...(readOnly && { readOnlyHint: true }),
    ...(onlyAdds && { destructiveHint: false }),
    openWorldHint: false,
  };
  return { name, description, inputSchema: inputSchemaOf(tool), annotations };
}

async function answer(tool: Tool, sent: JsonObject, call: ToolCall) {
  const { input, unknown } = readArguments(tool, sent);
  const named = unknown.join(', ');
  if (named && tool.refusesUnknown) {
    return resultOf(
      errorReply(
        new SignoffError('invalid-input', () => `Nothing was done: ${tool.name} has no argument ${named}.`),
      ),
      [],
    );
  }
  const remarks = named ? [`Unknown arguments, which had no effect: ${named}`] : [];
  try {
    return resultOf(await tool.run(call, checkOrThrow(tool.input, input)), remarks);
  } catch (error) {
    return resultOf(errorReply(error), remarks);
  }
}

/**
 * Makes an agent name from a client's own, such as `Cline (VS Code)`, by dropping the characters that are not allowed.
 */
function agentOfClient(name = ''): Caller {
  const plain = name.replace(/[^\p{L}\p{M}\p{N}._@/-]+/gu, ' ').slice(0, 64);
  return agentCalled(isAgentName(plain) ? plain : undefined);
}
