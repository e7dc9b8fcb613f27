import { writeNote } from '../../../src/core/app/write';
import { dayIn } from '../../../src/core/base/time';
import { addSchedule } from '../../../src/core/monitoring/schedules/add-schedule';
import { finishRun, startRun } from '../../../src/core/monitoring/schedules/runs/operations';
import { addLogEntry } from '../../../src/core/writes/log/operations';
import { Cast } from './cast';
import { DRAFTS, factRow, playRecord, SERVICES } from './records';

const DAY_MS = 86_400_000;
const DAYS = 365;
const UNDO_DAYS = 30;
/** A schedule is judged by this many runs, so more would only take longer to make. */
const RUN_DAYS = 60;
/** Half of the records of these last days are left open. */
const OPEN_DAYS = 5;
const AGENTS = ['hermes', 'hermes', 'claude', 'codex'];
const SCHEDULES = ['vault-nightly', 'release-watch', 'offsite-backup'];

export interface HistorySize {
  /** In all. The log has more where the records, and the schedules, alone write more. */
  readonly logEntries: number;
  /** Jobs, handoffs and proposals. */
  readonly records: number;
}

/** Sets a vault up as `numbered`, and plays the year before `end` in it. The same sizes and end give the same files. */
export async function playYear(root: string, size: HistorySize, end = Date.now()): Promise<void> {
  const cast = new Cast(root);
  cast.time = end - DAYS * DAY_MS - 60_000;
  await furnish(cast);

  let records = 0;
  for (let day = 1; day <= DAYS; day++) {
    const daysLeft = DAYS - day;
    cast.time = end - (daysLeft + 1) * DAY_MS + 3_600_000;
    if (daysLeft === RUN_DAYS) await addSchedules(cast);
    if (daysLeft < RUN_DAYS) await runSchedules(cast);
    for (const due = Math.round((size.records * day) / DAYS); records < due;) {
      const isOpen = daysLeft < OPEN_DAYS && cast.dice.percent(50);
      records += await playRecord(cast, records, due - records, isOpen);
    }
    const due = Math.round((size.logEntries * day) / DAYS);
    const pause = Math.floor((end - daysLeft * DAY_MS - 60_000 - cast.time) / Math.max(1, due - cast.logged));
    for (; cast.logged < due; cast.time += pause - 1000) await doChore(cast);

    const { jobs, handoffs, proposals, undo, logs } = cast.places;
    for (const folder of [jobs, handoffs, proposals]) cast.disk.flush(folder);
    for (const folder of [logs, '01 Daily']) cast.disk.flush(folder, cast.time - 2 * DAY_MS);
    (daysLeft < UNDO_DAYS ? cast.disk.flush : cast.disk.drop)(undo);
  }
  cast.disk.flush('');
}

async function furnish(cast: Cast): Promise<void> {
  await cast.setUp();
  const { files } = cast.disk;
  for (const path of [...DRAFTS, ...SERVICES]) await files.create(path, `${cast.sentence()}\n`);
  const rows = SERVICES.map((_, at) => factRow(at, dayIn(new Date(cast.time), undefined)));
  const head = ['| Key | Fact | Domain | Owner | Source | Last verified |', `|${' --- |'.repeat(6)}`];
  await files.create('CANONICAL_STATE.md', `# Canonical state\n\n${[...head, ...rows].join('\n')}\n`);
}

async function addSchedules(cast: Cast): Promise<void> {
  const first = new Date(cast.time - 60_000);
  const when = { cron: `${first.getUTCMinutes()} ${first.getUTCHours()} * * *`, timezone: 'UTC' };
  for (const [at, name] of SCHEDULES.entries()) {
    const duty = at === 0 ? { writes: ['daily'], expects: ['daily'] } : { state_class: 'runtime' as const };
    await cast.run('hermes', addSchedule, { name, ...when, ...duty });
  }
}

async function runSchedules(cast: Cast): Promise<void> {
  const { id } = await cast.run('hermes', startRun, { name: 'vault-nightly' });
  await cast.run('hermes', writeNote, {
    target: 'daily',
    mode: 'append',
    text: `- ${cast.sentence()}`,
    run: id,
  });
  for (const name of SCHEDULES) await cast.run('hermes', finishRun, { name, summary: cast.sentence() });
}

/** One entry: a write with its undo data, or a remark. */
async function doChore(cast: Cast): Promise<void> {
  const { dice } = cast;
  const text = cast.sentence();
  if (dice.percent(15))
    await cast.run('hermes', writeNote, { target: 'daily', mode: 'append', text: `- ${text}`, reason: text });
  else await cast.run(dice.pick(AGENTS), addLogEntry, { text, paths: [dice.pick(DRAFTS)] });
}
