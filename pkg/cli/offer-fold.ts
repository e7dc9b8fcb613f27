import { openReview } from '../../src/core/app/views/operations';
import { decide } from '../../src/core/review/decisions/operations';
import { foldHandoff } from '../../src/core/review/handoffs/operations';
import type { Invocation } from './invocation';
import { reviewLines } from './record-text';

/** As in the plugin, accepting facts leads straight to their diff. Gives the handoff's status afterwards. */
export async function offerFold(call: Invocation, id: string): Promise<'folded' | 'accepted'> {
  const { proposal } = await call.performAsPerson(foldHandoff, { id });
  const review = await call.perform(openReview, { id: proposal });
  if (!(await call.confirm(['', ...reviewLines(review), ''], 'Fold these facts into the canonical state?')))
    return 'accepted';
  await call.performAsPerson(decide, { id: proposal, decision: 'approve', shown: review.shown });
  return 'folded';
}
