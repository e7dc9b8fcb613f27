import * as z from 'zod/mini';
import { dailyTemplateFor } from '../assistant/daily/new-note';
import { filledText, textThat } from '../base/validation';
import { draftArchiving } from '../health/archive-change';
import { runScope } from '../monitoring/schedules/allowed-paths';
import { recordId } from '../records/record';
import { jobScope } from '../review/jobs/job-scope';
import { propose, type WriteResult } from '../review/proposals/propose';
import { writeOrPropose } from '../review/write-or-propose';
import { defineOperation } from '../vault/operation';
import { checkWritable } from '../writes/check-write';
import { existingOrNew } from '../writes/meant-note';
import { requestFields } from '../writes/request';

export const originFields = {
  reason: z.optional(z.string().check(z.trim(), z.maxLength(1000))),
  job: z.optional(recordId),
  run: z.optional(recordId),
};

export const writeNote = defineOperation({
  name: 'note.write',
  access: 'write',
  input: z.object({
    target: filledText,
    ...requestFields,
    base: z.optional(textThat((text) => /^[0-9a-f]{16,64}$/i.test(text), 'hash')),
    ...originFields,
  }),
  run: (context, { reason, job, run, ...request }) =>
    writeOrPropose(context, request, {
      reason,
      job,
      run: runScope(context, run),
      template: () => dailyTemplateFor(context, request),
    }),
});

/** Proposes archiving a note. An agent can never archive a note directly. */
export const proposeArchive = defineOperation({
  name: 'note.propose-archive',
  access: 'write',
  input: z.object({ target: filledText, ...originFields }),
  run: async (context, { target, reason, job, run: runId }): Promise<WriteResult> => {
    const destination = await existingOrNew(context, target);
    const { path } = destination;
    await checkWritable(context, destination);
    const scope = await jobScope(context, job, destination, 'archive');
    const run = await runScope(context, runId)?.(path);
    const change = { ...(await draftArchiving(context, path)), reason, job: scope.jobId, run };
    const proposed = await propose(context, change, (t) => t.rights.archiving);
    await scope.list('propose');
    return proposed;
  },
});
