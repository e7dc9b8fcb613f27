import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { memoryOperations } from '../../../src/core/assistant/memory/operations';
import { agentCalled } from '../../../src/core/base/caller';
import { causeOf } from '../../../src/core/base/errors';
import { runOperations } from '../../../src/core/monitoring/schedules/run-operations';
import { findOperations } from '../../../src/core/vault/search/operations';
import { diskWitness } from '../../node/disk-witness';
import { hermesMemory } from '../../node/hermes-memory';
import { openLiveVault } from '../../node/live-vault';
import { findVault } from '../find-vault';
import { namedAgent } from '../named-agent';
import { createServer } from './server';

/** Nothing but standard input keeps the process alive, so it ends with its client. */
export function serve(options: { vault?: string; agent?: string }): void {
  const name = namedAgent(options.agent);
  const agent = name ? agentCalled(name) : undefined;
  const root = findVault(options.vault);
  const { ports, corpus } = openLiveVault(root, process.env);
  const host = {
    find: findOperations(corpus),
    runs: runOperations(diskWitness(root, process.env)),
    memory: memoryOperations(hermesMemory(process.env)),
    run: process.env.SIGNOFF_RUN || undefined,
  };
  serveStdio(() => createServer(ports, host, agent), {
    onerror: (error) => process.stderr.write(`signoff: ${causeOf(error)}\n`),
  });
}
