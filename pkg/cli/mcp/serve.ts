import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { agentCalled } from '../../../src/core/caller';
import { causeOf } from '../../../src/core/errors';
import { memoryOperations } from '../../../src/core/memory/operations';
import { runOperations } from '../../../src/core/schedules/run-operations';
import { findOperations } from '../../../src/core/search/operations';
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
