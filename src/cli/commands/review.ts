import type { Command } from 'commander';
import { listInbox, openReview } from '../../core/dashboard/operations';
import { phraseOf, SignoffError } from '../../core/errors';
import { decide } from '../../core/records/operations';
import { en } from '../../locales/en';
import { ask } from '../ask';
import { respond, type Invocation } from '../invocation';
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
            process.stderr.write(printable([phraseOf(error)(en)]));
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
  const offers = review.row.decisions;
  const choices = offers.map(({ verb }, at) => `${at + 1} ${en.review.verbs[verb]}`);
  const answer = await ask(
    ['', ...reviewLines(review), ''],
    `${[...choices, 'q Quit', 'Enter Skip'].join(', ')}:`,
  );
  if (answer === null || answer === 'q') return 'quit';
  const decision = offers[Number(answer) - 1]?.decision;
  if (!decision) return 'skipped';
  const reason = decision === 'approve' ? '' : await ask([], `${en.review.comment}:`);
  if (reason === null) return 'quit';
  return call.performAsPerson(decide, { id, decision, shown: review.shown, reason: reason || undefined });
}
