import type { Run } from '../runs/run';
import { causeOfFailure } from '../runs/run-output';
import type { Schedule } from '../schedule';

/** The states of a schedule or a run. They are public, in JSON. */
export type ScheduleState =
  | 'new'
  | 'ok'
  | 'quiet'
  | 'running'
  | 'late'
  | 'missed'
  | 'stuck'
  | 'failed'
  | 'unverified'
  | 'paused'
  | 'gone';

/** A job has the habit of changing something after this many runs that did, and this many more for each that did not. */
const HABIT = { runs: 5, runsForEachIdle: 20 };

/** Judges one run by its log line alone, so that every device comes to the same state. */
export function stateOfRun(schedule: Schedule, run: Run, asOf: number): ScheduleState {
  const { outcome, flaw, startedAt, checked = [], untouched, unsure = [] } = run;
  if (!outcome) return asOf - startedAt > schedule.timeout ? 'stuck' : 'running';
  if (outcome === 'held') return 'paused';
  if (outcome === 'failed' || flaw === 'delivery-failed') return 'failed';
  // A silent run that changed all that was expected of it has done its work.
  if (outcome === 'quiet')
    return checked.length > 0 && untouched.length + unsure.length === 0 ? 'ok' : 'quiet';
  return flaw === 'empty-reply' || unmetBy(schedule, run).length > 0 || breaksHabit(schedule, run)
    ? 'unverified'
    : 'ok';
}

export function isFailing(state: ScheduleState): boolean {
  return ['missed', 'stuck', 'failed', 'unverified'].includes(state);
}

export function isFine(state: ScheduleState): boolean {
  return state === 'ok' || state === 'quiet';
}

/** Whether a target is met by any log entry of the run. */
export function isLogTarget(target: string): boolean {
  return /^logs?$/i.test(target);
}

/** The targets that a run left alone. One that changed nothing also left those that were expected only later. */
export function unmetBy({ expects }: Schedule, { untouched, changes }: Run): string[] {
  return expects.filter((target) => untouched.includes(target) || (changes === 0 && !isLogTarget(target)));
}

export function hasHabit({ habit }: Run): boolean {
  return habit !== undefined && habit.worked >= HABIT.runs + habit.idled * HABIT.runsForEachIdle;
}

export function breaksHabit({ expects, expectsNothing }: Schedule, run: Run): boolean {
  return expects.length === 0 && !expectsNothing && run.changes === 0 && hasHabit(run);
}

/** Whether anything but the job's own word bears out its "ok". */
export function isChecked({ expects, expectsNothing }: Schedule, run: Run): boolean {
  const { changes, checked = [], unsure = [], trace, writes, unlogged } = run;
  if (expects.some((target) => unsure.includes(target))) return false;
  // Version 0.2.0 checked a reported run without noting against what.
  const isOldReport = changes === undefined && checked.length === 0 && !trace;
  const isCovered = expects.length > 0 && (isOldReport || expects.every((each) => checked.includes(each)));
  return expectsNothing || isCovered || (changes ?? writes.length + unlogged.length) > 0;
}

/** Tells one trouble of a failing run from another of the same state. */
export function causeOfRun(schedule: Schedule, run: Run): string {
  if (run.outcome === 'failed' || run.flaw === 'delivery-failed') return causeOfFailure(run.output);
  return run.outcome ? (run.flaw ?? unmetBy(schedule, run).sort().join('\n')) : '';
}

/** The start of the first failing run since the last good one, also where that is older than `runs`. */
export function failingSinceOf(schedule: Schedule, runs: readonly Run[], asOf: number): number | undefined {
  const states = runs.map((run) => stateOfRun(schedule, run, asOf));
  const lastGood = states.map(isFine).lastIndexOf(true);
  const own = runs.find((_, at) => at > lastGood && isFailing(states[at] ?? 'ok'))?.startedAt;
  const carried = lastGood < 0 ? runs.flatMap(({ failingSince }) => failingSince ?? []) : [];
  return carried.length > 0 ? Math.min(...carried, own ?? Infinity) : own;
}
