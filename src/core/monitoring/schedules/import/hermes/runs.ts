import { membersOf, type JsonObject } from '../../../../base/json';
import { MINUTE } from '../../../../base/time-units';
import type { Run } from '../../runs/run';
import type { Schedule } from '../../schedule';
import { openRunPrefix } from '../../status/scheduler-status';
import { nextDueOf, timingKey } from '../../timing';
import { trimmedText, type FoundRun } from '../scheduler-snapshot';
import { isOfOtherTiming } from './job';
import { outputsOf, readOutput, type Output, type RunResult } from './output';
import { timeOf, type Profile } from './profiles';

/** Hermes renews the claim of a running job every minute. */
const CLAIM_LIFE = 5 * MINUTE;
/** The job list notes a run's end after its message is sent, and so up to this much later than its output. */
const DELIVERY_TIME = 10 * MINUTE;
/** Output names have whole seconds. */
const SECOND = 1000;

type Ending = RunResult & Pick<Run, 'gap'> & { trace: string; finishedAt: number; timing?: string };

/**
 * Reads a job's new and changed runs. The outputs give the history, and the job list the details of the last run and of
 * one that is running.
 */
export async function hermesRuns(
  profile: Profile,
  job: JsonObject = {},
  schedule: Schedule,
  known: readonly Run[],
  isCut = false,
): Promise<FoundRun[]> {
  const lastEnd = timeOf(profile, job.last_run_at) ?? 0;
  const dispatched = timeOf(profile, membersOf(job.last_dispatch).dispatched_at) ?? 0;
  const claimed = timeOf(profile, membersOf(job.fire_claim).at) ?? 0;
  const isRunning = claimed > lastEnd && profile.context.clock.now().getTime() - claimed < CLAIM_LIFE;
  const openId = openRunPrefix(schedule);
  let open = known.filter(({ id, outcome }) => !outcome && id.startsWith(openId));

  // An output that the job list does not know of yet is still being delivered.
  const endings = (await endingsOf(profile, job, schedule, known, isCut)).filter(
    ({ finishedAt }) => !isRunning || finishedAt <= lastEnd + SECOND,
  );
  const timingAt = (time: number, said?: string) =>
    time < (schedule.since ?? 0) || isOfOtherTiming(job, said) ? 'earlier' : timingKey(schedule.timing);
  const isOneRun = (start: number, end: number) =>
    start <= end + SECOND &&
    (end - start <= schedule.timeout || end < (nextDueOf(schedule.timing)(start + MINUTE) ?? Infinity));

  const seen: FoundRun[] = [];
  for (const ending of endings) {
    const { trace, finishedAt, outcome, flaw } = ending;
    const old = known.find((run) => run.trace === trace);
    if (old) {
      const isNews = (outcome === 'failed' && old.outcome !== outcome) || (flaw && flaw !== old.flaw);
      if (isNews) seen.push({ ...old, outcome, flaw, output: ending.output });
      continue;
    }
    const isFirstSince = (start: number) =>
      isOneRun(start, finishedAt) &&
      ![...known, ...seen].some(
        (run) => run.trace && (run.finishedAt ?? 0) + SECOND > start && run.startedAt < finishedAt,
      );
    const start = isFirstSince(dispatched) && dispatched ? dispatched : undefined;
    const begun = open.find(({ startedAt }) => isFirstSince(startedAt) && startedAt + MINUTE > (start ?? 0));
    open = open.filter((run) => run !== begun);
    seen.push({
      ...ending,
      id: begun?.id ?? `${schedule.id}.${trace}`,
      startedAt: Math.min(begun?.startedAt ?? start ?? finishedAt, finishedAt),
      timing: timingAt(finishedAt, ending.timing),
    });
  }

  // A stale claim may only mean that the machine slept, so such a run stays open until it is stuck.
  const lost = open.filter(({ startedAt }) => !claimed || Math.max(dispatched - MINUTE, lastEnd) > startedAt);
  const output = profile.context.t.schedules.faults.lost;
  for (const run of lost)
    seen.push({
      ...run,
      outcome: 'failed',
      finishedAt: run.startedAt,
      output,
      trace: `lost${run.startedAt}`,
    });
  const startedAt = dispatched > lastEnd && isOneRun(dispatched, claimed) ? dispatched : claimed;
  const id = `${openId}${Math.floor(startedAt / SECOND)}`;
  if (isRunning && open.length === lost.length && !known.some((run) => run.id === id))
    seen.push({ id, startedAt, output: '', timing: timingKey(schedule.timing) });
  return seen.sort((a, b) => a.startedAt - b.startedAt);
}

/** Reads how runs ended, the oldest first, from the outputs that are not known yet and from the newest two. */
async function endingsOf(
  profile: Profile,
  job: JsonObject,
  schedule: Schedule,
  known: readonly Run[],
  isCut: boolean,
) {
  const outputs = await outputsOf(profile, schedule.origin?.jobId ?? '');
  const traces = new Set(known.flatMap(({ trace }) => trace ?? []));
  const first = isCut ? countOlder(outputs, known) : 0;
  const endings: Ending[] = [];
  for (const [at, output] of outputs.entries()) {
    if (at < first) continue;
    const { trace } = output;
    // With the outputs of the known runs gone, others may have gone too.
    const gap = at === 0 && traces.size > 0;
    if (!traces.has(trace) || at >= outputs.length - 2)
      endings.push({ ...(await readOutput(profile, output, Boolean(job.script))), trace, gap });
  }
  endings.sort((a, b) => a.finishedAt - b.finishedAt);

  const lastEnd = timeOf(profile, job.last_run_at);
  if (lastEnd === undefined) return endings;
  const dispatched = timeOf(profile, membersOf(job.last_dispatch).dispatched_at) ?? 0;
  const earliest =
    (dispatched <= lastEnd ? Math.max(dispatched, lastEnd - DELIVERY_TIME) : lastEnd - DELIVERY_TIME) -
    SECOND;
  const isLast = ({ finishedAt = 0, trace }: Partial<Ending>) =>
    trace !== undefined && finishedAt >= earliest && finishedAt <= lastEnd + SECOND;
  const last = endings.filter(isLast).pop();
  if (last)
    return endings.map((ending) => (ending === last ? { ...last, ...detailOf(profile, job, last) } : ending));
  if (known.some(isLast)) return endings;
  // A run that crashed leaves no output. Where one that went well has none, others may have none either.
  const bare = {
    outcome: 'ok',
    output: '',
    finishedAt: lastEnd,
    trace: `at${lastEnd}`,
    gap: outputs.length === 0 || job.last_status === 'ok',
  } as const;
  return [...endings, { ...bare, ...detailOf(profile, job, bare) }].sort(
    (a, b) => a.finishedAt - b.finishedAt,
  );
}

/** Counts the outputs before the first known run. The import that saved that run saved them too. */
function countOlder(outputs: readonly Output[], known: readonly Run[]): number {
  const imported = known.filter(({ trace }) => trace);
  // The order of the names is surer than their times, which have no offset.
  const firstKnown = outputs.findIndex((output) => imported.some(({ trace }) => trace === output.trace));
  const start = imported[0]?.startedAt ?? 0;
  return firstKnown >= 0 ? firstKnown : outputs.filter(({ namedAt }) => namedAt < start).length;
}

/**
 * Returns what the job list adds to the last run's result. It can only make that worse, since Hermes also says "ok" of
 * runs that failed.
 */
function detailOf({ scrub }: Profile, job: JsonObject, { outcome }: RunResult): Partial<RunResult> {
  const [status, error = '', undelivered = ''] = [
    job.last_status,
    job.last_error,
    job.last_delivery_error,
  ].map(trimmedText);
  if (status === 'error' || status === 'blocked_config' || (error && !/^(?:ok|deliver)/.test(status ?? '')))
    return { outcome: 'failed', flaw: undefined, ...(error && { output: scrub(error) }) };
  const isUndelivered = outcome !== 'failed' && (status === 'delivery_failed' || undelivered);
  return isUndelivered ? { flaw: 'delivery-failed', output: scrub(undelivered) } : {};
}
