import { Option, type Command } from 'commander';
import { RULE_NAMES, SEVERITIES } from '../../../src/core/health/finding';
import type { Session } from '../../../src/core/vault/context';
import { withOneListing } from '../../node/node-ports';
import { respond, type Invocation } from '../invocation';
import { healthReply, linksReply, type HealthOptions } from './health-replies';
import { reportReply } from './health-report';
import { runOption } from './options';

export function addHealthCommands(program: Command): void {
  program
    .command('health')
    .description('stale and orphaned notes, broken links and routes, damaged records')
    .option('--rule <rule>', `list all findings of one rule: ${RULE_NAMES.join(', ')}`)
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
        return options.report ? reportReply(call, options.run) : healthReply(readingSession(call), options);
      }),
    );

  program
    .command('links [note]')
    .description('what each note links to, as Obsidian resolves it')
    .action(respond((call, note: string | undefined) => linksReply(readingSession(call), note)));
}

function readingSession(call: Invocation): Session {
  return withOneListing(call.session(call.agent), call.vault);
}
