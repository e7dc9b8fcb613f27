import type { Phrase } from '../../../../locales/catalogue';
import { phraseOf } from '../../../base/errors';
import { compareText, joinPath } from '../../../base/paths';
import { redact } from '../../../base/secrets/redact';
import { shorten } from '../../../base/text/inert';
import { dayIn, timestampIn } from '../../../base/time';
import { isPrivate, withholdExcluded } from '../../../vault/config/withhold';
import type { Context } from '../../../vault/context';
import { appendLines, listRotatedNotes, readLines, type RotatingStore } from '../../../vault/line-store';
import { listFolders } from '../load-schedules';
import type { Schedule } from '../schedule';
import { scrubText } from '../scrub';
import { formatRun, toRun, type Run } from './run';

export const MAX_OUTPUT_LENGTH = 600;
/** The most paths that are stored for one run. */
const MAX_PATHS = 200;
const RECENT_RUNS = 60;
const FILE_NAME = /^\d{4}-\d\d-\d\d (\d+) (\w+)/;

function runStore(context: Context, { id }: Schedule): RotatingStore {
  const { ids, clock, control, t } = context;
  return {
    ...listFolders(context, joinPath('runs', id)),
    type: 'runs',
    intro: t.schedules.runsIntro,
    ownName: (serial) => `${dayIn(clock.now(), control.policy.timezone)} ${serial} ${ids.device()}.md`,
    readName: (name) => {
      // A note that was renamed is still read, as if from a device of its own.
      const [, serial = 0, device = name] = FILE_NAME.exec(name) ?? [];
      return { device, serial: Number(serial) };
    },
    maxBytes: 100_000,
  };
}

/** Loads the recent runs, the oldest first. Older ones stay in their notes. */
export async function loadRuns(context: Context, schedule: Schedule, count?: number): Promise<Run[]> {
  return (await loadRunHistory(context, schedule, count)).runs;
}

/** Like `loadRuns`, and also gives the notes that could not be read, whose runs are missing. */
export async function loadRunHistory(context: Context, schedule: Schedule, count = RECENT_RUNS) {
  const unreadable: { path: string; cause: Phrase }[] = [];
  const runs = new Map<string, Run>();
  const readByDevice = new Map<string, Set<string>>();
  const store = runStore(context, schedule);
  for (const { path, device } of (await listRotatedNotes(context.files, store)).reverse()) {
    const seen = readByDevice.get(device) ?? new Set();
    readByDevice.set(device, seen);
    if (seen.size >= count) continue;
    const lines = await readLines(context.files, store, path).catch((error: unknown) => {
      unreadable.push({ path, cause: phraseOf(error) });
      return [];
    });
    for (const run of lines.reverse().flatMap((line) => toRun(line) ?? [])) {
      const known = runs.get(run.id);
      if (!known || (!known.outcome && run.outcome)) runs.set(run.id, run);
      seen.add(run.id);
    }
  }
  // A device that saw an imported run begin has another id for it than one that saw only its end.
  const traces = new Set<string>();
  const recent = [...runs.values()]
    .sort((a, b) => a.startedAt - b.startedAt || compareText(a.id, b.id))
    .filter(({ trace }) => !trace || (!traces.has(trace) && traces.add(trace)))
    .slice(-count);
  return { runs: recent, unreadable };
}

export async function saveRuns(context: Context, schedule: Schedule, runs: readonly Run[]): Promise<void> {
  if (runs.length === 0) return;
  const lines = runs.map((run) =>
    formatRun(
      withinLimits(withoutExcluded(context, { ...run, since: run.since ?? schedule.since })),
      (time) => timestampIn(new Date(time), context.control.policy.timezone),
    ),
  );
  await appendLines(context, runStore(context, schedule), lines);
}

function withoutExcluded({ control }: Context, run: Run): Run {
  return {
    ...run,
    output: withholdExcluded(control, run.output),
    writes: run.writes.filter((path) => !isPrivate(control, path)),
    unlogged: run.unlogged.filter(({ path }) => !isPrivate(control, path)),
  };
}

function withinLimits(run: Run): Run {
  return {
    ...run,
    output: shorten(scrubText(run.output), MAX_OUTPUT_LENGTH),
    writes: run.writes.slice(0, MAX_PATHS),
    unlogged: run.unlogged.slice(0, MAX_PATHS).map((change) => ({ ...change, path: redact(change.path) })),
  };
}
