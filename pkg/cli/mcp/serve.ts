import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { memoryOperations } from '../../../src/core/assistant/memory/operations';
import { agentCalled } from '../../../src/core/base/caller';
import { causeOf } from '../../../src/core/base/errors';
import { runOperations } from '../../../src/core/monitoring/schedules/runs/operations';
import { findOperations } from '../../../src/core/vault/search/operations';
import { diskWitness } from '../../node/disk-witness';
import { hermesMemory } from '../../node/hermes-memory';
import { openLiveVault } from '../../node/live-vault';
import { findVault } from '../find-vault';
import { namedAgent } from '../named-agent';
import type { Terminal } from '../terminal';
import { createServer } from './server';

/** Nothing but standard input keeps the process alive, so it ends with its client. */
export function serve(terminal: Terminal, options: { vault?: string; agent?: string }): void {
  const name = namedAgent(terminal, options.agent);
  const agent = name ? agentCalled(name) : undefined;
  const root = findVault(terminal, options.vault);
  const { ports, corpus } = openLiveVault(root, terminal.env);
  const host = {
    find: findOperations(corpus),
    runs: runOperations(diskWitness(root, terminal.env)),
    memory: memoryOperations(hermesMemory(terminal.env)),
    run: terminal.env.SIGNOFF_RUN || undefined,
  };
  serveStdio(() => createServer(ports, host, agent), {
    transport: new StdioServerTransport(terminal.stdin, terminal.stdout),
    onerror: (error) => terminal.stderr.write(`signoff: ${causeOf(error)}\n`),
  });
}
