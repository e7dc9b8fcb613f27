import { redact } from '../../base/secrets/redact';
import { parseEntryLines } from '../../base/text/entry-line';
import { shorten } from '../../base/text/inert';
import { dayIn, timestampIn } from '../../base/text/time';
import { compareText, isMarkdown, joinPath, nameOf } from '../../base/vault/paths';
import type { Context } from '../../vault/context';
import { appendToOwnNote } from '../../vault/own-note';
import { scrubText } from './import/scrub';
import { runsFolder } from './load-schedules';
import { formatRun, toRun, type Run } from './run';
import type { Schedule } from './schedule';

export const MAX_OUTPUT_LENGTH = 600;
/** Of a run that changed more, only so many paths are kept. */
const MAX_PATHS = 200;
const RECENT_RUNS = 60;
/** Small enough to append to and to sync many times a day. */
const FILE_BYTES = 100_000;
const FILE_NAME = /^\d{4}-\d\d-\d\d \d+ (\w+)/;

/** The recent runs, oldest first. Older ones stay in their notes. */
export async function loadRuns(context: Context, schedule: Schedule, count = RECENT_RUNS): Promise<Run[]> {
  const runs = new Map<string, Run>();
  const readByDevice = new Map<string, Set<string>>();
  for (const { path, device } of (await historyFiles(context, schedule)).reverse()) {
    const seen = readByDevice.get(device) ?? new Set();
    readByDevice.set(device, seen);
    if (seen.size >= count) continue;
    const lines = parseEntryLines((await context.files.read(path).catch(() => null)) ?? '');
    for (const run of lines.reverse().flatMap((line) => toRun(line) ?? [])) {
      const known = runs.get(run.id);
      if (!known || (!known.outcome && run.outcome)) runs.set(run.id, run);
      seen.add(run.id);
    }
  }
  // A device that saw an imported run begin has another id for it than one that saw only its end.
  const traces = new Set<string>();
  return [...runs.values()]
    .sort((a, b) => a.startedAt - b.startedAt || compareText(a.id, b.id))
    .filter(({ trace }) => !trace || (!traces.has(trace) && traces.add(trace)))
    .slice(-count);
}

/** Each device appends to a note of its own, so that no sync service has to merge one. */
export async function saveRuns(context: Context, schedule: Schedule, runs: readonly Run[]): Promise<void> {
  if (runs.length === 0) return;
  const { files, ids, clock, control, t } = context;
  const own = (await historyFiles(context, schedule)).filter(({ device }) => device === ids.device());
  const newest = own[own.length - 1]?.path;
  const hasRoom = newest !== undefined && ((await files.stat(newest))?.size ?? 0) < FILE_BYTES;
  const name = `${dayIn(clock.now(), control.policy.timezone)} ${String(own.length + 1).padStart(4, '0')} ${ids.device()}.md`;
  const path = hasRoom ? newest : joinPath(runsFolder(context), schedule.id, name);
  const lines = runs.map((run) =>
    formatRun(withinLimits({ ...run, since: run.since ?? schedule.since }), (time) =>
      timestampIn(new Date(time), control.policy.timezone),
    ),
  );
  await appendToOwnNote(files, { path, type: 'runs', intro: t.schedules.runsIntro }, lines);
}

function withinLimits(run: Run): Run {
  return {
    ...run,
    output: shorten(scrubText(run.output), MAX_OUTPUT_LENGTH),
    writes: run.writes.slice(0, MAX_PATHS),
    unlogged: run.unlogged.slice(0, MAX_PATHS).map((change) => ({ ...change, path: redact(change.path) })),
  };
}

/** Oldest first. */
async function historyFiles(context: Context, { id }: Schedule): Promise<{ path: string; device: string }[]> {
  const { files } = await context.files.list(joinPath(runsFolder(context), id));
  return files
    .filter(isMarkdown)
    .sort(compareText)
    .map((path) => ({ path, device: FILE_NAME.exec(nameOf(path))?.[1] ?? path }));
}
