import type { Context } from '../../../vault/context';
import { loadLongRunHistory, loadRunHistory } from '../runs/run-history';
import type { Schedule } from '../schedule';
import type { JobList } from './scheduler-snapshot';

/** This is well over the outputs that one import reads, so that none is taken for new a second time. */
const RUNS_COMPARED = 150;

/** Compares a scheduler's files with the saved runs, which are `known`. Those that must be saved are `seen`. */
export async function findUnsavedRuns(context: Context, schedule: Schedule, jobList: JobList) {
  const { runs, cutAt } = await loadRunHistory(context, schedule, RUNS_COMPARED);
  const hasImported = runs.some(({ trace }) => trace);
  const seen = (await jobList.runsOf?.(schedule, runs, cutAt !== undefined)) ?? [];
  const first = Math.min(...seen.map(({ startedAt }) => startedAt));
  if (hasImported || cutAt === undefined || first >= cutAt) return { known: runs, seen };

  // The schedule's note may have been deleted and made anew, and then its runs are further back in the log.
  const known = (await loadLongRunHistory(context, schedule, RUNS_COMPARED, first)).runs;
  const unsaved = (await jobList.runsOf?.(schedule, known)) ?? [];
  // The last run is saved again, where the new note's status will find it.
  const again = unsaved.some(({ trace }) => trace) ? [] : known.filter(({ trace }) => trace).slice(-1);
  return { known, seen: [...again, ...unsaved] };
}
