import { tzOffset } from '@date-fns/tz/tzOffset';
import { phraseOf, SignoffError } from '../../../../base/errors';
import { isObject, readJson, type JsonObject } from '../../../../base/json';
import { isTimeZone } from '../../../../base/time';
import type { Context } from '../../../../vault/context';
import { scrubber } from '../../scrub';
import { momentIn } from '../../timing';
import { installationOf, type SchedulerHost } from '../scheduler-host';
import { trimmedText, type FoundJob, type JobList, type ReadScheduler } from '../scheduler-snapshot';
import { chatIdsOf, hermesJob, idOfJob } from './job';
import { hermesHomes, type Profile } from './profiles';
import { hermesRuns } from './runs';

/** Makes a reader of every profile of the Hermes in `home`, or in its usual place. */
export function readHermes(machine: SchedulerHost, home?: string): ReadScheduler {
  return async (context) => {
    const { root, profiles } = await hermesHomes(machine, home);
    const jobLists = [];
    for (const { folder, owner } of profiles)
      jobLists.push(await readProfile(machine, context, folder, owner));
    return {
      scheduler: 'hermes',
      installation: installationOf(machine, 'hermes', root),
      missingHome: (await machine.modifiedAt(root)) === null ? root : undefined,
      jobLists,
    };
  };
}

async function readProfile(
  machine: SchedulerHost,
  context: Context,
  home: string,
  owner: string,
): Promise<JobList> {
  try {
    const file = `${home}/cron/jobs.json`;
    const text = await machine.read(file);
    if (text === null) return { owner };
    const { entries, savedAt } = parseJobList(text, file);
    const zone = await zoneOf(machine, home, savedAt);
    const scrub = scrubber(machine.home, entries.flatMap(chatIdsOf));
    const profile: Profile = { machine, context, home, zone, scrub };
    const byId = new Map(entries.map((entry) => [idOfJob(entry), entry]));
    const jobs = [];
    for (const entry of byId.values()) jobs.push(await hermesJob(profile, entry));
    const tick = async (name: string) =>
      Number(/^\d{9,10}\b/.exec((await machine.read(`${home}/cron/${name}`)) ?? '')) * 1000 || undefined;
    return {
      owner,
      jobs,
      heartbeat: (await tick('ticker_last_success')) ?? (await tick('ticker_heartbeat')),
      runsOf: (schedule, known, isCut) =>
        hermesRuns(profile, byId.get(schedule.origin?.jobId ?? ''), schedule, known, isCut),
    };
  } catch (error) {
    return { owner, error: scrubber(machine.home)(phraseOf(error)(context.t)) };
  }
}

/**
 * Parses `jobs.json` as leniently as Hermes, which also loads a bare list, jobs by their ids, Python's NaN, and raw
 * control characters in strings.
 */
function parseJobList(text: string, file: string): { entries: JsonObject[]; savedAt: string } {
  const { value, problem } = readJson(
    text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|(NaN|-?Infinity)/gs, (string, notJson?: string) =>
      notJson
        ? 'null'
        : string.replace(/[^ -\uffff]/g, (character) => JSON.stringify(character).slice(1, -1)),
    ),
  );
  const jobs = isObject(value) ? value.jobs : value;
  const entries: unknown = isObject(jobs)
    ? Object.entries(jobs).map(([id, job]) => (isObject(job) ? { ...job, id: job.id || id } : job))
    : jobs;
  if (problem || !Array.isArray(entries) || !entries.every(isObject))
    throw new SignoffError('invalid-input', (t) =>
      t.input.inFile(
        file,
        problem ? t.schedules.atLine(problem.line, problem.cause(t)) : t.schedules.noJobList,
      ),
    );
  return { entries, savedAt: isObject(value) ? trimmedText(value.updated_at) : '' };
}

/**
 * Finds the gateway's time zone. Where none is written down, as in a container, the offset of its last save shows it.
 */
async function zoneOf(machine: SchedulerHost, home: string, savedAt: string): Promise<FoundJob['zone']> {
  const config = (await machine.read(`${home}/config.yaml`)) ?? '';
  const named =
    machine.env.HERMES_TIMEZONE?.trim() || /^\ufeff?timezone: *["']?([\w/+-]+)/m.exec(config)?.[1];
  if (named && isTimeZone(named)) return { name: named, isGuess: false };
  const [, sign, hours, minutes] = /:[^:]*([+-])(\d\d):?(\d\d)$/.exec(savedAt) ?? [];
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
  const at = new Date(momentIn(savedAt, undefined) ?? NaN);
  const fits = (zone: string) => isTimeZone(zone) && tzOffset(zone, at) === offset;
  const fixed = offset === 0 ? 'UTC' : `Etc/GMT${offset > 0 ? '-' : '+'}${Number(hours)}`;
  const fitting = Number.isNaN(offset + at.getTime())
    ? undefined
    : ([machine.zone, fixed].find(fits) ?? Intl.supportedValuesOf('timeZone').find(fits));
  return { name: fitting ?? machine.zone, isGuess: true };
}
