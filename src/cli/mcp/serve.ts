import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { agentCalled } from '../../core/caller';
import { causeOf } from '../../core/errors';
import { diskWitness } from '../../node/disk-witness';
import { openLiveVault } from '../../node/live-vault';
import { findVault } from '../find-vault';
import { createServer } from './server';

/** Nothing but standard input keeps the process alive, so it ends with its client. */
export function serve(options: { vault?: string; agent?: string }): void {
  const name = options.agent?.trim() || process.env.SIGNOFF_AGENT?.trim();
  const agent = name ? agentCalled(name) : undefined;
  const root = findVault(options.vault);
  const [vault, witness] = [openLiveVault(root, process.env), diskWitness(root, process.env)];
  serveStdio(() => createServer(vault, witness, agent), {
    onerror: (error) => process.stderr.write(`signoff: ${causeOf(error)}\n`),
  });
}
