import { tzOffset } from '@date-fns/tz/tzOffset';
import { SignoffError } from '../../../base/errors';
import { textHash } from '../../../base/hash';
import { shorten } from '../../../base/text/inert';
import { timestampIn } from '../../../base/time';
import type { Properties } from '../../../markdown/note-index';
import { readProperties } from '../../../markdown/properties/read-properties';
import type { Context } from '../../../vault/context';
import { editLogged } from '../../../writes/commit';
import { BOOKKEEPING } from '../../../writes/log/receipts';
import { createSchedule } from '../add-schedule';
import { readScheduleNote, schedulePaths } from '../load-schedules';
import { causeOfFailure } from '../runs/run-output';
import { idOfName, type Schedule } from '../schedule';
import { promptIn, withPrompt, withProperties, type ScheduleProperties } from '../schedule-note';
import type { FoundJob } from './scheduler-snapshot';

const ACTION = 'schedule.import';

/** Where a job was found. */
export interface JobLocation {
  readonly scheduler: string;
  readonly owner: string;
  readonly source: string;
}

/** Derives a schedule's id from the job's id, since the job's name may change and need not be unique. */
export function scheduleIdOf(owner: string, jobId: string): string {
  const plain = `${owner.replace('/', '-')}-${jobId}`;
  return idOfName(plain) === plain
    ? plain
    : idOfName(`${idOfName(plain).slice(0, 28)} ${textHash(plain).slice(0, 8)}`);
}

export async function createJobNote(
  context: Context,
  location: JobLocation,
  job: FoundJob,
): Promise<Schedule> {
  const id = scheduleIdOf(location.owner, job.id);
  // A note that no longer reads as a schedule still holds what the person put into it.
  const ownLine = new RegExp(`^signoff_id: *["']?${id}["']?\\s*$`, 'm');
  for (const path of await schedulePaths(context)) {
    if (ownLine.test((await context.files.read(path).catch(() => null)) ?? ''))
      throw new SignoffError('invalid-input', (t) => t.schedules.brokenNote(path));
  }
  const since = await job.since();
  const properties = {
    signoff_id: id,
    signoff_since: since === undefined ? undefined : timestampOf(context, since),
    state_class: job.stateClass,
    grace: job.grace,
    ...withoutNeedless({ ...schedulerProperties(location, job), ...job.shown }, {}),
  };
  return createSchedule(context, shorten(job.name, 100), properties, job.prompt);
}

/** Updates the properties that come from the scheduler, and leaves those that the person sets. */
export async function updateJobNote(
  context: Context,
  location: JobLocation,
  job: FoundJob,
  old: Schedule,
): Promise<Schedule> {
  const { path } = old;
  const now = context.clock.now();
  const edit = (text: string) => {
    const has = readProperties(text).properties;
    const wanted = schedulerProperties(location, job);
    const hasZone = typeof has.timezone === 'string' && has.timezone;
    // Two programs may guess different names for one zone, and the person may know better than either.
    const keepsZone = hasZone && job.zone.isGuess && tzOffset(hasZone, now) === tzOffset(job.zone.name, now);
    const timezone = keepsZone ? hasZone : wanted.timezone;
    const isRetimed =
      (['cron', 'every', 'at'] as const).some((key) => (has[key] ?? '') !== wanted[key]) ||
      (job.timing.cron !== undefined && timezone !== hasZone);
    const isBack =
      (old.paused && !job.paused) ||
      old.origin?.gone !== undefined ||
      (old.origin?.finished && !job.finished);
    const isPromptLost =
      job.prompt === job.name &&
      old.name === wanted.signoff_name &&
      ![job.prompt, ''].includes(promptIn(text));
    const fault = isPromptLost ? context.t.schedules.faults.promptLost : wanted.signoff_fault;
    const isOtherFault = causeOfFailure(fault) !== causeOfFailure(old.origin?.fault ?? '');
    const properties = {
      ...wanted,
      timezone,
      signoff_since: isRetimed || isBack ? timestampOf(context, now.getTime()) : undefined,
      signoff_fault: fault,
      signoff_fault_since: isOtherFault ? fault && timestampOf(context, now.getTime()) : undefined,
    };
    return withPrompt(
      withProperties(text, withoutNeedless(properties, has), path),
      isPromptLost ? promptIn(text) : job.prompt,
    );
  };

  const text = (await context.files.read(path)) ?? '';
  if (edit(text) === text) return old;
  await editLogged(context, path, edit, { action: ACTION, summary: job.name, schedule: old.id });
  return (await readScheduleNote(context, path)) ?? old;
}

/** Updates the properties that are only shown. They change with every run, which is no event for the log to show. */
export async function updateShown(
  context: Context,
  { shown }: FoundJob,
  { path }: Schedule,
): Promise<boolean> {
  const show = (text: string) =>
    withProperties(text, withoutNeedless(shown, readProperties(text).properties), path);
  const text = (await context.files.read(path)) ?? '';
  if (show(text) !== text) await editLogged(context, path, show, BOOKKEEPING);
  return show(text) !== text;
}

/**
 * Records that a job has vanished. A scheduler removes a one-off job once its time has come, so that one counts as
 * finished.
 */
export async function markGone(context: Context, { id, name, path, timing }: Schedule): Promise<void> {
  const now = context.clock.now().getTime();
  const properties = {
    signoff_gone: timestampOf(context, now),
    signoff_finished: (timing?.kind === 'once' && timing.at <= now) || undefined,
  };
  await editLogged(context, path, (text) => withProperties(text, properties, path), {
    action: ACTION,
    summary: `${name} — ${context.t.schedules.reasons.gone}`,
    schedule: id,
  });
}

function schedulerProperties({ scheduler, owner, source }: JobLocation, job: FoundJob) {
  return {
    signoff_name: shorten(job.name, 100),
    owner,
    cron: '',
    every: '',
    at: '',
    ...job.timing,
    timezone: job.zone.name,
    paused: job.paused,
    signoff_scheduler: scheduler,
    signoff_source: source,
    signoff_job: job.id,
    signoff_gone: '',
    signoff_finished: job.finished,
    signoff_fault: shorten(job.fault ?? '', 300),
    signoff_blind: job.blind ?? false,
    signoff_traceless: job.traceless ?? false,
  };
}

/**
 * Drops empty values, unless they clear one that is there. Obsidian writes an empty value in several ways, which all
 * count.
 */
function withoutNeedless(wanted: ScheduleProperties, has: Properties): ScheduleProperties {
  const isEmpty = (value: unknown) => !value || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) => !isEmpty(value) || !isEmpty(has[key])),
  );
}

function timestampOf({ control }: Context, time: number): string {
  return timestampIn(new Date(time), control.policy.timezone);
}
