import { Option, type Command } from 'commander';
import { RULES, SEVERITIES } from '../../../src/core/health/finding';
import { headStart } from '../../node/head-start';
import { findVault } from '../find-vault';
import type { GlobalOptions } from '../invocation';
import { printReply } from '../output';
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
    .action(async (options: HealthOptions & { report?: boolean; run?: string }, command: Command) => {
      if (options.report) {
        // Without a head start, whose listing would not show what the report writes.
        const { reportReply } = await import('./health-report');
        const globals = command.optsWithGlobals<GlobalOptions>();
        printReply(await reportReply(globals, options.run), globals.json);
        return;
      }
      const { replies, session, json } = await begin(command);
      printReply(await replies.healthReply(session, options), json);
    });

  program
    .command('links [note]')
    .description('what each note links to, as Obsidian resolves it')
    .action(async (note: string | undefined, _options: unknown, command: Command) => {
      const { replies, session, json } = await begin(command);
      printReply(await replies.linksReply(session, note), json);
    });
}

/** Most modules are imported only here, so that a large vault's second thread starts up while they load. */
async function begin(command: Command) {
  const options = command.optsWithGlobals<GlobalOptions>();
  const root = findVault(options.vault);
  const withHeadStart = headStart(root);
  const [{ Invocation }, replies] = await Promise.all([import('../invocation'), import('./health-replies')]);
  return {
    replies,
    session: replies.sessionOf(new Invocation(options, root), withHeadStart),
    json: options.json,
  };
}
