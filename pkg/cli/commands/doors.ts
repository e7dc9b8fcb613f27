import type { Command } from 'commander';
import { HOOK_CLIENTS } from '../hooks/events';

/** `signoff.ts` starts these directly when their name is the first argument. Here they serve the help, and any other order. */
export function addDoorCommands(program: Command): void {
  program
    .command('mcp')
    .description("serve the agents' operations over MCP, on standard input and output")
    .action(() => handOver(import('../bundles/mcp'), 'mcp'));
  program
    .command('hook <client>')
    .description(`check and log the file tools of ${HOOK_CLIENTS.join(', ')}; install --hooks registers it`)
    .action((client: string) => handOver(import('../bundles/hook'), 'hook', client));

  async function handOver(
    bundle: Promise<{ run(args: string[]): unknown }>,
    ...words: string[]
  ): Promise<void> {
    const { vault, agent } = program.opts<{ vault?: string; agent?: string }>();
    const options = [...(vault ? ['--vault', vault] : []), ...(agent ? ['--agent', agent] : [])];
    await (await bundle).run([...words, ...options]);
  }
}
