import { writeNote } from '../../src/core/app/write';
import { addSchedule } from '../../src/core/monitoring/schedules/add-schedule';
import { finishRun, startRun } from '../../src/core/monitoring/schedules/runs/operations';
import type { Stage } from './stage';

/** Each day's runs are this long before the same time of day as now. */
const HOURS_BEFORE = 9;

/** Cron for every day at that time. */
function dailyCron(stage: Stage): string {
  stage.hoursAgo(HOURS_BEFORE);
  return `${stage.now.getUTCMinutes()} ${stage.now.getUTCHours()} * * *`;
}

export async function addSchedules(stage: Stage, days: number): Promise<void> {
  const when = { cron: dailyCron(stage), timezone: 'UTC' };
  stage.hoursAgo(days * 24 - 1);
  const prompt = 'Read today’s note, and write three lines about the day under Log.';
  await stage.run('hermes', addSchedule, {
    name: 'vault-nightly',
    ...when,
    writes: ['daily'],
    expects: ['daily'],
    prompt,
  });
  await stage.run('hermes', addSchedule, { name: 'release-watch', ...when, state_class: 'feed' });
  await stage.run('cron', addSchedule, { name: 'offsite-backup', ...when, state_class: 'runtime' });
}

/** The nightly job says ok on the last night too, and the backup skips one. */
export async function runSchedules(stage: Stage, daysAgo: number): Promise<void> {
  stage.hoursAgo(daysAgo * 24 + HOURS_BEFORE);
  const { id } = await stage.run('hermes', startRun, { name: 'vault-nightly' });
  const line = {
    target: 'daily',
    mode: 'append',
    heading: 'Log',
    text: '- Nightly pass: nothing is overdue.',
    run: id,
  } as const;
  if (daysAgo > 0) await stage.run('hermes', writeNote, line);
  await stage.run('hermes', finishRun, { name: 'vault-nightly', summary: 'Tidied today’s note.' });
  await stage.run('hermes', finishRun, { name: 'release-watch', status: daysAgo % 3 === 1 ? 'ok' : 'quiet' });
  if (daysAgo !== 3) await stage.run('cron', finishRun, { name: 'offsite-backup' });
}
