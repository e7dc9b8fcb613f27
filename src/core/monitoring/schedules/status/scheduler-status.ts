import { redact } from '../../../base/secrets/redact';
import { formatEntryLine } from '../../../base/text/entry-line';
import { shorten } from '../../../base/text/inert';
import { timestampIn } from '../../../base/time';
import { MINUTE } from '../../../base/time-units';
import type { Context } from '../../../vault/context';
import { readAllLines, replaceLines, type LineStore } from '../../../vault/line-store';
import { listFolders } from '../load-schedules';
import { isAhead } from '../runs/dated-runs';
import { coveredUntil, type Run } from '../runs/run';
import type { Schedule } from '../schedule';
import { nextRequiredOf } from '../timing';
import { isRetired } from './timeline';

/** Hermes ticks every minute. */
const HEARTBEAT_PATIENCE = 5 * MINUTE;

/**
 * The state of one job list of one scheduler, as the last import found it. Stored data calls it a source. Times are
 * epoch milliseconds.
 */
export interface SchedulerStatus {
  /** Identifies it, in letters, digits and hyphens. The command and the plugin on one machine derive the same key. */
  readonly key: string;
  /** An id that all profiles of one scheduler share, so that a machine that is down is one problem. */
  readonly installation: string;
  /** The profile's name, such as `hermes` or `hermes/work`. */
  readonly name: string;
  readonly checkedAt: number;
  /** When its jobs were last read. Nothing is known of later runs. */
  readonly readAt?: number;
  /** The scheduler's last tick that went well. Absent when it keeps none. */
  readonly heartbeat?: number;
  /** Why the job list could not be read. */
  readonly error?: string;
  /** Since when it has had an error. */
  readonly failedAt?: number;
  /** The `progressOf` each of its schedules at `readAt`. */
  readonly jobs?: readonly string[];
}

export interface StoredSchedulerStatus extends SchedulerStatus {
  readonly path: string;
}

export function isDead({ heartbeat, checkedAt }: SchedulerStatus): boolean {
  return heartbeat !== undefined && checkedAt - heartbeat > HEARTBEAT_PATIENCE;
}

/** Sums up how far an import has got with a schedule: since when its note says that runs are due, and its last run. */
export function progressOf(schedule: Schedule, runs: readonly Run[]): string {
  const last = runs.filter(({ id, trace }) => trace ?? id.startsWith(openRunPrefix(schedule))).pop();
  const run = last && (last.trace ?? last.id.slice(schedule.id.length + 1));
  return [schedule.id, isRetired(schedule) ? 'retired' : (schedule.since ?? 0), run ?? 'none'].join(' ');
}

/** Returns the start of the id of an imported run that was seen while it ran. */
export function openRunPrefix({ id }: Schedule): string {
  return `${id}.from-`;
}

/**
 * Returns the time up to which all of an imported job's runs are known. Files sync in any order, so the scheduler's
 * status counts only once the note and the run that it names have arrived. Until then nothing is known past the last
 * run.
 */
export function knownUntil(
  schedule: Schedule,
  runs: readonly Run[],
  scheduler: SchedulerStatus | undefined,
): number {
  const last = runs[runs.length - 1];
  const isInStep = scheduler?.jobs?.includes(progressOf(schedule, runs)) ?? true;
  return (
    (isInStep ? scheduler?.readAt : undefined) ?? last?.finishedAt ?? last?.startedAt ?? schedule.since ?? 0
  );
}

/** Whether a job may have been missed, or have got stuck, since the time up to which its runs are known. */
export function isOutdated(schedule: Schedule, last: Run | undefined, asOf: number, now: number): boolean {
  const { timing, grace, timeout, since = asOf } = schedule;
  const nextRequired = nextRequiredOf(timing);
  const heard = last ? coveredUntil(last) : since;
  const deadlines = [
    (nextRequired(heard) ?? Infinity) + grace,
    (nextRequired(Math.max(asOf, heard)) ?? Infinity) + grace,
    last && !last.outcome ? last.startedAt + timeout : Infinity,
  ];
  return !isRetired(schedule) && deadlines.some((time) => time >= asOf && time < now);
}

/** Each device has a note for each job list. The `key` matters only for writing. */
function sourceStore(context: Context, key = ''): LineStore {
  return {
    ...listFolders(context, 'sources'),
    type: 'source',
    intro: context.t.schedules.sourceIntro,
    ownName: `${key} ${context.ids.device()}.md`,
    skipsUnreadable: true,
  };
}

/** Loads the latest status of each job list from any device, by key. */
export async function loadSchedulerStatuses(context: Context): Promise<Map<string, StoredSchedulerStatus>> {
  const schedulers = new Map<string, StoredSchedulerStatus>();
  // A status that is dated in the future must not stand in the way of the later ones.
  const rankOf = (time: number) => (isAhead(time, context.clock.now().getTime()) ? 0 : time);
  for (const { line, note: path } of await readAllLines(context.files, sourceStore(context))) {
    const [key, installation = '', name = ''] = ['key', 'installation', 'name'].map((field) =>
      line.first(field),
    );
    const [readAt, heartbeat, failedAt] = ['read', 'heartbeat', 'failing'].map(
      (field) => Date.parse(line.first(field) ?? '') || undefined,
    );
    const checkedAt = Date.parse(line.at);
    if (key && rankOf(checkedAt) >= rankOf(schedulers.get(key)?.checkedAt ?? 0))
      schedulers.set(key, {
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
  return schedulers;
}

/**
 * Saves a status without logging it. It is kept apart from the schedule notes, which an import with nothing new must
 * leave alone.
 */
export async function saveSchedulerStatus(context: Context, scheduler: SchedulerStatus): Promise<void> {
  const { control } = context;
  const { key, installation, name, error = '' } = scheduler;
  const [at = '', read, heartbeat, failing] = [
    scheduler.checkedAt,
    scheduler.readAt,
    scheduler.heartbeat,
    scheduler.failedAt,
  ].map((time) => (time === undefined ? undefined : timestampIn(new Date(time), control.policy.timezone)));
  const text = shorten(redact(error), 500);
  const line = formatEntryLine({
    at,
    action: 'import',
    text,
    fields: { name, read, heartbeat, failing, job: scheduler.jobs, installation, key },
  });
  await replaceLines(context, sourceStore(context, key), [line]);
}
