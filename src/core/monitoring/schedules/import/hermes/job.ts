import { textHash } from '../../../../base/hash';
import { membersOf, type JsonObject } from '../../../../base/json';
import { shorten } from '../../../../base/text/inert';
import { MINUTE } from '../../../../base/time-units';
import { isCron, readDuration, toTheSecond } from '../../timing';
import { trimmedText, type FoundJob, type TimingFields } from '../scheduler-snapshot';
import { guessStateClass, loadsInstructions } from '../workdir';
import { outputsOf, readOutput } from './output';
import { timeOf, type Profile } from './profiles';

const textsOf = (value: unknown) => [value].flat().map(trimmedText).filter(Boolean);

export function idOfJob(job: JsonObject): string {
  return (
    trimmedText(job.id) || textHash(textsOf([job.name, job.created_at]).join(' ') || trimmedText(job.prompt))
  );
}

export function chatIdsOf({ origin, deliver, failure_deliver }: JsonObject): string[] {
  const targets = textsOf([deliver, failure_deliver].flat()).flatMap((each) =>
    each.split(',').map(trimmedText),
  );
  return [
    ...targets.flatMap((target) => (target.startsWith('bot-chat') ? [] : target.split(':').slice(1))),
    // A plain word, such as the platform or a channel called general, would be found in innocent text.
    ...textsOf(Object.values(membersOf(origin))).filter((each) => !/^[A-Za-z][a-z]*$/.test(each)),
  ];
}

/** Whether an output was made under another timing than the job has now. */
export function isOfOtherTiming(job: JsonObject, timing: string | undefined): boolean {
  const now = trimmedText(job.schedule_display);
  return Boolean(timing && now) && timing !== now;
}

export async function hermesJob(profile: Profile, job: JsonObject): Promise<FoundJob> {
  const { machine, context, zone, scrub } = profile;
  const [id, prompt, workdir] = [idOfJob(job), trimmedText(job.prompt), trimmedText(job.workdir)];
  const skills = textsOf(job.skills ?? job.skill);
  const timing = timingOf(profile, job.schedule);
  const [written = '?'] = textsOf([membersOf(job.schedule).expr, job.schedule, job.schedule_display]);
  const hasModel = !job.no_agent;
  const lastRun = timeOf(profile, job.last_run_at);
  const isOver = job.state === 'completed';
  const shown = (time: number | undefined) => (time === undefined ? '' : toTheSecond(time, zone.name));
  return {
    id,
    name:
      scrub(trimmedText(job.name)) || shorten(scrub(textsOf([prompt, skills[0], job.script])[0] ?? id), 50),
    prompt: scrub(prompt),
    timing,
    unreadTiming: Object.keys(timing).length > 0 ? undefined : shorten(scrub(written), 60),
    zone,
    // Hermes switches off a job that is over or broken, too.
    paused:
      job.state === 'paused' ||
      Boolean(job.paused_at) ||
      (!(job.enabled ?? true) && !isOver && job.state !== 'error'),
    // A job that was completed without ever running counts as missed.
    finished: isOver && lastRun !== undefined,
    fault: faultOf(profile, job, lastRun),
    blind: hasModel && !(await loadsInstructions(machine, context, workdir)),
    stateClass: await guessStateClass(machine, context, { workdirs: [workdir], prompt, hasModel }),
    shown: {
      signoff_skills: skills,
      signoff_toolsets: textsOf(job.enabled_toolsets),
      signoff_last_run: shown(lastRun),
      signoff_next_run: shown(timeOf(profile, job.next_run_at)),
      signoff_last_status: shorten(scrub(trimmedText(job.last_status)), 60),
    },
    async since() {
      const last = (await outputsOf(profile, id)).pop();
      const timing = last && (await readOutput(profile, last, false)).timing;
      return isOfOtherTiming(job, timing) ? undefined : (timeOf(profile, job.created_at) ?? lastRun);
    },
  };
}

function timingOf(profile: Profile, schedule: unknown): TimingFields {
  const { kind, expr, minutes, run_at } =
    typeof schedule === 'string' ? typedSchedule(schedule) : membersOf(schedule);
  const cron = fromCroniter(trimmedText(expr));
  const [every, at] = [`${trimmedText(minutes)}m`, timeOf(profile, run_at)];
  if ((kind ?? 'cron') === 'cron' && cron) return { cron };
  if (kind === 'interval' && readDuration(every)) return { every };
  return kind === 'once' && at !== undefined ? { at: toTheSecond(at, profile.zone.name) } : {};
}

/** A person or an agent that edits the list may put the text there that Hermes's own command takes. */
function typedSchedule(text: string): JsonObject {
  const length = readDuration(/^\s*every (.+)/i.exec(text)?.[1] ?? '');
  if (length !== undefined) return { kind: 'interval', minutes: length / MINUTE };
  return text.includes(':') ? { kind: 'once', run_at: text } : { kind: 'cron', expr: text };
}

function faultOf(profile: Profile, job: JsonObject, lastRun = 0): string | undefined {
  const { faults } = profile.context.t.schedules;
  const { at, detail } = membersOf(job.last_fire_error);
  if (job.state === 'error') return faults.noNextRun;
  const isCurrent = (timeOf(profile, at) ?? 0) > lastRun;
  return isCurrent ? faults.notStarted(profile.scrub(trimmedText(detail))) : undefined;
}

const FIELDS = [
  { first: 0, last: 59 },
  { first: 0, last: 23 },
  { first: 1, last: 31 },
  { first: 1, last: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { first: 0, last: 6, names: 'sun mon tue wed thu fri sat' },
];

/** Translates an expression of Python's croniter into one that croner accepts, if there is one. */
export function fromCroniter(expression: string): string | undefined {
  // To croniter a sixth field is the seconds.
  const cron = expression.replace(/^((?:\S+\s+){4}\S+)\s+\S+$/, '$1');
  const unwrapped = cron.split(/\s+/).map((field, at) => field.replace(/[^,]+/g, (part) => unwrap(part, at)));
  return [cron, unwrapped.join(' ')].find(isCron);
}

/**
 * Splits a range that wraps around, such as `fri-mon`. One with a step is left alone: croniter's own count across the
 * end is uneven, and a guess would raise false alarms.
 */
function unwrap(part: string, at: number): string {
  const [field, ends] = [FIELDS[at], /^(\w+)-(\w+)$/.exec(part.toLowerCase())];
  if (!field || !ends) return part;
  const { first, last, names = '' } = field;
  const [from = NaN, to = NaN] = ends.slice(1).map((end) => {
    const place = names.split(' ').indexOf(end);
    // Sunday is also 7.
    return place >= 0 ? first + place : last === 6 && end === '7' ? 0 : Number(end);
  });
  const range = (low: number, high: number) => (low === high ? `${low}` : `${low}-${high}`);
  if (from > to) return `${range(from, last)},${range(first, to)}`;
  return from < to ? range(from, to) : part;
}
