import * as z from 'zod/mini';
import { filledText } from '../../../base/validation';
import { defineOperation } from '../../../vault/operation';
import { loadAudit, oneForEachFile } from '../../audit/findings';
import { reportEnd, reportStart } from './report-run';

export const REPORTED_OUTCOMES = ['ok', 'quiet', 'failed'] as const;

const name = filledText.check(z.maxLength(100));

export const startRun = defineOperation({
  name: 'run.start',
  // The pause is checked later instead, so that a refused start is recorded and not taken for a missed run.
  access: 'report',
  input: z.object({ name }),
  run: (context, input) => reportStart(context, input.name, false),
});

export const finishRun = defineOperation({
  name: 'run.finish',
  access: 'report',
  input: z.object({
    name,
    /**
     * The run to finish, by default the caller's latest open one. If there is none, a run is recorded with only its
     * end.
     */
    run: z.optional(filledText),
    status: z._default(z.enum(REPORTED_OUTCOMES), 'ok'),
    summary: z._default(z.string(), ''),
  }),
  run: (context, report) => reportEnd(context, report, false),
});

/** These two are for a program that runs the job's command itself. */
export const startWrappedRun = defineOperation({
  ...startRun,
  run: (context, input) => reportStart(context, input.name, true),
});

export const finishWrappedRun = defineOperation({
  ...finishRun,
  run: (context, report) => reportEnd(context, report, true),
});

/**
 * Lists the audit's warnings about a run that has just ended, one for each file, without waiting for their grace
 * period.
 */
export const listRunBreaches = defineOperation({
  name: 'run.breaches',
  access: 'read',
  input: z.object({ startedAt: z.number(), unlogged: z.array(z.string()) }),
  run: async (context, { startedAt, unlogged }) => {
    const { findings, isDismissed } = await loadAudit(context);
    const warnings = findings.filter(
      (finding) =>
        finding.severity === 'warning' &&
        !isDismissed(finding) &&
        (finding.at > startedAt || unlogged.includes(finding.path)),
    );
    return oneForEachFile(warnings, Infinity, false).map(({ path, message }) => ({ path, message }));
  },
});
