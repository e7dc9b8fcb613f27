import { Argument, type Command } from 'commander';
import { listInbox, openReview } from '../../../src/core/app/views/operations';
import { phraseOf, SignoffError } from '../../../src/core/base/errors';
import type { Decision, DecisionInput } from '../../../src/core/records/record';
import { decide, previewDecision } from '../../../src/core/review/decisions/operations';
import { relayDecision, RELAYED_DECISIONS } from '../../../src/core/review/decisions/relay';
import { foldHandoff } from '../../../src/core/review/handoffs/operations';
import { en } from '../../../src/locales/en';
import { respond, type Invocation } from '../program/invocation';
import { counted, declined, printable, type Reply } from '../program/output';
import { reviewLines } from './replies';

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

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description('walk through what waits for you (the person only)')
    .action(
      respond(async (call) => {
        if (!call.mayBePerson) throw new SignoffError('refused', (t) => t.control.personOnly);
        const ids = await call.perform(listInbox, {});
        const decided: { id: string; status: string }[] = [];
        for (const id of ids) {
          const outcome = await reviewOne(call, id).catch((error: unknown) => {
            call.terminal.stderr.write(printable([phraseOf(error)(en)]));
            return 'skipped' as const;
          });
          if (outcome === 'quit') break;
          if (outcome !== 'skipped') decided.push({ id, status: outcome.status });
        }
        const closing = `Decided ${decided.length} of ${counted(ids.length, 'item')}.`;
        return {
          json: { decided },
          lines: () => [...decided.map(({ id, status }) => `${id} is ${status}.`), closing],
        };
      }),
    );
}

async function reviewOne(call: Invocation, id: string): Promise<{ status: string } | 'skipped' | 'quit'> {
  const review = await call.perform(openReview, { id });
  if (review.row.step === 'fold') return { status: await offerFold(call, id) };
  const offers = review.row.decisions;
  const choices = offers.map(({ verb }, at) => `${at + 1} ${en.review.verbs[verb]}`);
  const answer = await call.ask(
    ['', ...reviewLines(review), ''],
    `${[...choices, 'q Quit', 'Enter Skip'].join(', ')}:`,
  );
  if (answer === null || answer === 'q') return 'quit';
  const { decision, verb } = offers[Number(answer) - 1] ?? {};
  if (!decision) return 'skipped';
  const question =
    verb === 'override' ? en.review.overrideReason : decision !== 'approve' && en.review.comment;
  const reason = question ? await call.ask([], `${question}:`) : '';
  if (reason === null) return 'quit';
  const details = verb === 'override' ? { override: reason } : { reason: reason || undefined };
  const { status } = await call.performAsPerson(decide, { id, decision, shown: review.shown, ...details });
  return { status: status === 'accepted' && review.hasFacts ? await offerFold(call, id) : status };
}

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

/** As in the plugin, accepting facts leads straight to their diff. Gives the handoff's status afterwards. */
async function offerFold(call: Invocation, id: string): Promise<'folded' | 'accepted'> {
  const { proposal } = await call.performAsPerson(foldHandoff, { id });
  const review = await call.perform(openReview, { id: proposal });
  if (!(await call.confirm(['', ...reviewLines(review), ''], 'Fold these facts into the canonical state?')))
    return 'accepted';
  await call.performAsPerson(decide, { id: proposal, decision: 'approve', shown: review.shown });
  return 'folded';
}
