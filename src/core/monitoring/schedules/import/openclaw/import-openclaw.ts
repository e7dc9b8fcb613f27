import { phraseOf } from '../../../../base/errors';
import { membersOf, type JsonObject } from '../../../../base/json';
import { shorten } from '../../../../base/text/inert';
import { isTimeZone } from '../../../../base/time';
import { MINUTE } from '../../../../base/time-units';
import type { Context } from '../../../../vault/context';
import { scrubber } from '../../scrub';
import { isCron, momentIn, readDuration, toTheSecond } from '../../timing';
import { importSchedules } from '../import-schedules';
import { installationOf, type SchedulerHost } from '../scheduler-host';
import { trimmedText, type FoundJob, type JobList, type TimingFields } from '../scheduler-snapshot';
import { guessStateClass } from '../workdir';
import { millisecondsIn, openClawRuns } from './runs';
import { openStore, type QueryDatabase } from './store';

const OWNER = 'openclaw';
// Only the command reads OpenClaw, so this is not in the plugin's catalogue.
const SWITCHED_OFF = 'OpenClaw has switched it off after repeated errors.';
/** Versions that do not note that they did so switch a job off after this many errors in its timing. */
const MOST_TIMING_ERRORS = 3;
/** With these, a job runs when something happens, and a due time without a run is no fault. */
const EVENTS = ['on-exit', 'stream'];
/** The default grace has room for a start that is put off by this much. */
const USUAL_STAGGER = 10 * MINUTE;

/** Makes the operation that imports the cron jobs of the OpenClaw in `home`, or in its usual place. */
export function importOpenClaw(machine: SchedulerHost, home?: string, query?: QueryDatabase) {
  return importSchedules(async (context) => {
    const root = await machine.resolve(home || machine.env.OPENCLAW_STATE_DIR?.trim() || '~/.openclaw');
    const jobList = await readJobList(machine, context, root, query).catch((error: unknown) => ({
      owner: OWNER,
      error: scrubber(machine.home)(phraseOf(error)(context.t)),
    }));
    return {
      scheduler: OWNER,
      installation: installationOf(machine, OWNER, root),
      missingHome: (await machine.modifiedAt(root)) === null ? root : undefined,
      jobLists: [jobList],
    };
  });
}

async function readJobList(
  machine: SchedulerHost,
  context: Context,
  home: string,
  query: QueryDatabase | undefined,
): Promise<JobList> {
  const store = await openStore(machine, home, query);
  if (!store) return { owner: OWNER };
  const byId = new Map(store.jobs.map((job) => [trimmedText(job.id) || trimmedText(job.name), job]));
  const scrub = scrubber(machine.home, store.jobs.flatMap(chatIdsOf));
  const jobs = [];
  for (const [id, job] of byId) jobs.push(await foundJob(machine, context, { ...job, id }, scrub));
  return {
    owner: OWNER,
    jobs,
    async runsOf(schedule, known, isCut) {
      const id = schedule.origin?.jobId ?? '';
      const { lost } = context.t.schedules.faults;
      const reading = { job: byId.get(id) ?? {}, entries: await store.entriesOf(id), scrub, lost };
      return openClawRuns(reading, schedule, known, isCut);
    },
  };
}

function chatIdsOf({ delivery, payload, failureAlert }: JsonObject): string[] {
  const { failureDestination, completionDestination } = membersOf(delivery);
  return [delivery, payload, failureAlert, failureDestination, completionDestination]
    .map((each) => trimmedText(membersOf(each).to))
    .flatMap((target) => [target, ...target.split(':')])
    .filter((part) => /[\d@/]/.test(part));
}

async function foundJob(
  machine: SchedulerHost,
  context: Context,
  job: JsonObject,
  scrub: (text: string) => string,
): Promise<FoundJob> {
  const [payload, state] = [membersOf(job.payload), membersOf(job.state)];
  const schedule = typeof job.schedule === 'string' ? { expr: job.schedule } : membersOf(job.schedule);
  const command = [payload.argv].flat().map(trimmedText).join(' ');
  const prompt = trimmedText(payload.message ?? payload.text ?? payload.script) || command;
  const named = trimmedText(schedule.tz);
  const zone =
    named && isTimeZone(named) ? { name: named, isGuess: false } : { name: machine.zone, isGuess: true };
  const isUntimed = EVENTS.includes(trimmedText(schedule.kind)) || Boolean(job.trigger ?? job.pacing);
  const timing = isUntimed ? {} : timingOf(schedule, zone.name);
  const isUnread = !isUntimed && Object.keys(timing).length === 0;
  const [lastRun, stagger = 0] = [millisecondsIn(state.lastRunAtMs), millisecondsIn(schedule.staggerMs)];
  const isOff = job.enabled === false;
  const isOver = isOff && timing.at !== undefined && lastRun !== undefined;
  const hasGivenUp =
    isOff && Boolean(state.autoDisabled ?? Number(state.scheduleErrorCount) >= MOST_TIMING_ERRORS);
  const shown = (time: number | undefined) => (time === undefined ? '' : toTheSecond(time, zone.name));
  const hasModel = !['command', 'script'].includes(trimmedText(payload.kind));
  const id = trimmedText(job.id);
  return {
    id,
    name: scrub(trimmedText(job.displayName ?? job.name)) || shorten(scrub(prompt), 50) || id,
    prompt: scrub(prompt),
    timing,
    unreadTiming: isUnread ? shorten(scrub(JSON.stringify(job.schedule ?? null)), 60) : undefined,
    zone,
    paused: isOff && !isOver && !hasGivenUp,
    finished: isOver,
    fault: hasGivenUp ? SWITCHED_OFF : undefined,
    grace: stagger > USUAL_STAGGER ? `${Math.ceil((stagger + USUAL_STAGGER) / MINUTE)}m` : undefined,
    stateClass: await guessStateClass(machine, context, {
      workdirs: [trimmedText(payload.cwd)],
      prompt,
      hasModel,
    }),
    shown: {
      signoff_last_run: shown(lastRun),
      signoff_next_run: shown(millisecondsIn(state.nextRunAtMs)),
      signoff_last_status: shorten(trimmedText(state.lastRunStatus ?? state.lastStatus), 60),
    },
    since: () => Promise.resolve(sinceOf(job, state)),
  };
}

/** A run updates a job too. A later update is an edit, which may have resumed it or changed its timing. */
function sinceOf(job: JsonObject, state: JsonObject): number | undefined {
  const lastEnd = (millisecondsIn(state.lastRunAtMs) ?? 0) + (millisecondsIn(state.lastDurationMs) ?? 0);
  const updated = millisecondsIn(job.updatedAtMs) ?? 0;
  return updated > lastEnd + MINUTE
    ? updated
    : millisecondsIn(state.scheduleActivatedAtMs ?? job.createdAtMs);
}

function timingOf({ expr, cron, everyMs, at, atMs }: JsonObject, zone: string): TimingFields {
  // To OpenClaw the first of six fields is the seconds.
  const fields = trimmedText(expr ?? cron).replace(/^\S+\s+((?:\S+\s+){4}\S+)$/, '$1');
  if (fields) return isCron(fields) ? { cron: fields } : {};
  const length = millisecondsIn(everyMs);
  const every = length && (length % MINUTE === 0 ? `${length / MINUTE}m` : `${Math.ceil(length / 1000)}s`);
  if (every) return readDuration(every) ? { every } : {};
  const time = millisecondsIn(atMs ?? at) ?? momentIn(trimmedText(at), 'UTC');
  return time === undefined ? {} : { at: toTheSecond(time, zone) };
}
