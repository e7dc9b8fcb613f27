import { membersOf, type JsonObject } from '../../../../base/json';
import { HOUR, MINUTE } from '../../../../base/time-units';
import type { Run } from '../../runs/run';
import type { Schedule } from '../../schedule';
import { openRunPrefix } from '../../status/scheduler-status';
import { timingKey } from '../../timing';
import { trimmedText, type FoundRun } from '../scheduler-snapshot';

/** Two records of one run differ by less in its start. */
const SAME_START = 2000;
/** After an error OpenClaw puts the next run off, by an hour at most. */
const LONGEST_BACKOFF = HOUR;
const TOKEN = /\b(?:NO_REPLY|HEARTBEAT_OK)\b/;
const SILENT = /^\W*(?:NO_REPLY|HEARTBEAT_OK)\W*$/;
/** The reasons for a skip that mean that there was nothing to do. Any other kept the job from its work. */
const NOTHING_TO_DO = /\b(?:empty-heartbeat-file|no-pending-event|no-tasks-due|quiet-hours)$/;

export function millisecondsIn(value: unknown): number | undefined {
  return typeof value === 'number' && value > 0 && value < 1e14 ? value : undefined;
}

interface Reading {
  /** It is empty for a job that is no longer listed. */
  readonly job: JsonObject;
  readonly entries: readonly JsonObject[];
  readonly scrub: (text: string) => string;
  /** The output of a run that began and left no result. */
  readonly lost: string;
}

/** Reads a job's new runs from its entries and its state, the oldest first. */
export function openClawRuns(reading: Reading, schedule: Schedule, known: readonly Run[], isCut = false) {
  const state = membersOf(reading.job.state);
  const imported = known.filter(({ trace }) => trace);
  const endings = endingsOf(reading);
  const isKnown = ({ startedAt }: Pick<Run, 'startedAt'>) =>
    imported.some(({ trace }) => Math.abs(Number(trace) - startedAt) < SAME_START);
  const timingAt = (time: number) => (time < (schedule.since ?? 0) ? 'earlier' : timingKey(schedule.timing));
  let open = known.filter(({ id, outcome }) => !outcome && id.startsWith(openRunPrefix(schedule)));

  const seen: FoundRun[] = [];
  for (const [at, ending] of endings.entries()) {
    const { startedAt, finishedAt } = ending;
    if (isKnown(ending) || (isCut && startedAt < (imported[0]?.startedAt ?? 0))) continue;
    // A job is marked as running while it waits for its turn.
    const begun = open.find(
      (run) => run.startedAt <= finishedAt && startedAt - run.startedAt < schedule.timeout,
    );
    open = open.filter((run) => run !== begun);
    seen.push({
      ...ending,
      id: begun?.id ?? `${schedule.id}.${startedAt}`,
      trace: String(startedAt),
      timing: timingAt(finishedAt),
      // Old entries are pruned, so runs between the known ones and the oldest that is left may be gone.
      gap: at === 0 && imported.length > 0,
    });
  }

  const runningAt = millisecondsIn(state.runningAtMs);
  const isRunning = (run: Run) => runningAt !== undefined && runningAt - run.startedAt < schedule.timeout;
  for (const run of open.filter((each) => !isRunning(each))) {
    const { startedAt } = run;
    seen.push({
      ...run,
      outcome: 'failed',
      finishedAt: startedAt,
      output: reading.lost,
      trace: `lost${startedAt}`,
    });
  }
  const id = `${openRunPrefix(schedule)}${runningAt}`;
  const isNew = !open.some(isRunning) && !known.some((run) => run.id === id);
  if (runningAt && isNew && runningAt > (endings.at(-1)?.startedAt ?? 0))
    seen.push({ id, startedAt: runningAt, output: '', timing: timingKey(schedule.timing) });
  return seen.sort((a, b) => a.startedAt - b.startedAt);
}

/** The state knows the last run even where the entries are not kept. */
function endingsOf({ job, entries, scrub }: Reading) {
  const state = membersOf(job.state);
  const last = {
    runAtMs: state.lastRunAtMs,
    durationMs: state.lastDurationMs,
    nextRunAtMs: state.nextRunAtMs,
    status: state.lastRunStatus ?? state.lastStatus,
    error: state.lastError,
    deliveryError: state.lastDeliveryError,
    deliverySuppressionReason: state.deliverySuppressionReason,
  };
  const endings = [...entries, last].flatMap((entry: JsonObject) => {
    const [start, end] = [millisecondsIn(entry.runAtMs), millisecondsIn(entry.ts)];
    const length = millisecondsIn(entry.durationMs) ?? 0;
    const startedAt = start ?? (end && end - length);
    if (!startedAt || !entry.status) return [];
    const finishedAt = Math.max(startedAt, end ?? startedAt + length);
    const { output, ...result } = resultOf(entry, job);
    const next = Math.min(millisecondsIn(entry.nextRunAtMs) ?? 0, finishedAt + LONGEST_BACKOFF);
    const excusedUntil = entry.status === 'error' && next > 0 ? next - MINUTE : undefined;
    return { ...result, output: scrub(output), startedAt, finishedAt, excusedUntil };
  });
  return endings
    .filter(
      ({ startedAt }, at) =>
        !endings.slice(0, at).some((each) => Math.abs(each.startedAt - startedAt) < SAME_START),
    )
    .sort((a, b) => a.startedAt - b.startedAt);
}

function resultOf(entry: JsonObject, job: JsonObject): Pick<Run, 'outcome' | 'flaw' | 'output'> {
  const [error = '', summary = '', undelivered = ''] = [entry.error, entry.summary, entry.deliveryError].map(
    trimmedText,
  );
  const unsent = entry.deliverySuppressionReason;
  if (entry.status === 'skipped' && NOTHING_TO_DO.test(error)) return { outcome: 'quiet', output: error };
  if (entry.status !== 'ok') return { outcome: 'failed', output: error || summary };
  if (undelivered) return { outcome: 'ok', flaw: 'delivery-failed', output: undelivered };
  if (unsent === 'empty' && membersOf(job.payload).kind === 'agentTurn')
    return { outcome: 'ok', flaw: 'empty-reply', output: '' };
  // Older versions say this of a job that is not to deliver anything, too.
  const isUnsent = entry.deliveryStatus === 'not-delivered' && membersOf(job.delivery).mode !== 'none';
  // OpenClaw also holds back a short remark that comes with such a token.
  const isSilent =
    unsent === 'silent' ||
    unsent === 'heartbeat' ||
    SILENT.test(summary) ||
    (isUnsent && TOKEN.test(summary));
  if (isUnsent && summary && !unsent && !isSilent)
    return { outcome: 'ok', flaw: 'delivery-failed', output: '' };
  return { outcome: isSilent ? 'quiet' : 'ok', output: summary };
}
