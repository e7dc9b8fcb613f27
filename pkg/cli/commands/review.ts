import type { Command } from 'commander';
import { listInbox, openReview } from '../../../src/core/app/views/operations';
import { phraseOf, SignoffError } from '../../../src/core/base/errors';
import { decide } from '../../../src/core/review/decisions/operations';
import { en } from '../../../src/locales/en';
import { respond, type Invocation } from '../invocation';
import { offerFold } from '../offer-fold';
import { counted, printable } from '../output';
import { reviewLines } from '../record-text';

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
