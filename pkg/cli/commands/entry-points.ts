import type { Command } from 'commander';
import { HOOK_CLIENTS } from '../clients/registry';

/** `signoff.ts` starts these directly when their name is the first argument. Here they serve the help, and any other order. */
export function addEntryPointCommands(program: Command): void {
  program
    .command('mcp')
    .description("serve the agents' operations over MCP, on standard input and output")
    .action(async () => (await import('../bundles/mcp')).serverMain(globalArguments()));
  program
    .command('hook <client>')
    .description(`check and log the file tools of ${HOOK_CLIENTS.join(', ')}; install --hooks registers it`)
    .action(async (client: string) =>
      (await import('../bundles/hook')).hookMain([client, ...globalArguments()]),
    );

  function globalArguments(): string[] {
    const { vault, agent } = program.opts<{ vault?: string; agent?: string }>();
    return [...(vault ? ['--vault', vault] : []), ...(agent ? ['--agent', agent] : [])];
  }
}
