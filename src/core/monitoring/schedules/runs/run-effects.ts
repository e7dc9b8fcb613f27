import { mayBeSameAgent, PERSON, UNKNOWN_AGENT } from '../../../base/caller';
import { comparablePath } from '../../../base/paths';
import { dayIn } from '../../../base/time';
import { HOUR } from '../../../base/time-units';
import type { History } from '../../../history/store/history';
import { dailyNotePath } from '../../../vault/config/daily-notes';
import { ownershipEntryCovers } from '../../../vault/config/rights';
import type { Context } from '../../../vault/context';
import { HIDDEN_ACTIONS } from '../../../writes/log/hidden-actions';
import type { LogEntry } from '../../../writes/log/log-entry';
import { readLog } from '../../../writes/log/read-log';
import { undoneIn } from '../../../writes/log/undo-state';
import { loadSchedules } from '../load-schedules';
import { idOfName, type Schedule } from '../schedule';
import { isLogTarget } from '../status/judge-run';
import { isRunOf, type Run, type RunWindow } from './run';
import { isAsBefore, seenDuring, type IsOfRun } from './seen-changes';
import { unloggedChanges, wasWatching } from './unlogged-changes';

/** A job that runs this soon after midnight may be writing to the daily note of the day before. */
const SMALL_HOURS = 4 * HOUR;

type Effects = Pick<Run, 'writes' | 'unlogged' | 'changes' | 'checked' | 'untouched' | 'unsure'>;

/**
 * Works out what a run changed, and which expected targets it left alone. Only content counts, and only if the run or
 * nobody else known changed it. `history` must have had a snapshot since the run ended. What changed in the run's time
 * with no log entry is put down to the run there.
 */
export async function gatherRunEffects(
  context: Context,
  schedule: Schedule,
  window: RunWindow,
  history: History | undefined,
): Promise<Effects> {
  const entries = await entriesSince(context, window.from);
  const during = entries.filter(({ at }) => Date.parse(at) <= window.to);
  const isOfRun = await ownershipTest(context, schedule, window);
  const own = during.filter((entry) => isWork(entry) && isOfRun(entry.agent, entry.run));
  const unlogged = history ? await unloggedChanges(context, history, schedule, window, entries) : [];

  const isWatched = history !== undefined && wasWatching(history, window);
  const seen = isWatched ? await seenDuring(context, history, schedule, window, isOfRun) : [];
  const lasts = (path: string) => !isWatched || !isAsBefore(history, path, window, seen);
  const undone = undoneIn([...during].reverse());
  // A proposal counts as a change, since a run may not write everywhere. A plain log note is only the job's word.
  const lasting = own.filter(
    ({ id, action, undoes, before, after }) =>
      action !== 'note' && !undoes && !undone.has(id) && (before === undefined || before !== after),
  );
  const pathsOf = (list: readonly LogEntry[]) => list.flatMap(({ paths }) => paths).filter(lasts);
  const seenPaths = (areSure: boolean) =>
    seen.flatMap(({ change: { path }, isSure }) => (isSure === areSure && lasts(path) ? path : []));
  const [changed, doubtful] = [[...new Set([...pathsOf(lasting), ...seenPaths(true)])], seenPaths(false)];

  const [untouched, unsure]: [string[], string[]] = [[], []];
  for (const target of schedule.expects) {
    const isAt = targetTest(context, schedule, target, window);
    if (changed.some(isAt) || (isLogTarget(target) && own.length > 0)) continue;
    // Of a run from before the history began, it is only known that it did not write what is not there.
    const mayHave = isWatched
      ? doubtful.some(isAt)
      : !isLogTarget(target) && (!history || [...history.files.keys()].some(isAt));
    (mayHave ? unsure : untouched).push(target);
  }
  return {
    writes: [...new Set(pathsOf(lasting.filter(({ action }) => ['write', 'note.move'].includes(action))))],
    unlogged,
    changes: changed.length > 0 || (isWatched && doubtful.length === 0) ? changed.length : undefined,
    checked: schedule.expects,
    untouched,
    unsure,
  };
}

/** The oldest first. */
async function entriesSince(context: Context, from: number): Promise<LogEntry[]> {
  const since = dayIn(new Date(from), context.control.policy.timezone);
  const { entries } = await readLog(context, { since, limit: Infinity, withHidden: true });
  return entries.filter(({ at, source }) => !source && Date.parse(at) >= from).reverse();
}

function isWork({ agent, action }: LogEntry): boolean {
  return (
    agent !== PERSON && !HIDDEN_ACTIONS.includes(action) && !/^(?:refused$|run\.|schedule\.)/.test(action)
  );
}

/**
 * Makes a test of whether work is this run's. Work that names no schedule's run is, if the job's owner or reporter did
 * it: Hermes's own tools name none. An imported run has another id than the job's own report of it.
 */
async function ownershipTest(context: Context, schedule: Schedule, { id, by }: RunWindow): Promise<IsOfRun> {
  const { schedules } = await loadSchedules(context);
  const names = [schedule.owner, by ?? UNKNOWN_AGENT].filter((name) => name !== UNKNOWN_AGENT);
  return (agent, run) => {
    if (run === id) return true;
    const named = run && schedules.find((each) => isRunOf(each, run) || each.id === idOfName(run));
    if (named) return named.id === schedule.id && (schedule.origin !== undefined || !isRunOf(schedule, run));
    return agent === UNKNOWN_AGENT || names.some((name) => mayBeSameAgent(name, agent));
  };
}

/** The target `daily` is the note of the run's day, in the vault's zone or its scheduler's. */
function targetTest(context: Context, { zone }: Schedule, target: string, { from, to }: RunWindow) {
  if (target.toLowerCase() !== 'daily') return (path: string) => ownershipEntryCovers(context, target, path);
  const notes = [context.control.policy.timezone, zone].flatMap((each) =>
    [from - SMALL_HOURS, from, to].map((time) =>
      comparablePath(dailyNotePath(context, dayIn(new Date(time), each))),
    ),
  );
  return (path: string) => notes.includes(comparablePath(path));
}
