import { listChanges } from '../../../src/core/app/changes/operations';
import { listInbox, openReview } from '../../../src/core/app/views/operations';
import { phraseOf, SignoffError } from '../../../src/core/base/errors';
import { keepDeadRule, listDeadRules, type DeadRule } from '../../../src/core/health/dead-rules';
import { outcomeOf, type Decision, type DecisionInput } from '../../../src/core/records/record';
import { decide, previewDecision } from '../../../src/core/review/decisions/operations';
import { relayDecision } from '../../../src/core/review/decisions/relay';
import { foldHandoff } from '../../../src/core/review/handoffs/operations';
import { en } from '../../../src/locales/en';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, declined, printable, type Reply } from '../program/output';
import { reviewSet } from './keep';
import { reviewLines } from './replies';

const REASON_HELP = '<text> a comment that the agent can read';

export const approveCommand = defineCommand({
  usage: 'approve <id>',
  description: 'apply a proposal, accept a handoff, or let a job go on (the person only)',
  input: decide.input,
  options: {
    reason: REASON_HELP,
    override: '<reason> let a job be claimed although the freshness gate holds it',
  },
  run: (call, { id, ...details }) => askAndDecide(call, 'approve', id, details),
});

export const rejectCommand = defineCommand({
  usage: 'reject <id>',
  description: 'turn down a proposal, handoff or job, or send a reported job back (the person only)',
  input: decide.input,
  options: { reason: REASON_HELP },
  run: (call, { id, ...details }) => askAndDecide(call, 'reject', id, details),
});

export const deferCommand = defineCommand({
  usage: 'defer <id>',
  description: 'put a handoff off (the person only)',
  input: decide.input,
  options: { reason: REASON_HELP, until: '<day> when it comes back (default: in a week)' },
  run: (call, { id, ...details }) => askAndDecide(call, 'defer', id, details),
});

export const reviewCommand = defineCommand({
  usage: 'review',
  description: 'walk through what waits for you (the person only)',
  run: reviewAll,
});

export const relayCommand = defineCommand({
  usage: 'relay <decision> <id>',
  description: 'pass on a decision that the person gave in a chat (only for an agent in policy.relay)',
  input: relayDecision.input,
  options: {
    hash: '<hash> of the record as you showed it to the person',
    reason: "<text> the person's words",
    until: '<day> defer: when it comes back',
  },
  async run(call, input) {
    const json = await call.perform(relayDecision, input);
    return {
      json,
      lines: () => [`${json.id} is ${outcomeOf(input.decision, json.status)}, by a relayed decision.`],
    };
  },
});

async function askAndDecide(
  call: Invocation,
  decision: Decision,
  id: string,
  details: Omit<DecisionInput, 'decision'>,
): Promise<Reply> {
  const input = { id, decision, ...details };
  // For an agent this call throws a refusal, which the operation also logs.
  if (!call.mayBePerson) await call.perform(decide, { ...input, shown: { hash: '', event: '' } });

  const review = await call.performAsPerson(openReview, { id });
  const { status } = await call.perform(previewDecision, input);
  if (
    !(await call.confirm(
      [...reviewLines(review), ''],
      `This makes it ${outcomeOf(decision, status)}${details.override ? ', past the gate' : ''}. Go ahead?`,
    ))
  ) {
    const { row } = review;
    const json = { id: row.id, status: row.status, path: row.path };
    return declined(json);
  }
  const decided = await call.performAsPerson(decide, { ...input, shown: review.shown });
  const awaitsFold = decided.status === 'accepted' && review.hasFacts;
  const json = awaitsFold ? { ...decided, status: await offerFold(call, id) } : decided;
  return { json, lines: () => [`${json.id} is ${outcomeOf(decision, json.status)}.`] };
}

interface Outcome {
  readonly decision?: Decision;
  readonly status: string;
}

async function reviewAll(call: Invocation): Promise<Reply> {
  if (!call.mayBePerson) throw new SignoffError('refused', (t) => t.control.personOnly);
  const sets = (await call.performAsPerson(listChanges, {})).sets.filter(({ needsPerson }) => needsPerson);
  const steps = [
    ...(await call.performAsPerson(listDeadRules, {})).map((rule) => ({
      id: rule.subject,
      take: () => reviewRule(call, rule),
    })),
    ...sets.map((set) => ({ id: set.id, take: () => reviewSet(call, set) })),
    ...(await call.perform(listInbox, {})).map((id) => ({ id, take: () => reviewOne(call, id) })),
  ];

  const decided: (Outcome & { id: string })[] = [];
  for (const { id, take } of steps) {
    const outcome = await take().catch((error: unknown) => {
      call.terminal.stderr.write(printable([phraseOf(error)(en)]));
      return 'skipped' as const;
    });
    if (outcome === 'quit') break;
    if (outcome !== 'skipped') decided.push({ id, ...outcome });
  }
  const closing = `Decided ${decided.length} of ${counted(steps.length, 'item')}.`;
  return {
    json: { decided: decided.map(({ id, status }) => ({ id, status })) },
    lines: () => [
      ...decided.map(({ id, decision, status }) => `${id} is ${outcomeOf(decision, status)}.`),
      closing,
    ],
  };
}

async function reviewRule(
  call: Invocation,
  { subject, message }: DeadRule,
): Promise<Outcome | 'skipped' | 'quit'> {
  const answer = await call.ask(['', message, ''], `1 ${en.control.keepRule}, q Quit, Enter Skip:`);
  if (answer === null || answer === 'q') return 'quit';
  if (answer !== '1') return 'skipped';
  await call.performAsPerson(keepDeadRule, { subject });
  return { status: 'kept' };
}

async function reviewOne(call: Invocation, id: string): Promise<Outcome | 'skipped' | 'quit'> {
  const review = await call.performAsPerson(openReview, { id });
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
  return { decision, status: status === 'accepted' && review.hasFacts ? await offerFold(call, id) : status };
}

/**
 * After a handoff with facts is accepted, shows their diff and offers to apply it. Returns the handoff's new status.
 */
async function offerFold(call: Invocation, id: string): Promise<'folded' | 'accepted'> {
  const { proposal } = await call.performAsPerson(foldHandoff, { id });
  const review = await call.performAsPerson(openReview, { id: proposal });
  if (!(await call.confirm(['', ...reviewLines(review), ''], 'Fold these facts into the canonical state?')))
    return 'accepted';
  await call.performAsPerson(decide, { id: proposal, decision: 'approve', shown: review.shown });
  return 'folded';
}
