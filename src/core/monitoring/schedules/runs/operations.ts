import * as z from 'zod/mini';
import { SignoffError } from '../../../base/errors';
import { filledText } from '../../../base/validation';
import { checkNotPaused, isPausedFor } from '../../../vault/config/pause';
import type { Context } from '../../../vault/context';
import { defineOperation } from '../../../vault/operation';
import { appendLog } from '../../../writes/log/append-log';
import { auditFindings, withoutDismissed } from '../../audit/findings';
import { compareWithDisk } from '../../audit/run-audit';
import { createSchedule } from '../add-schedule';
import { newRunId } from '../allowed-paths';
import { loadSchedules, scheduleNamed } from '../load-schedules';
import { showSchedule } from '../operations';
import type { Schedule } from '../schedule';
import { timingKey } from '../timing';
import { isImported } from './join-runs';
import type { FileChange, Run } from './run';
import { gatherEvidence } from './run-effects';
import { loadRuns, saveRuns } from './run-history';

export const REPORTED_OUTCOMES = ['ok', 'quiet', 'failed'] as const;

/** Looks at the disk itself, since a run with a shell can go around every tool. */
export interface Witness {
  begin(runId: string): Promise<void>;
  /** Undefined when it did not see that run begin, as on another machine. */
  changesSince(runId: string): Promise<FileChange[] | undefined>;
  /** The hashes of all files at the last of those calls. */
  lastSeen?(): ReadonlyMap<string, string> | undefined;
}

const name = filledText.check(z.maxLength(100));

export function runOperations(witness: Witness) {
  return {
    start: defineOperation({
      name: 'run.start',
      // Checked below, so that a start which a pause refuses is not taken for a missed run.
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
        await witness.begin(id);
        await audit(context, witness);
        await saveRuns(context, schedule, [newRun(context, schedule, id)]);
        await appendLog(context, {
          action: 'run.start',
          summary: schedule.name,
          schedule: schedule.id,
          run: id,
        });
        const { writes, expects, path, timing } = schedule;
        return { id, name: schedule.name, path, writes, expects, timed: timing !== undefined };
      },
    }),

    finish: defineOperation({
      name: 'run.finish',
      access: 'report',
      input: z.object({
        name,
        /** Else the caller's latest open run. Without one, this is a run that tells only of its end. */
        run: z.optional(filledText),
        status: z._default(z.enum(REPORTED_OUTCOMES), 'ok'),
        summary: z._default(z.string(), ''),
      }),
      run: async (context, { run: runId, status, summary, ...input }) => {
        const schedule = await scheduleFor(context, input.name);
        const runs = await loadRuns(context, schedule);
        const open = runs
          .filter((each) => runId !== undefined || !isImported(schedule, each))
          .filter(({ id, by, outcome }) => (runId ? id === runId : !outcome && by === context.caller))
          .pop();
        if (runId && !open)
          throw new SignoffError('not-found', (t) => t.schedules.noSuchRun(runId, schedule.name));
        const run = open ?? newRun(context, schedule, newRunId(context, schedule));
        const to = context.clock.now().getTime();
        const from =
          open?.startedAt ?? Math.max(to - schedule.timeout, ...runs.map(({ finishedAt = 0 }) => finishedAt));
        const evidence = await gatherEvidence(
          context,
          schedule,
          { id: run.id, by: run.by, from, to },
          await witness.changesSince(run.id),
        );
        await audit(context, witness);
        // A script may report for itself inside `run exec`, whose exit code 0 then adds nothing.
        const said =
          run.outcome && status === 'ok'
            ? { outcome: run.outcome, output: run.output }
            : { outcome: status, output: summary };
        await saveRuns(context, schedule, [{ ...run, ...evidence, ...said, finishedAt: to }]);

        const shown = (await showSchedule.run(context, { name: schedule.id })).runs.find(
          ({ id }) => id === run.id,
        );
        const about = { status: shown?.state, schedule: schedule.id, run: run.id };
        await appendLog(context, {
          action: 'run.finish',
          summary: [schedule.name, shown?.reason].join(' — '),
          ...about,
        });
        return { ...shown, id: run.id, name: schedule.name, path: schedule.path };
      },
    }),
  };
}

/** Before and after each run, so that a rewrite is seen where nobody calls `signoff audit`. A run is recorded without it. */
async function audit(context: Context, witness: Witness): Promise<void> {
  const hashes = witness.lastSeen?.();
  if (hashes) await compareWithDisk(context, hashes).catch(() => undefined);
}

/** A job that reports must not fail for want of a note. */
async function scheduleFor(context: Context, scheduleName: string): Promise<Schedule> {
  const schedule = scheduleNamed(await loadSchedules(context), scheduleName);
  return schedule ?? createSchedule(context, scheduleName, { state_class: 'runtime', cron: '' }, '');
}

function newRun({ caller, clock }: Context, { timing }: Schedule, id: string): Run {
  const nothing = { output: '', untouched: [], writes: [], unlogged: [] };
  return { id, by: caller, startedAt: clock.now().getTime(), timing: timingKey(timing), ...nothing };
}

/** The audit's warnings about a run that has just ended, one for each file. Their grace is not waited for. */
export const listRunBreaches = defineOperation({
  name: 'run.breaches',
  access: 'read',
  input: z.object({ startedAt: z.number(), unlogged: z.array(z.string()) }),
  run: async (context, { startedAt, unlogged }) => {
    const warnings = await withoutDismissed(context, await auditFindings(context, { onlyWarnings: true }));
    return warnings
      .filter(
        ({ rule, path, at }) => unlogged.includes(path) || (rule === 'protected-change' && at > startedAt),
      )
      .filter(({ path }, at, all) => at === all.findIndex((each) => each.path === path));
  },
});
