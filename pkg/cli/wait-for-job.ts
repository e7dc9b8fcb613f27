import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { checkOrThrow } from '../../src/core/base/validation';
import type { JobJson } from '../../src/core/review/jobs/job-records';
import { JOB_STATUSES } from '../../src/core/review/jobs/transitions';

/** Polled, because a sync or a network drive sends no events. */
const INTERVAL_MS = 300;

export const waitInput = z.object({
  wait: z.number().check(z.positive()),
  while: z.optional(z.enum(JOB_STATUSES)),
});

/**
 * Waits up to `wait` seconds for the job to leave its status, or get stuck. `while` is the status that the caller last
 * saw, so that a change from just before the call is not missed.
 */
export async function waitForJob(
  show: () => Promise<JobJson>,
  options: { wait: number; while?: string },
  signal?: AbortSignal,
): Promise<JobJson & { timedOut: boolean }> {
  const { wait, while: expected } = checkOrThrow(waitInput, options);
  const deadline = Date.now() + wait * 1000;
  let job = await show();
  const status = expected ?? job.status;
  const isOver = () => job.status !== status || job.stuck || ['done', 'cancelled'].includes(job.status);
  while (!isOver() && Date.now() < deadline) {
    await sleep(Math.min(INTERVAL_MS, deadline - Date.now()), undefined, { signal });
    // A sync may have the note half written.
    job = await show().catch(() => job);
  }
  return { ...job, timedOut: !isOver() };
}
