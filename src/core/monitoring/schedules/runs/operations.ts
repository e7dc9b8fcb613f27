import * as z from 'zod/mini';
import { SignoffError } from '../../../base/errors';
import { filledText } from '../../../base/validation';
import { takeSnapshot } from '../../../history/snapshot';
import { checkNotPaused, isPausedFor } from '../../../vault/config/rights';
import type { Context } from '../../../vault/context';
import { defineOperation } from '../../../vault/operation';
import { loadAudit, oneForEachFile } from '../../audit/findings';
import { createSchedule } from '../add-schedule';
import { newRunId } from '../allowed-paths';
import { loadSchedules, scheduleNamed } from '../load-schedules';
import { describeSchedule } from '../operations';
import type { Schedule } from '../schedule';
import { timingKey } from '../timing';
import { isImported } from './join-runs';
import type { Run } from './run';
import { gatherRunEffects } from './run-effects';
import { loadHistoryWith, logRun, saveRuns, withRun } from './run-history';

export const REPORTED_OUTCOMES = ['ok', 'quiet', 'failed'] as const;

const name = filledText.check(z.maxLength(100));

export const startRun = defineOperation({
  name: 'run.start',
  // The pause is checked below instead, so that a refused start is recorded and not taken for a missed run.
  access: 'report',
  input: z.object({ name }),
  run: async (context, input) => {
    const schedule = await scheduleFor(context, input.name);
    const id = newRunId(context, schedule);
    if (isPausedFor(context)) {
      const run = newRun(context, schedule, id);
      await saveRuns(context, schedule, [{ ...run, finishedAt: run.startedAt, outcome: 'held' }]);
    }
    checkNotPaused(context);
    await lookAround(context);
    await logRun(context, schedule, newRun(context, schedule, id), {
      action: 'run.start',
      summary: schedule.name,
    });
    const { writes, expects, path, timing } = schedule;
    return { id, name: schedule.name, path, writes, expects, timed: timing !== undefined };
  },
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
  run: async (context, { run: runId, status, summary, ...input }) => {
    const schedule = await scheduleFor(context, input.name);
    const history = await loadHistoryWith(context, schedule, runId);
    const { runs } = history;
    const open = runs
      .filter((each) => runId !== undefined || !isImported(schedule, each))
      .filter(({ id, by, outcome }) => (runId ? id === runId : !outcome && by === context.caller))
      .pop();
    if (runId && !open)
      throw new SignoffError('not-found', (t) => t.schedules.noSuchRun(runId, schedule.name));
    const seen = await lookAround(context);
    const run = open ?? newRun(context, schedule, newRunId(context, schedule));
    const to = context.clock.now().getTime();
    const from =
      open?.startedAt ?? Math.max(to - schedule.timeout, ...runs.map(({ finishedAt = 0 }) => finishedAt));
    const effects = await gatherRunEffects(
      context,
      schedule,
      { id: run.id, by: run.by, from, to, startedAt: open?.startedAt },
      seen,
    );
    // A script may report for itself inside `run exec`, whose exit code 0 then adds nothing.
    const said =
      run.outcome && status === 'ok'
        ? { outcome: run.outcome, output: run.output }
        : { outcome: status, output: summary };
    const ended = { ...run, ...effects, ...said, finishedAt: to };

    const after = await describeSchedule(context, schedule, withRun(context, schedule, history, ended));
    const shown = after.runs.find(({ id }) => id === run.id);
    await logRun(context, schedule, ended, {
      action: 'run.finish',
      summary: [schedule.name, shown?.reason].join(' — '),
      status: shown?.state,
    });
    return { ...shown, id: run.id, name: schedule.name, path: schedule.path };
  },
});

/** A run with a shell can go around every tool, so a snapshot is taken at both ends. Its failure does not fail the run. */
async function lookAround(context: Context) {
  return (await takeSnapshot(context).catch(() => undefined))?.history;
}

/** Finds the schedule or creates it, since a job that reports must not fail for want of a note. */
async function scheduleFor(context: Context, scheduleName: string): Promise<Schedule> {
  const schedule = scheduleNamed(await loadSchedules(context), scheduleName);
  return schedule ?? createSchedule(context, scheduleName, { state_class: 'runtime', cron: '' }, '');
}

function newRun({ caller, clock }: Context, { timing }: Schedule, id: string): Run {
  const nothing = { output: '', untouched: [], writes: [], unlogged: [] };
  return { id, by: caller, startedAt: clock.now().getTime(), timing: timingKey(timing), ...nothing };
}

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
