import { durations } from '../durations';

const DAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

const listed = (items: readonly (string | number)[]) => items.join(', ').replace(/, (?=[^,]*$)/, ' and ');
const some = (names: string[]) =>
  names.length > 4 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : listed(names);
const counted = (count: number, unit: string) => `${count} ${unit}${count === 1 ? '' : 's'}`;
const { exactly, about } = durations(counted);

export const schedules = {
  timing: {
    none: 'No timing is set',
    every: (length: number) => `Every ${exactly(length).replace(/^1 /, '')}`,
    once: (time: string) => `Once, at ${time}`,
    daily: (times: string[]) => `Every day at ${listed(times)}`,
    weekly: (days: number[], times: string[]) =>
      `${days.join() === '1,2,3,4,5' ? 'Weekdays' : `Every ${listed(days.map((day) => DAYS[day] ?? ''))}`} at ${listed(times)}`,
    monthly: (days: number[], times: string[]) => `On day ${listed(days)} of each month at ${listed(times)}`,
    cron: (expression: string) => `Cron ${expression}`,
    inZone: (words: string, zone?: string) => (zone ? `${words} (${zone})` : words),
  },
  reasons: {
    new: 'It has not run yet.',
    traceless: 'Its scheduler keeps no record of runs. Have the job report them with signoff run.',
    noSign: 'Its time has passed with no sign of a run, and it is still active.',
    notWatched: 'It has not run yet. A miss shows once the next snapshot has seen its note.',
    ok: (writes: number) => (writes > 0 ? `Ran, and wrote ${counted(writes, 'note')}.` : 'Ran.'),
    changed: (files: number) => `Ran, and changed ${counted(files, 'file')}.`,
    nothingExpected: 'Said ok and changed nothing. No change is expected of it yet.',
    unseen: 'Said ok. What it changed is not known.',
    brokeHabit: (runs: number) => `Said ok, but changed nothing, unlike its ${runs} earlier runs.`,
    datedAhead: (missed: string) => `${missed} A run is dated in the future, so a clock may be wrong.`,
    quiet: 'Ran, and had nothing to do or say.',
    running: 'It is running.',
    due: 'It is due, and has not started.',
    ranLate: (delay: number) => `Ran ${about(delay)} late.`,
    missed: (count: number, isDead: boolean) =>
      `${count === 1 ? 'It did not run when it was due' : `It has missed ${count >= 100 ? '100 or more' : count} runs`}${isDead ? ', and its scheduler has stopped' : ''}.`,
    stuck: (timeout: number) => `It started, and did not finish within ${exactly(timeout)}.`,
    failed: (error: string) => (error ? `Failed: ${error}` : 'Failed.'),
    untouched: (targets: string[]) => `Said ok, but did not change ${some(targets)}.`,
    'empty-reply': 'Said ok, but the model’s reply was empty.',
    'delivery-failed': 'Ran, but its message was not delivered.',
    held: 'It did not start, because agents were paused.',
    paused: 'It is paused.',
    finished: 'It has had all its runs.',
    gone: 'It is no longer in its scheduler.',
    manyGone: (names: string[]) => `${names.length} jobs have vanished from it: ${some(names)}.`,
    schedulerDown: (names: string[]) => `The scheduler seems to have stopped. It missed ${some(names)}.`,
    registry: (cause: string) => `Not all of its jobs can be read. ${cause}`,
  },
  faults: {
    noNextRun: 'Its scheduler cannot work out its next run.',
    notStarted: (cause: string) => `Its scheduler could not start it. ${cause}`,
    promptLost: 'Its scheduler has replaced its prompt with its name. The note keeps the old prompt.',
    lost: 'It ended without a result.',
  },
  check: {
    scheduler: 'Check the scheduler first.',
    job: 'Check the job first.',
    'route-map': 'Check the route map first.',
    client: 'Check the agent’s set-up first.',
  },
  unreadTiming: (timing: string) => `Its timing "${timing}" cannot be read, so a missed run will not show.`,
  sourceIntro: 'When one scheduler’s jobs were last imported.',
  noHome: (folder: string) => `There is no folder ${folder} to import schedules from.`,
  noRegistry: 'Its list of jobs is missing.',
  noJobList: 'This is no list of jobs.',
  atLine: (line: number, cause: string) => `Line ${line}: ${cause}`,
  brokenNote: (path: string) => `Its note ${path} cannot be read as a schedule. Mend its properties.`,
  importFailed: (cause: string) => `Hermes’s jobs were not all imported. ${cause}`,
  notFound: (name: string) => `There is no schedule "${name}".`,
  several: (name: string, ids: string[]) =>
    `Several schedules are called "${name}". Use one of the ids ${listed(ids)}.`,
  badProperties: (line: number, cause: string) =>
    `Line ${line}: the properties are not valid YAML (${cause}). A cron expression that starts with * needs quotes.`,
  strayTiming:
    'Its timing is not among its properties. They stand between two lines of --- at the top, each as a name, a plain colon and a space.',
  otherTiming: (key: string) =>
    `Its "${key}" is not read. Give its timing as "cron: 0 3 * * *" or "every: 2h".`,
  saidTwice: (one: string, other: string) => `Its properties "${one}" and "${other}" disagree. Keep one.`,
  brokenRun: (path: string) => `A run in ${path} cannot be read, since the start of its line was changed.`,
  notOwner: (name: string, owner: string, agent: string, path: string) =>
    `${name} is run by ${owner}, so ${agent} cannot report its runs. If that has changed, the person sets "owner" in ${path}.`,
  exists: (name: string, path: string) =>
    `There is a schedule "${name}" already. Only the person changes it, in ${path}.`,
  oneTiming: 'Give only one of cron, every and at.',
  notProven: (id: string, status: string) =>
    `${id} is ${status}. Only a job that is done becomes a schedule.`,
  pauseThere: (name: string, scheduler: string) =>
    `${name} is imported. Pause or resume it in ${scheduler}, and import again.`,
  noSuchRun: (id: string, name: string) => `${name} has no recent run "${id}".`,
  outsideSurface: (name: string, path: string, writes: string[]) =>
    `${path} is outside the write surface of ${name}: ${writes.join(', ')}. Only the person widens that.`,
};
