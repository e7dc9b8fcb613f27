import { Argument, type Command } from 'commander';
import type { DecisionInput } from '../../../src/core/records/record';
import { relayDecision, RELAYED_DECISIONS } from '../../../src/core/review/decisions/relay';
import { respond } from '../invocation';

type Relayed = (typeof RELAYED_DECISIONS)[number];

export function addRelayCommand(program: Command): void {
  program
    .command('relay')
    .description('pass on a decision that the person gave in a chat (only for an agent in policy.relay)')
    .addArgument(new Argument('<decision>').choices(RELAYED_DECISIONS))
    .argument('<id>')
    .requiredOption('--hash <hash>', 'of the record as you showed it to the person')
    .option('--reason <text>', "the person's words")
    .option('--until <day>', 'defer: when it comes back')
    .action(
      respond(
        async (
          call,
          decision: Relayed,
          id: string,
          details: Omit<DecisionInput, 'decision'> & { hash: string },
        ) => {
          const json = await call.perform(relayDecision, { id, decision, ...details });
          return { json, lines: () => [`${json.id} is ${json.status}, by a relayed decision.`] };
        },
      ),
    );
}
