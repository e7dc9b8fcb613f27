import { mayBeSameAgent, PERSON } from '../../../base/caller';
import { SignoffError } from '../../../base/errors';
import { takeSnapshot } from '../../../history/snapshot';
import { checkNotPaused, isPausedFor } from '../../../vault/config/rights';
import type { Context } from '../../../vault/context';
import { createSchedule } from '../add-schedule';
import { newRunId } from '../allowed-paths';
import { loadSchedules, scheduleNamed } from '../load-schedules';
import type { Schedule } from '../schedule';
import { runJson } from '../schedule-json';
import { stateOfRun } from '../status/judge-run';
import { reasonFor } from '../status/reasons';
import { judgeSchedule } from '../status/schedule-status';
import { timingKey } from '../timing';
import { withPast } from './carry-over';
import { believedRuns } from './dated-runs';
import { holdRun, isRepeat, isSilentAt, loadHeldRuns, withSilence } from './idle-runs';
import { isImported } from './join-runs';
import type { Run, RunOutcome } from './run';
import { gatherRunEffects } from './run-effects';
import { asStored, loadHistoryWith, loadRuns, logRun, saveRuns, withRun } from './run-history';

/** `isWrapper` is set for `run exec`, which sees the job's command run, and does not just pass on its word. */
export async function reportStart(context: Context, name: string, isWrapper: boolean) {
  const schedule = await scheduleFor(context, name);
  for (const { path, run } of await heldReports(context, schedule)) {
    // A run that has not ended when the next begins is news.
    await logRun(context, schedule, run, { action: 'run.start', summary: schedule.name });
    await context.files.removeHidden(path);
  }
  const known = await loadRuns(context, schedule);
  if (!isWrapper) checkReporter(context, schedule, known);
  const id = newRunId(context, schedule);
  const begin = () => {
    const run = newRun(context, schedule, id);
    return asStored(context, schedule, withPast(schedule, run, known, run.startedAt));
  };
  if (isPausedFor(context)) {
    const run = begin();
    await saveRuns(context, schedule, [{ ...run, finishedAt: run.startedAt, outcome: 'held' }]);
  }
  checkNotPaused(context);
  await lookAround(context);
  const run = begin();
  if (!schedule.origin && isSilentAt(schedule, believedRuns(known, run.startedAt).at(-1), run.startedAt))
    await holdRun(context, schedule, run, isWrapper);
  else await logRun(context, schedule, run, { action: 'run.start', summary: schedule.name });
  const { writes, expects, path, timing } = schedule;
  return { id, name: schedule.name, path, writes, expects, timed: timing !== undefined };
}

interface Report {
  readonly name: string;
  readonly run?: string;
  readonly status: RunOutcome;
  readonly summary: string;
}

export async function reportEnd(context: Context, report: Report, isWrapper: boolean) {
  const { run: runId, status, summary } = report;
  const schedule = await scheduleFor(context, report.name);
  const isMeant = (run: Run) =>
    runId ? run.id === runId : !run.outcome && run.by === context.caller && !isImported(schedule, run);
  const held = (await heldReports(context, schedule)).find(({ run }) => isMeant(run));
  const history = await loadHistoryWith(context, schedule, held ? undefined : runId);
  const runs = believedRuns(history.runs, context.clock.now().getTime());
  const open = held?.run ?? (runId ? history.runs : runs).filter(isMeant).pop();
  if (runId && !open) throw new SignoffError('not-found', (t) => t.schedules.noSuchRun(runId, schedule.name));
  if (!open || (open.outcome && open.by !== context.caller)) checkReporter(context, schedule, runs);

  const seen = await lookAround(context);
  const run = open ?? newRun(context, schedule, newRunId(context, schedule));
  const to = context.clock.now().getTime();
  const from =
    open?.startedAt ??
    Math.max(to - schedule.timeout, schedule.since ?? 0, ...runs.map(({ finishedAt = 0 }) => finishedAt));
  const window = { id: run.id, by: run.by, from, to, startedAt: open?.startedAt };
  const effects = await gatherRunEffects(context, schedule, window, seen);
  // A script may report for itself inside `run exec`, whose exit code 0 then adds nothing.
  const said =
    run.outcome && status === 'ok'
      ? { outcome: run.outcome, output: run.output }
      : { outcome: status, output: summary };
  const whole = withPast(
    schedule,
    { ...run, ...effects, ...said, finishedAt: to, silentUntil: undefined },
    history.runs,
    to,
  );
  const ended = asStored(context, schedule, schedule.origin ? whole : withSilence(schedule, whole));

  const after = await judgeSchedule(context, schedule, withRun(history, ended));
  const entry = after.timeline.find((each) => each.run?.id === run.id);
  const judged = entry ?? { state: stateOfRun(schedule, ended, to), at: from, run: ended };
  const shown = runJson(judged, schedule, context);
  const last = runs.at(-1);
  const isNews =
    (open && !held) ||
    schedule.origin !== undefined ||
    !isSilentAt(schedule, last, run.startedAt) ||
    !isRepeat(schedule, last, ended);
  if (held?.isWrapped && !isWrapper) await holdRun(context, schedule, ended, true);
  else if (isNews)
    await logRun(context, schedule, ended, {
      action: 'run.finish',
      summary: (t) => `${schedule.name} — ${reasonFor(schedule, judged)(t)}`,
      status: shown.state,
    });
  if (held) await context.files.removeHidden(held.path);
  return { ...shown, id: run.id, name: schedule.name, path: schedule.path };
}

/** The reports of an imported job are all logged, since each is joined with its scheduler's record. */
async function heldReports(context: Context, schedule: Schedule) {
  return (await loadHeldRuns(context, schedule)).filter(({ run }) => !isImported(schedule, run));
}

/** Another agent's word must not clear an alarm. While a run is going on, that agent may be what the job has started. */
function checkReporter({ caller, clock }: Context, schedule: Schedule, runs: readonly Run[]): void {
  const { name, owner, path } = schedule;
  const now = clock.now().getTime();
  const isRunning = believedRuns(runs, now).some((run) => stateOfRun(schedule, run, now) === 'running');
  if (caller !== PERSON && !mayBeSameAgent(caller, owner) && !isRunning)
    throw new SignoffError('refused', (t) => t.schedules.notOwner(name, owner, caller, path));
}

/** A run with a shell can go around every tool, so a snapshot is taken at both ends. Its failure does not fail the run. */
async function lookAround(context: Context) {
  return (await takeSnapshot(context).catch(() => undefined))?.history;
}

/** Finds the schedule or creates it, since a job that reports must not fail for want of a note. */
async function scheduleFor(context: Context, name: string): Promise<Schedule> {
  const schedule = scheduleNamed(await loadSchedules(context), name);
  return schedule ?? createSchedule(context, name, { state_class: 'runtime', cron: '' }, '');
}

function newRun({ caller, clock }: Context, { timing }: Schedule, id: string): Run {
  const nothing = { output: '', untouched: [], writes: [], unlogged: [] };
  return { id, by: caller, startedAt: clock.now().getTime(), timing: timingKey(timing), ...nothing };
}
