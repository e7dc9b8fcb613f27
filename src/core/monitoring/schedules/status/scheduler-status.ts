import { redact } from '../../../base/secrets/redact';
import { formatEntryLine } from '../../../base/text/entry-line';
import { shorten } from '../../../base/text/inert';
import { timestampIn } from '../../../base/text/time';
import { MINUTE } from '../../../base/time-units';
import type { Context } from '../../../vault/context';
import { readAllLines, replaceLines, type LineStore } from '../../../vault/line-store';
import { sourcesFolder } from '../load-schedules';
import type { Run } from '../runs/run';
import type { Schedule } from '../schedule';
import { isRetired } from './timeline';

/** Hermes ticks every minute. */
const HEARTBEAT_PATIENCE = 5 * MINUTE;

/** One registry of one scheduler, as the last import found it. Times are epoch milliseconds. */
export interface Source {
  /** Letters, digits and hyphens. The same for the command and the plugin on one machine. */
  readonly key: string;
  /** What its profiles share, so that a machine that is down is one problem. */
  readonly installation: string;
  /** Such as `hermes` or `hermes/work`. */
  readonly name: string;
  readonly checkedAt: number;
  /** When its jobs were last read. Nothing is known of later runs. */
  readonly readAt?: number;
  /** The scheduler's last tick that went well. Absent when it keeps none. */
  readonly heartbeat?: number;
  /** Why the registry could not be read. */
  readonly error?: string;
  /** Since when it has had an error. */
  readonly failedAt?: number;
  /** The `progressOf` each of its schedules at `readAt`. */
  readonly jobs?: readonly string[];
}

export interface StoredSource extends Source {
  readonly path: string;
}

export function isDead({ heartbeat, checkedAt }: Source): boolean {
  return heartbeat !== undefined && checkedAt - heartbeat > HEARTBEAT_PATIENCE;
}

/** How far an import has got with a schedule: what its note says is due, and its last run. */
export function progressOf(schedule: Schedule, runs: readonly Run[]): string {
  const last = runs.filter(({ id, trace }) => trace ?? id.startsWith(openRunPrefix(schedule))).pop();
  const run = last && (last.trace ?? last.id.slice(schedule.id.length + 1));
  return [schedule.id, isRetired(schedule) ? 'retired' : (schedule.since ?? 0), run ?? 'none'].join(' ');
}

/** Starts the id of an imported run that was seen while it ran. */
export function openRunPrefix({ id }: Schedule): string {
  return `${id}.from-`;
}

/**
 * Up to when all of an imported job's runs are known. Files sync in any order, so the source counts only once the note
 * and the run that it names are here. Until then nothing is known past the last run.
 */
export function knownUntil(schedule: Schedule, runs: readonly Run[], source: Source | undefined): number {
  const last = runs[runs.length - 1];
  const isInStep = source?.jobs?.includes(progressOf(schedule, runs)) ?? true;
  return (
    (isInStep ? source?.readAt : undefined) ?? last?.finishedAt ?? last?.startedAt ?? schedule.since ?? 0
  );
}

/** Each device has a note for each source. The `key` matters only for writing. */
function sourceStore(context: Context, key = ''): LineStore {
  return {
    folder: sourcesFolder(context),
    type: 'source',
    intro: context.t.schedules.sourceIntro,
    ownName: `${key} ${context.ids.device()}.md`,
    skipsUnreadable: true,
  };
}

/** By key, the latest word from any device. */
export async function loadSources(context: Context): Promise<Map<string, StoredSource>> {
  const sources = new Map<string, StoredSource>();
  for (const { line, note: path } of await readAllLines(context.files, sourceStore(context))) {
    const [key, installation = '', name = ''] = ['key', 'installation', 'name'].map((field) =>
      line.first(field),
    );
    const [readAt, heartbeat, failedAt] = ['read', 'heartbeat', 'failing'].map(
      (field) => Date.parse(line.first(field) ?? '') || undefined,
    );
    const checkedAt = Date.parse(line.at);
    if (key && checkedAt >= (sources.get(key)?.checkedAt ?? 0))
      sources.set(key, {
        key,
        installation,
        name,
        checkedAt,
        readAt,
        heartbeat,
        error: line.text || undefined,
        failedAt,
        jobs: line.first('job') ? line.all('job') : undefined,
        path,
      });
  }
  return sources;
}

/** Kept apart from the schedule notes, which an import with nothing new must leave alone. It is not logged. */
export async function saveSource(context: Context, source: Source): Promise<void> {
  const { control } = context;
  const { key, installation, name, error = '' } = source;
  const [at = '', read, heartbeat, failing] = [
    source.checkedAt,
    source.readAt,
    source.heartbeat,
    source.failedAt,
  ].map((time) => (time === undefined ? undefined : timestampIn(new Date(time), control.policy.timezone)));
  const text = shorten(redact(error), 500);
  const line = formatEntryLine({
    at,
    action: 'import',
    text,
    fields: { name, read, heartbeat, failing, job: source.jobs, installation, key },
  });
  await replaceLines(context, sourceStore(context, key), [line]);
}
