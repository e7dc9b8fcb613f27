import type { Command } from 'commander';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from '../code-cache';
import { HOOK_CLIENTS } from '../hooks/events';

/** The launcher starts these itself when their name comes first. They are here for the help, and for any other order. */
export function addDoorCommands(program: Command): void {
  program
    .command('mcp')
    .description("serve the agents' operations over MCP, on standard input and output")
    .action(() => handOver('mcp'));
  program
    .command('hook <client>')
    .description(`check and log the file tools of ${HOOK_CLIENTS.join(', ')}; install --hooks registers it`)
    .action((client: string) => handOver('hook', client));

  function handOver(bundle: string, ...words: string[]): void {
    const { vault, agent } = program.opts<{ vault?: string; agent?: string }>();
    const options = [...(vault ? ['--vault', vault] : []), ...(agent ? ['--agent', agent] : [])];
    const script = realpathSync(process.argv[1] ?? '');
    process.argv.splice(2, Infinity, bundle, ...words, ...options);
    run(join(dirname(script), 'lib', `${bundle}.js`));
  }
}
