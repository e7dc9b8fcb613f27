import { PERSON } from '../../base/caller';
import { joinSentences } from '../../base/text/sentences';
import type { RecordState } from '../../records/record';

/** Approving a draft or a failed job takes no `approve` step if the policy then queues it. */
const APPROVALS = ['approve', 'plan', 'retry'];

/**
 * What the person said as they let a job go ahead, such as "only to staging". It holds through a retry or a rework, until
 * they say something else.
 */
export function approvalComment({ trail }: RecordState): string | undefined {
  const latest = (actions: readonly string[]) =>
    trail.filter(({ by, action, why }) => by === PERSON && why && actions.includes(action)).pop()?.why ?? '';
  return joinSentences(...new Set([latest(APPROVALS), latest(['override'])])) || undefined;
}
