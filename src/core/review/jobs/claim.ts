import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { agentCalled } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { joinSentences } from '../../base/text/sentences';
import { filledText } from '../../base/validation';
import { enteredBy, type SignoffRecord } from '../../records/record';
import { rolesOf } from '../../vault/config/ownership';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { answersTo, assigneeOf, isMeantFor } from './assignment';
import { whyHeld } from './gate-hold';
import { allJobs, stepJob, whyWaiting } from './job-records';
import { isStuck, leaseMinutes, newLeaseEnd } from './lease';
import { takeBackSteps } from './transitions';

/** Claims the given job, or the next one for the caller. Returns null if no id is given and no job suits the caller. */
export const claimJob = defineOperation({
  name: 'job.claim',
  access: 'write',
  input: z.object({ id: z.optional(filledText), minutes: leaseMinutes }),
  run: async (context, { id, minutes }) => {
    const jobId = id ?? (await nextJob(context))?.id;
    if (jobId === undefined) return null;
    return stepJob(context, jobId, 'claim', async (_, record) => {
      await checkClaimable(record, context);
      return [{ action: 'claim', to: 'running', until: newLeaseEnd(context, minutes) }];
    });
  },
});

/** Extends a lease. This works even after the lease has run out, as long as nobody has taken the job back. */
export const renewJob = defineOperation({
  name: 'job.renew',
  access: 'report',
  input: z.object({ id: filledText, minutes: leaseMinutes }),
  run: (context, { id, minutes }) =>
    stepJob(context, id, 'renew', () => [
      { action: 'renew', to: 'running', until: newLeaseEnd(context, minutes) },
    ]),
});

export const assignJob = defineOperation({
  name: 'job.assign',
  access: 'report',
  input: z.object({ id: filledText, to: filledText }),
  run: (context, { id, to }) =>
    stepJob(context, id, 'assign', (contract, record) => {
      const assignee = agentCalled(to);
      if (!rolesOf(context.control.owners, assignee).includes('executor'))
        throw new SignoffError('refused', (t) => t.jobs.noExecutor(assignee));
      if (record.status === 'running' && !isStuck(record, context))
        throw new SignoffError('refused', (t) => t.jobs.stillHeld(id, record.type.holderOf?.(record) ?? ''));
      const before = record.status === 'running' ? takeBackSteps(contract, context) : [];
      const status = before[before.length - 1]?.to ?? record.status;
      return [
        ...before,
        { action: 'assign', to: status, assignee, why: (t) => t.log.stored.assigned(assignee) },
      ];
    }),
});

/** The oldest suitable job that the gate does not hold. Jobs assigned to the caller come first. */
async function nextJob(context: Context): Promise<SignoffRecord | undefined> {
  const suitable = (await allJobs(context, ['done', 'cancelled'])).filter((record) =>
    isMeantFor(record, context),
  );
  for (const record of new Set([...suitable.filter(assigneeOf), ...suitable])) {
    if ((await whyHeld(record, context)) === undefined) return record;
  }
  return undefined;
}

async function checkClaimable(record: SignoffRecord, context: Context): Promise<void> {
  const { caller } = context;
  const { id, status } = record;
  const assignee = assigneeOf(record);

  const { held, advice } = await whyWaiting(record, context);
  const refusal = (phrase: Phrase) =>
    new SignoffError('refused', (t) => joinSentences(phrase(t), advice?.(t) ?? ''));
  if (status === 'waiting_approval') throw refusal((t) => t.jobs.notApproved(id));
  const { decision, why } = enteredBy(record);
  if (status === 'cancelled')
    throw new SignoffError('refused', (t) => t.jobs.calledOff(id, decision === 'reject', why));
  if (status === 'queued' && assignee && !answersTo(caller, assignee))
    throw new SignoffError('refused', (t) => t.jobs.assignedElsewhere(id, assignee));
  if (held !== undefined) throw refusal((t) => t.jobs.held(id, held));
}
