import { textHash } from '../../../base/hash';
import { joinPath } from '../../../base/paths';
import { parseEntryLine } from '../../../base/text/entry-line';
import { HOUR } from '../../../base/time-units';
import type { Context } from '../../../vault/context';
import { listHidden, readHiddenText, saveHidden } from '../../../vault/hidden-files';
import { newLogEntry } from '../../../writes/log/append-log';
import { RUN_RECORD } from '../../../writes/log/hidden-actions';
import type { Schedule } from '../schedule';
import { causeOfRun, isFailing, stateOfRun } from '../status/judge-run';
import { nextDueOf, timingKey } from '../timing';
import { runLine } from './logged-runs';
import { toRun, type Run } from './run';

/*
 * A frequent job that has nothing to do must not keep a synced vault busy. The line of an idle run says until when
 * runs that end alike go unlogged, and no device misses one before that. Meanwhile a run's start is held in the hidden
 * folder until its end shows whether it is news.
 */

const SILENCE = { graces: 12, longest: 6 * HOUR, fewestRuns: 6 };
const FOLDER = 'runs';
const WRAPPED = '.wrapped';

/** How long the idle runs of a schedule may go unlogged. It is undefined unless the job is frequent. */
export function silenceOf({ timing, grace }: Schedule, now: number): number | undefined {
  const length = Math.min(SILENCE.graces * grace, SILENCE.longest);
  const nextDue = nextDueOf(timing);
  const first = nextDue(now);
  const period = first === undefined ? Infinity : (nextDue(first) ?? Infinity) - first;
  return period * SILENCE.fewestRuns <= length ? length : undefined;
}

/** Lets the runs after an idle one go unlogged. */
export function withSilence(schedule: Schedule, run: Run): Run {
  const length = run.changes === 0 ? silenceOf(schedule, run.startedAt) : undefined;
  return length ? { ...run, silentUntil: run.startedAt + length } : run;
}

export function isSilentAt(schedule: Schedule, last: Run | undefined, time: number): last is Run {
  return time < (last?.silentUntil ?? 0) && last?.timing === timingKey(schedule.timing);
}

/** Whether a run changed nothing, and ended as the one before it did. */
export function isRepeat(schedule: Schedule, last: Run, run: Run): boolean {
  const endingOf = (each: Run) => {
    const state = stateOfRun(schedule, each, each.startedAt);
    return isFailing(state) ? `${state} ${causeOfRun(schedule, each)}` : 'fine';
  };
  return run.changes === 0 && endingOf(last) === endingOf(run);
}

/** A run that is not in the log. One that `run exec` wraps is held until the command has ended. */
export interface HeldRun {
  readonly path: string;
  readonly run: Run;
  readonly isWrapped: boolean;
}

export async function loadHeldRuns(context: Context, schedule: Schedule): Promise<HeldRun[]> {
  const held = [];
  for (const name of await listHidden(context.files, FOLDER)) {
    const path = joinPath(FOLDER, name);
    const text = name.startsWith(prefixOf(context, schedule)) && (await readHiddenText(context.files, path));
    const line = text ? parseEntryLine(text) : null;
    const run = line && toRun(line);
    if (run) held.push({ path, run, isWrapped: name.endsWith(WRAPPED) });
  }
  return held;
}

export async function holdRun(context: Context, schedule: Schedule, run: Run, isWrapped: boolean) {
  const entry = newLogEntry(context, { action: RUN_RECORD, summary: '', schedule: schedule.id });
  const name = `${prefixOf(context, schedule)}${entry.id}${isWrapped ? WRAPPED : ''}`;
  await saveHidden(context.files, joinPath(FOLDER, name), runLine(context, entry, run));
}

/** Some sync services carry the hidden folder, so the name tells devices apart. */
function prefixOf({ ids }: Context, { id }: Schedule): string {
  return `${textHash(`${ids.device()} ${id}`)}-`;
}
