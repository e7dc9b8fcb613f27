import { undo } from '../../src/core/app/undo/operations';
import { addSchedule } from '../../src/core/monitoring/schedules/add-schedule';
import { importOpenClaw } from '../../src/core/monitoring/schedules/import/openclaw/import-openclaw';
import { setExpects } from '../../src/core/monitoring/schedules/operations';
import {
  finishRun,
  finishWrappedRun,
  startRun,
  startWrappedRun,
} from '../../src/core/monitoring/schedules/runs/operations';
import { computer, cron, hermesHome } from './hermes';
import { scheduled } from './schedules';
import { makeVault } from './vault';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const TICK = 30 * MINUTE;
/** Midnight in Shanghai, on a Monday. */
const START = Date.parse('2026-11-02T00:00:00+08:00');

const LIES = ['nothing', 'touch', 'undone', 'other writer'];

/** `hours` and `minute` say when a job is due, so that the simulation shares no arithmetic with the product. */
// prettier-ignore
const JOBS = [
  { name: 'backup', owner: 'cron', cron: '*/30 * * * *', minute: 0, isIdle: true, faults: ['error'] },
  { name: 'poll', owner: 'cron', hours: [2, 10, 18], minute: 1, faults: ['error', 'skip'] },
  { name: 'journal', owner: 'cron', hours: [22], minute: 1, expects: 'daily', faults: ['nothing', 'hang', 'other writer', 'skip'] },
  { name: 'board', owner: 'cron', hours: [12], minute: 1, expects: 'Free/Board.md', logs: true, faults: ['clock', ...LIES] },
  { name: 'digest', owner: 'cron', hours: [7], minute: 1, hasHabit: true, faults: ['nothing', 'error', 'other writer'] },
  { name: 'payroll', owner: 'cron', hours: [9], minute: 1, weekday: 5, faults: ['skip'] },
  { name: 'review', owner: 'claude', hours: [16], minute: 1, expects: 'Free/Review.md', logs: true, faults: ['skip', 'undone', 'clock', 'error'] },
  { name: 'report', owner: 'hermes', hours: [20], minute: 2, expects: 'Free/Report.md', faults: ['touch', 'error', 'other writer', 'skip'] },
  { name: 'watch', owner: 'hermes', hours: [5, 17], minute: 2, faults: ['error', 'skip'] },
  { name: 'brief', owner: 'openclaw', hours: [8], minute: 2, expects: 'Free/Brief.md', faults: ['error', 'nothing', 'skip'] },
];

const iso = (time) => new Date(time).toISOString();
const inShanghai = (time) => new Date(time + 8 * HOUR);

/**
 * Plays the days of ten schedules on a computer, with a phone that syncs Markdown and whose clock is a little off. Each
 * job has faults planted in it, and near the end the computer's cron is down for 26 hours.
 *
 * `look` is called 25 minutes after a fault and now and then, on either device. A job's `trouble` is the planted fault
 * that lasts at that moment. Its `slots` say how each due time went.
 */
export async function playPlantedMonth({ seed, days = 30, look }) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const notes = JOBS.flatMap(({ expects }) => (expects?.endsWith('.md') ? [[expects, 'Start\n']] : []));
  const { vault, write, snapshot } = scheduled(Object.fromEntries(notes));
  const phone = makeVault({}, { device: 'device02' });
  const server = computer(vault);
  const hermes = hermesHome(server.disk);
  const jobs = JOBS.map((job) => ({
    ...job,
    slots: [],
    entries: [],
    script: [],
    episode: new Map(),
    drawn: 0,
  }));
  const planted = [];
  const outage = { from: START + (days - 4) * DAY + 6 * HOUR, to: START + (days - 3) * DAY + 8 * HOUR };
  const cronOf = ({ cron, minute, hours, weekday = '*' }) => cron ?? `${minute} ${hours} * * ${weekday}`;

  async function importAll(time) {
    hermes.tick(time);
    await server.importHermes(time, { periodic: true });
    await vault.as('cron')(importOpenClaw(server.machine), { periodic: true });
  }

  vault.setNow(iso(START - 10 * MINUTE));
  await snapshot();
  for (const job of jobs) {
    const { name, owner, expects } = job;
    const schedule = { kind: 'cron', expr: cronOf(job), tz: 'Asia/Shanghai' };
    if (owner === 'hermes') hermes.set(name, { name, created_at: hermes.stamp(START), ...cron(cronOf(job)) });
    else if (owner === 'openclaw')
      server.disk.write('.openclaw/cron/jobs.json', {
        jobs: [{ id: name, name, createdAtMs: START, schedule }],
      });
    else await vault.as(owner)(addSchedule, { name, cron: cronOf(job), expects: expects && [expects] });
  }
  await importAll(START - 5 * MINUTE);
  for (const { name, expects } of jobs.filter(({ expects }) => expects))
    await vault.person(setExpects, { name, expects: [expects] });

  /** The same trouble again, before any good run, is the same fault. A miss after any run is a new one. */
  function plant(job, state, kind, cause = '') {
    if (state !== 'missed') job.episode.delete('missed ');
    const key = `${state} ${cause}`;
    if (!job.episode.has(key)) {
      job.episode.set(key, { name: job.name, state, kind, cause });
      planted.push(job.episode.get(key));
    }
    job.trouble = job.episode.get(key);
  }

  /** A fault is a few runs in a row, and a good run follows it. */
  function nextStep(job, now) {
    const isCalm =
      now < START + (job.hasHabit ? 6 : 1) * DAY || (now > outage.from - 3 * DAY && now < outage.to);
    const chance = job.isIdle ? 0.004 : job.weekday ? 0.6 : 0.6 / job.hours.length;
    if (job.script.length === 0 && !isCalm && random() < chance) {
      const fault = job.faults[job.drawn++ % job.faults.length];
      const scripts = {
        error: ['network blip', 'network blip', 'disk full'],
        clock: ['clock', 'network blip'],
      };
      job.script = [
        ...(scripts[fault] ?? Array(fault === 'hang' || random() < 0.7 ? 1 : 2).fill(fault)),
        'ok',
      ];
    }
    return job.script.shift() ?? 'ok';
  }

  async function work(job, step, time, run) {
    const day = inShanghai(time).toISOString().slice(0, 10);
    const path = job.hasHabit
      ? `Free/Digests/${day}.md`
      : job.expects === 'daily'
        ? `Daily/${day}.md`
        : job.expects;
    const logged = (agent, options) => write(path, 'append', `At ${time}`, { agent, ...options });
    if (!path) return;
    if (step === 'touch') vault.edit(path, (same) => same);
    if (step === 'other writer') await logged('gemini');
    if (step === 'undone') await logged(job.owner, { run }).then(() => vault.as(job.owner)(undo, { run }));
    if (step === 'ok' || step === 'clock')
      await (job.logs ? logged(job.owner, { run }) : vault.write(path, `At ${time}\n`));
  }

  async function fire(job, step, time) {
    const { name, owner } = job;
    const error = ['network blip', 'disk full'].includes(step) ? `Error: ${step} at ${iso(time)}` : undefined;
    if (owner === 'hermes' || owner === 'openclaw') {
      await importAll(time - MINUTE);
      vault.setNow(iso(time + 10_000));
      await work(job, step, time);
      if (owner === 'hermes') hermes.run(name, time, { error });
      else {
        job.entries.push(
          JSON.stringify({
            ts: time + MINUTE,
            action: 'finished',
            runAtMs: time,
            status: error ? 'error' : 'ok',
            error,
          }),
        );
        server.disk.write(`.openclaw/cron/runs/${name}.jsonl`, job.entries.join('\n'));
      }
      return importAll(time + 2 * MINUTE);
    }
    const [start, finish] = owner === 'cron' ? [startWrappedRun, finishWrappedRun] : [startRun, finishRun];
    vault.setNow(iso(step === 'clock' ? time + (random() < 0.5 ? 55 * HOUR : 365 * DAY) : time));
    const { id: run } = await vault.as(owner)(start, { name });
    await work(job, step, time, run);
    if (step !== 'hang')
      await vault.as(owner)(finish, { name, run, status: error ? 'failed' : 'ok', summary: error });
  }

  async function due(job, time) {
    const isDown = job.owner === 'cron' && time >= outage.from && time < outage.to;
    const step = isDown ? 'outage' : nextStep(job, time);
    const isMissed = ['outage', 'skip', 'clock'].includes(step);
    const state = isMissed
      ? 'missed'
      : LIES.includes(step)
        ? 'unverified'
        : ({ ok: 'ok', hang: 'stuck' }[step] ?? 'failed');
    if (!isMissed || step === 'clock') await fire(job, step, time);
    job.slots.push({ at: time, state });
    // An idle job may be silent for three hours, and is missed at its first due time after that.
    job.isUnsettled = job.isIdle && isDown && time < outage.from + 3.5 * HOUR;
    if (state === 'ok') Object.assign(job, { trouble: undefined, episode: new Map() });
    else if (state === 'stuck') job.stuckAt = time - job.minute * MINUTE + 2 * HOUR;
    else plant(job, state, step, state === 'failed' ? step : '');
    if (step === 'skip') {
      vault.setNow(iso(time + 20 * MINUTE));
      await vault
        .as('gemini')(finishRun, { name: job.name })
        .catch(() => undefined);
    }
    return state !== 'ok' && !(job.isIdle && isDown && random() < 0.8);
  }

  function sync(from, to) {
    const has = to.snapshot();
    for (const [path, text] of Object.entries(from.snapshot()))
      if (has[path] !== text && (from === vault) !== path.includes('device02')) to.write(path, text);
  }

  let now = START;
  for (; now < START + days * DAY; now += TICK) {
    const clock = inShanghai(now);
    let isWorthALook = random() < 0.03;
    for (const job of jobs) {
      const isItsHour = clock.getUTCMinutes() === 0 && job.hours?.includes(clock.getUTCHours());
      if (job.isIdle || (isItsHour && (job.weekday ?? clock.getUTCDay()) === clock.getUTCDay()))
        isWorthALook = (await due(job, now + job.minute * MINUTE)) || isWorthALook;
      if (job.stuckAt === now) isWorthALook = (plant(job, 'stuck', 'hang'), true);
    }
    if (random() < 0.05) {
      vault.setNow(iso(now + 15 * MINUTE));
      await write(notes[Math.floor(random() * notes.length)][0], 'append', 'A remark', { agent: 'gemini' });
    }
    if (!isWorthALook && now !== outage.to - TICK && now < START + days * DAY - TICK) continue;

    await importAll(now + 24 * MINUTE);
    const device = random() < 0.5 ? vault : phone;
    if (device === phone) sync(vault, phone);
    device.setNow(iso(now + 25 * MINUTE + (device === phone ? (random() * 6 - 3) * MINUTE : 0)));
    await look?.({
      device,
      jobs,
      random,
      when: `${iso(now)} on the ${device === phone ? 'phone' : 'computer'}`,
    });
    if (device === phone) sync(phone, vault);
  }
  return { vault, jobs, planted, outage, end: now - 5 * MINUTE };
}

/**
 * What a timeline's slots must say of a job, by the simulation's own record: the worst state, the runs and the misses.
 * An idle job's runs are not all logged, so for it only what is sure is given.
 */
export function expectedSlots({ slots, isIdle }, starts, length, outage) {
  return starts.map((from) => {
    const inSlot = slots.filter(({ at }) => at >= from && at < from + length);
    const missed = inSlot.filter(({ state }) => state === 'missed').length;
    const worst = inSlot.findLast(({ state }) => state !== 'ok')?.state;
    if (!isIdle) return { state: worst ?? inSlot[0]?.state, count: inSlot.length - missed, missed };
    const mayBeSilent = from < outage.from + 3.5 * HOUR && from + length > outage.from;
    return mayBeSilent ? {} : { missed };
  });
}
