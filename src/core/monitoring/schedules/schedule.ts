import * as z from 'zod/mini';
import { textHash } from '../../base/hash';
import { titleOf } from '../../base/paths';
import { toPlainCaseless, toPlainForms } from '../../base/text/normalize';
import { isTimeZone, timestampIn } from '../../base/time';
import { HOUR, MINUTE } from '../../base/time-units';
import { check, textThat, type Checked } from '../../base/validation';
import type { Properties } from '../../markdown/note-index';
import { pathOfLinkOrText, textsOfProperty } from '../../vault/config/instructions';
import { isCron, momentIn, nextRequiredOf, readDuration, type Timing } from './timing';

/** This is the lateness that Hermes's own doctor allows. */
const DEFAULT_GRACE = 15 * MINUTE;
const DEFAULT_TIMEOUT = 2 * HOUR;
/** Leaves room for the rest of a run's id. */
const MAX_ID_LENGTH = 40;
const HASH_LENGTH = 8;
export const VAULT_CLASS = 'vault';
/** In `expects`, it says that a run need not change the vault. */
export const NOTHING = 'nothing';

const NEVER = 'never';

/** A recurring job that someone else's scheduler runs. Times are epoch milliseconds. */
export interface Schedule {
  /** The id stays when the note is renamed, and names its runs in the log. */
  readonly id: string;
  readonly name: string;
  readonly path: string;
  readonly owner: string;
  /** Without a timing, its runs are still checked but none is ever missed. */
  readonly timing?: Timing;
  /** Its scheduler's time zone, else the vault's. */
  readonly zone?: string;
  readonly stateClass: string;
  readonly duty?: string;
  /** `writes` are its allowed paths, and `expects` what a real run changes. Both are lists of targets. */
  readonly writes: readonly string[];
  readonly expects: readonly string[];
  readonly expectsNothing: boolean;
  readonly grace: number;
  readonly timeout: number;
  readonly paused: boolean;
  /** When it was made, resumed or given its timing. Nothing was due before that. */
  readonly since?: number;
  /** When it was first due by the timing that it was made or last resumed with. That is Infinity if it had none. */
  readonly firstDue?: number;
  readonly prompt: string;
  readonly origin?: Origin;
}

/** What an import knows of a job. */
export interface Origin {
  readonly scheduler: string;
  /** The key of its `SchedulerStatus`. */
  readonly source: string;
  readonly jobId: string;
  /** When it vanished from its scheduler. */
  readonly gone?: number;
  /** Whether it has had all its runs. */
  readonly finished: boolean;
  /** What the scheduler's own files say is wrong with it, whatever its last run did. */
  readonly fault?: string;
  readonly faultSince?: number;
  /** Whether it runs where it loads no AGENTS.md of this vault. */
  readonly blind: boolean;
  /** Whether the scheduler keeps no trace of runs that could be read, so that a missing one proves nothing. */
  readonly traceless: boolean;
}

const scalar = (value: unknown) =>
  typeof value === 'number' ? String(value) : value === '' || value === null ? undefined : value;
const text = <Schema extends z.ZodMiniType<string, string>>(schema: Schema) =>
  z.pipe(z.transform(scalar), z.optional(schema));
const duration = textThat((each) => readDuration(each) !== undefined, 'duration');
const moment = textThat((each) => momentIn(each, undefined) !== undefined, 'moment');

/** The properties that are the person's to edit, and that `schedule add` takes. */
export const scheduleFields = {
  owner: text(z.string()),
  cron: text(textThat(isCron, 'cron')),
  every: text(duration),
  at: text(moment),
  timezone: text(textThat(isTimeZone, 'timeZone')),
  state_class: text(z.string()),
  duty: text(z.string()),
  grace: text(duration),
  timeout: text(duration),
};

/**
 * Derives an id from a name. Names that differ only in case, width or spacing get the same one, and the id of an id is
 * itself.
 */
export function idOfName(name: string): string {
  const plain = toPlainForms(toPlainCaseless(name)).trim();
  const id = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu)?.join('-');
  if (id && id.length <= MAX_ID_LENGTH) return id;
  const start = id?.slice(0, MAX_ID_LENGTH - HASH_LENGTH - 1).replace(/[-\ud800-\udbff]+$/, '');
  return `${start ?? 'schedule'}-${textHash(id ?? plain).slice(0, HASH_LENGTH)}`;
}

/**
 * Whether a note is a schedule. One that the person wrote by hand needs no `signoff` property, since its timing shows
 * what it is.
 */
export function readSchedule(
  path: string,
  properties: Properties,
  prompt: string,
  vaultZone: string | undefined,
): Checked<Schedule> {
  const { value: fields, problems } = check(z.object(scheduleFields), properties);
  if (problems) return { problems };
  const own = (key: string) => textsOfProperty(properties[`signoff_${key}`])?.[0];
  const targets = (value: unknown) =>
    (textsOfProperty(value) ?? []).flatMap((each) => pathOfLinkOrText(each) || []);
  const zone = fields.timezone ?? vaultZone;
  const [scheduler, source = '', jobId = ''] = [own('scheduler'), own('source'), own('job')];
  const expected = targets(properties.expects);
  const expects = expected.filter((target) => target.toLowerCase() !== NOTHING);
  const schedule: Schedule = {
    id: idOfName(own('id') ?? titleOf(path)),
    name: own('name') ?? titleOf(path),
    path,
    owner: fields.owner?.trim().toLowerCase() ?? 'unknown',
    timing: timingOf(fields, zone),
    zone,
    stateClass: fields.state_class?.trim().toLowerCase() ?? VAULT_CLASS,
    duty: fields.duty?.trim(),
    writes: targets(properties.writes),
    expects,
    expectsNothing: expects.length === 0 && expected.length > 0,
    grace: readDuration(fields.grace ?? '') ?? DEFAULT_GRACE,
    timeout: readDuration(fields.timeout ?? '') ?? DEFAULT_TIMEOUT,
    paused:
      properties.paused === true || /^(?:true|yes)$/i.test(textsOfProperty(properties.paused)?.[0] ?? ''),
    since: momentIn(own('since') ?? '', zone),
    firstDue: own('first_due') === NEVER ? Infinity : momentIn(own('first_due') ?? '', zone),
    prompt,
    origin:
      scheduler === undefined
        ? undefined
        : {
            scheduler,
            source,
            jobId,
            gone: momentIn(own('gone') ?? '', zone),
            finished: properties.signoff_finished === true,
            fault: own('fault'),
            faultSince: momentIn(own('fault_since') ?? '', zone),
            blind: properties.signoff_blind === true,
            traceless: properties.signoff_traceless === true,
          },
  };
  return { value: schedule };
}

export function timingOf(
  fields: { cron?: string; every?: string; at?: string },
  zone: string | undefined,
): Timing | undefined {
  if (fields.cron) return { kind: 'cron', expression: fields.cron.trim(), zone };
  const [length, at] = [readDuration(fields.every ?? ''), momentIn(fields.at ?? '', zone)];
  if (length !== undefined) return { kind: 'interval', length };
  return at === undefined ? undefined : { kind: 'once', at };
}

/** The value of `signoff_first_due` for a schedule that starts now. */
export function firstDueOf(timing: Timing | undefined, now: Date, zone: string | undefined): string {
  const due = nextRequiredOf(timing)(now.getTime());
  return due === undefined ? NEVER : timestampIn(new Date(due), zone);
}
