import type { Command } from 'commander';
import { DEFAULT_BUDGET, showContext } from '../../../src/core/app/agent-context/operations';
import { respond } from '../invocation';

export function addContextCommand(program: Command): void {
  program
    .command('context')
    .description(
      'the one read before work: the rules, what you may write, your jobs, and what became of your proposals',
    )
    .option('--job <id>', 'with this job in full')
    .option('--budget <characters>', `at most so long (default: ${DEFAULT_BUDGET})`, Number)
    .action(
      respond(async (call, options: { job?: string; budget?: number }) => {
        const json = await call.perform(showContext, options);
        return { json, lines: () => json.text.split('\n') };
      }),
    );
}
