import type { Command } from 'commander';
import { openReview } from '../../../src/core/app/views/operations';
import type { Decision, DecisionInput } from '../../../src/core/records/record';
import { decide, previewDecision } from '../../../src/core/review/decisions/operations';
import { respond, type Invocation } from '../invocation';
import { offerFold } from '../offer-fold';
import { declined, type Reply } from '../output';
import { reviewLines } from '../record-text';

export function addDecisionCommands(program: Command): void {
  const add = (decision: Decision, description: string) =>
    program
      .command(`${decision} <id>`)
      .description(`${description} (the person only)`)
      .option('--reason <text>', 'a comment that the agent can read')
      .action(
        respond((call, id: string, details: Omit<DecisionInput, 'decision'>) =>
          askAndDecide(call, decision, id, details),
        ),
      );

  add('approve', 'apply a proposal, accept a handoff, or let a job go on').option(
    '--override <reason>',
    'let a job be claimed although the freshness gate holds it',
  );
  add('reject', 'turn down a proposal, handoff or job, or send a reported job back');
  add('defer', 'put a handoff off').option('--until <day>', 'when it comes back (default: in a week)');
}

async function askAndDecide(
  call: Invocation,
  decision: Decision,
  id: string,
  details: Omit<DecisionInput, 'decision'>,
): Promise<Reply> {
  const input = { id, decision, ...details };
  // The operation refuses an agent, and logs that it did.
  if (!call.mayBePerson) await call.perform(decide, { ...input, shown: { hash: '', event: '' } });

  const review = await call.perform(openReview, { id });
  const { status } = await call.perform(previewDecision, input);
  if (
    !(await call.confirm(
      [...reviewLines(review), ''],
      `This makes it ${status}${details.override ? ', past the gate' : ''}. Go ahead?`,
    ))
  ) {
    const { row } = review;
    const json = { id: row.id, status: row.status, path: row.path };
    return declined(json);
  }
  const decided = await call.performAsPerson(decide, { ...input, shown: review.shown });
  const awaitsFold = decided.status === 'accepted' && review.hasFacts;
  const json = awaitsFold ? { ...decided, status: await offerFold(call, id) } : decided;
  return { json, lines: () => [`${json.id} is ${json.status}.`] };
}
