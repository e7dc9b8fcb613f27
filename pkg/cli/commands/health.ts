import { Option, type Command } from 'commander';
import { RULES, SEVERITIES } from '../../../src/core/health/finding';
import { headStart } from '../../node/head-start';
import { respond, type Invocation } from '../invocation';
import type { HealthOptions } from './health-replies';
import { runOption } from './options';

export function addHealthCommands(program: Command): void {
  program
    .command('health')
    .description('stale and orphaned notes, broken links and routes, damaged records')
    .option('--rule <rule>', `list all findings of one rule: ${RULES.join(', ')}`)
    .addOption(new Option('--fail-on <severity>', 'exit with 1 at a finding this severe').choices(SEVERITIES))
    .addOption(
      new Option('--report', 'write a dated report note, with the change since the last one').conflicts([
        'rule',
        'failOn',
      ]),
    )
    .addOption(runOption('with --report: the run that this is part of'))
    .action(
      respond(async (call, options: HealthOptions & { report?: boolean; run?: string }) => {
        // Without a head start, whose listing would not show what the report writes.
        if (options.report) return (await import('./health-report')).reportReply(call, options.run);
        const { replies, session } = await begin(call);
        return replies.healthReply(session, options);
      }),
    );

  program
    .command('links [note]')
    .description('what each note links to, as Obsidian resolves it')
    .action(
      respond(async (call, note: string | undefined) => {
        const { replies, session } = await begin(call);
        return replies.linksReply(session, note);
      }),
    );
}

/** Most modules are imported only here, so that a large vault's second thread starts up while they load. */
async function begin(call: Invocation) {
  const withHeadStart = headStart(call.vault);
  const replies = await import('./health-replies');
  return { replies, session: replies.sessionOf(call, withHeadStart) };
}
