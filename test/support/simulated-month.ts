import { cron, computer, hermesHome, scriptError } from './hermes';
import { DAILY_MAP, scheduled } from './schedules';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const STEP = 5 * MINUTE;
const GRACE = 15 * MINUTE;
const TIMEOUT = 2 * HOUR;
const ZONE = 'America/New_York';

const daily = (time) => (clock) => clock.time === time;
const weekdays = (time) => (clock) => clock.time === time && !clock.weekday.startsWith('S');

/** `isDue` says again what `cron` says, so that the simulation shares no arithmetic with the product. */
// prettier-ignore
const JOBS = [
  { name: 'nightly', profile: '', cron: '15 22 * * *', isDue: daily('22:15'), expects: 'daily', faults: ['lie', 'empty', 'error', 'skip'] },
  { name: 'morning', profile: '', cron: '30 7 * * 1-5', isDue: weekdays('07:30'), faults: ['undelivered', 'skip', 'hang'] },
  { name: 'backup', profile: '', cron: '30 2 * * *', isDue: daily('02:30'), faults: ['script', 'skip'] },
  { name: 'feeds', profile: '', hours: 6, faults: ['error', 'skip'] },
  { name: 'watchdog', profile: '', cron: '0 */4 * * *', isDue: ({ time }) => /^(00|04|08|12|16|20):00/.test(time), quiet: true, faults: ['error'] },
  { name: 'review', profile: '', cron: '0 18 * * SUN', isDue: ({ time, weekday }) => weekday === 'Sun' && time === '18:00', minutes: 50, faults: [] },
  { name: 'standup', profile: 'work', cron: '0 9 * * MON-FRI', isDue: weekdays('09:00'), faults: ['skip', 'empty'] },
  { name: 'digest', profile: 'work', cron: '30 1 * * *', isDue: daily('01:30'), faults: ['error', 'undelivered'] },
  { name: 'rsync', cron: '10 3 * * *', isDue: daily('03:10'), faults: ['skip', 'hang', 'error'] },
  { name: 'board', cron: '0 12 * * *', isDue: daily('12:00'), expects: 'Free/Board.md', faults: ['lie', 'skip'] },
  { name: 'poll', hours: 8, quiet: true, faults: ['error', 'skip'] },
  { name: 'invoice', cron: '0 6 1 * *', isDue: ({ time, date }) => date.endsWith('-01') && time === '06:00', faults: [] },
];

const VERDICT = {
  lie: 'unverified',
  empty: 'unverified',
  error: 'failed',
  script: 'failed',
  undelivered: 'failed',
};

const dates = new Intl.DateTimeFormat('sv', { timeZone: ZONE, dateStyle: 'short', timeStyle: 'short' });
const days = new Intl.DateTimeFormat('en', { timeZone: ZONE, weekday: 'short' });
function clockAt(now) {
  const [date, time] = dates.format(now).split(' ');
  return { date, time, weekday: days.format(now) };
}

/**
 * Plays 30 days of a dozen jobs, with the clocks changing on the 16th. Besides each job's own faults, Hermes is down for
 * 30 hours, and one job is paused for days and later vanishes. `check` gets what is wrong at that moment, by name.
 */
export async function playMonth({ start, seed, check }) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const { vault, add, ...reports } = scheduled({
    'routes.json': { ...DAILY_MAP, policy: { timezone: ZONE } },
  });
  const server = computer(vault, { zone: 'UTC' });
  const homes = {
    '': hermesHome(server.disk, '.hermes', ZONE),
    work: hermesHome(server.disk, '.hermes/profiles/work', ZONE),
  };
  const setNow = (time) => vault.setNow(new Date(time).toISOString());
  const jobs = JOBS.map((job) => ({
    ...job,
    home: homes[job.profile],
    next: start + job.hours * HOUR,
    injected: [],
  }));
  const standup = jobs.find(({ name }) => name === 'standup');
  const isDown = (now) => now >= start + 20 * DAY && now < start + 20 * DAY + 30 * HOUR;
  const checks = new Set();

  setNow(start);
  for (const { name, home, hours, expects, ...job } of jobs) {
    const timing = hours ? { schedule: { kind: 'interval', minutes: hours * 60 } } : cron(job.cron);
    if (home)
      home.set(name, { name, created_at: home.stamp(start), script: name === 'backup' && 'a.sh', ...timing });
    else await add(name, { cron: job.cron, every: hours && `${hours}h`, expects: expects && [expects] });
  }
  await server.importHermes(start);
  vault.edit('Signoff/schedules/nightly.md', (text) => text.replace('expects: []', 'expects: [daily]'));

  /** Never two in a row, nor near the outage or the change of the clocks, where a skipped run is no fault. */
  function drawFault(job, now) {
    const day = (now - start) / DAY;
    const isFree = !job.wrong && !job.owed && Math.abs(day - 15) > 0.6 && Math.abs(day - 20.5) > 1.5;
    if (!isFree || random() > (job.hours || job.quiet ? 0.06 : 0.35)) return undefined;
    const fault = job.faults[job.injected.length % job.faults.length];
    if (fault) job.injected.push({ fault, at: now });
    return fault;
  }

  async function begin(job, now) {
    const fault = drawFault(job, now);
    if (fault === 'skip') {
      Object.assign(job, { owed: now, next: now + job.hours * HOUR });
      checks.add(now + GRACE + STEP);
      return;
    }
    const steps = fault === 'hang' ? 36 : (job.minutes ?? 5) / 5 + Math.floor(random() * 2);
    Object.assign(job, {
      run: { fault, from: now, to: now + steps * STEP, isAfterMiss: Boolean(job.owed) },
      owed: undefined,
      next: NaN,
    });
    if (fault) checks.add(fault === 'hang' ? now + TIMEOUT + STEP : job.run.to);
    const time = now + Math.floor(random() * 50_000);
    setNow(time);
    await (job.home ? job.home.begin(job.name, time) : reports.start(job.name));
  }

  async function end(job, now) {
    const {
      name,
      home,
      expects,
      quiet,
      run: { fault },
    } = job;
    Object.assign(job, { run: undefined, wrong: VERDICT[fault], next: now + job.hours * HOUR });
    const time = now - Math.floor(random() * 50) * 1000;
    setNow(time);
    if (expects && !fault)
      vault.write(expects === 'daily' ? `Daily/${clockAt(now).date}.md` : expects, `${now}`, time - 9000);
    const isQuiet = quiet && random() < 0.8;
    if (home) {
      const results = {
        empty: { reply: '(No response generated)' },
        error: { error: 'HTTP 500' },
        script: { before: scriptError('No disk') },
        undelivered: { undelivered: 'Bot was blocked' },
      };
      home.end(name, time, results[fault] ?? (isQuiet ? { reply: '[SILENT]' } : {}));
    } else if (fault === 'hang') job.wrong = 'stuck';
    else await reports.finish(name, { status: fault === 'error' ? 'failed' : isQuiet ? 'quiet' : 'ok' });
  }

  const wrongWith = ({ gone, paused, run, owed, wrong }, now) => {
    if (gone || paused) return gone && 'gone';
    if (run) return now - run.from > TIMEOUT + MINUTE ? 'stuck' : run.isAfterMiss ? undefined : wrong;
    // Whether a run that was a moment ago within its grace is missed yet is left open.
    if (owed)
      return now - owed > GRACE + 3 * MINUTE
        ? 'missed'
        : now - owed < GRACE - MINUTE && !wrong
          ? undefined
          : 'open';
    return wrong;
  };

  for (let now = start + STEP; now <= start + 30 * DAY; now += STEP) {
    const clock = clockAt(now);
    const day = (now - start) / DAY;
    if (day === 9 || day === 13) {
      Object.assign(standup, { paused: day === 9, owed: undefined });
      standup.home.set('standup', { state: standup.paused ? 'paused' : 'scheduled' });
    }
    if (day === 27) {
      standup.gone = true;
      standup.home.remove('standup');
    }
    for (const job of jobs.filter(({ paused, gone }) => !paused && !gone)) {
      if (job.run?.to === now) await end(job, now);
      // Of a time that comes twice, this scheduler takes the second.
      const isDue = job.hours
        ? now === job.next
        : job.isDue(clock) && clockAt(now + HOUR).time !== clock.time;
      const isCatchingUp = job.home && job.owed && isDown(now - STEP);
      if (job.home && isDown(now)) job.owed ??= isDue ? now : undefined;
      else if ((isDue || isCatchingUp) && !job.run) await begin(job, now);
    }
    if (!checks.has(now) && ![9, 13, 15, 15.25, 21, 27, 30].includes(day) && random() > 0.01) continue;

    const time = now + MINUTE;
    for (const home of Object.values(homes)) home.tick(isDown(now) ? start + 20 * DAY : now);
    for (const job of jobs) if (job.run) job.home?.claim(job.name, time);
    await server.importHermes(time);
    const wrong = Object.fromEntries(jobs.map((job) => [job.name, wrongWith(job, time)]));
    await check({ vault, wrong, isDown: isDown(now), when: `${clock.date} ${clock.time}` });
  }
  return { vault, jobs };
}
