import { describe, expect, it } from 'vitest';
import { sqliteQuery } from '../../../../../pkg/node/schedulers';
import { importOpenClaw } from '../../../../../src/core/monitoring/schedules/import/openclaw/import-openclaw';
import { stripOf, timeAt, withHermes } from '../../../../support/hermes';

const JOB = {
  id: '5b0e7c1a-2f4d-4e8b-9a63-0c1d2e3f4a5b',
  name: 'brief',
  enabled: true,
  createdAtMs: timeAt('12-21 10:00'),
  schedule: { kind: 'cron', expr: '15 22 * * *', tz: 'Asia/Shanghai' },
  sessionTarget: 'isolated',
  payload: { kind: 'agentTurn', message: 'Append the news to the daily note, and tell 583920174.' },
  delivery: { mode: 'announce', channel: 'telegram', to: '583920174' },
};

const entry = (time, fields) => ({
  ts: timeAt(time) + 40_000,
  jobId: JOB.id,
  action: 'finished',
  status: 'ok',
  summary: 'Done.',
  runAtMs: timeAt(time),
  durationMs: 40_000,
  ...fields,
});

function withOpenClaw(query) {
  const world = withHermes();
  const { vault, disk, machine, at } = world;
  return {
    ...world,
    save(job = {}, entries = [], state = {}) {
      disk.write('.openclaw/cron/jobs.json', {
        version: 1,
        jobs: job ? [{ ...JOB, ...job, state: {} }] : [],
      });
      disk.write('.openclaw/cron/jobs-state.json', { version: 1, jobs: { [JOB.id]: { state } } });
      disk.write(
        `.openclaw/cron/runs/${JOB.id}.jsonl`,
        `${entries.map((each) => JSON.stringify(each)).join('\n')}\n{"ts":17`,
      );
    },
    importNow: (time) => (time && at(time), vault.as('cron')(importOpenClaw(machine, undefined, query))),
  };
}

describe('an OpenClaw job', () => {
  it('is imported with its runs and misses, once, and without its chat id', async () => {
    const { vault, save, importNow, show } = withOpenClaw();
    save({}, [entry('12-21 22:15'), entry('12-23 22:15', { status: 'error', error: 'HTTP 429' })]);
    expect([(await importNow()).runs, await importNow()]).toMatchObject([2, { runs: 0, changed: [] }]);
    const shown = await show('brief');
    expect(shown).toMatchObject({
      owner: 'openclaw',
      when: 'Every day at 22:15',
      suggestedExpects: ['daily'],
    });
    expect(stripOf(shown)).toEqual(['ok', 'missed', 'failed', 'missed']);
    expect(JSON.stringify(vault.snapshot())).not.toContain('583920174');
  });

  it.each([
    [{ summary: 'NO_REPLY' }, 'quiet'],
    [{ summary: undefined, deliveryStatus: 'not-delivered' }, 'ok'],
    [{ deliveryStatus: 'not-delivered', deliveryError: 'chat not found' }, 'failed'],
    [{ deliveryStatus: 'not-delivered', delivered: false }, 'failed'],
    [{ deliveryStatus: 'not-delivered', summary: 'Nothing new. HEARTBEAT_OK' }, 'quiet'],
    [{ deliverySuppressionReason: 'empty' }, 'unverified'],
    [{ status: 'skipped', error: 'heartbeat skipped: empty-heartbeat-file' }, 'quiet'],
    [{ status: 'skipped', error: 'disabled' }, 'failed'],
  ])('whose run ends with %j is %s', async (fields, state) => {
    const { save, importNow, show } = withOpenClaw();
    save({}, [entry('12-24 22:15', fields)]);
    await importNow();
    expect((await show('brief')).state).toBe(state);
  });

  it('that is to deliver nothing does not fail for that', async () => {
    const { save, importNow, show } = withOpenClaw();
    save({ delivery: { mode: 'none' } }, [entry('12-24 22:15', { deliveryStatus: 'not-delivered' })]);
    await importNow();
    expect((await show('brief')).state).toBe('ok');
  });

  it.each([
    [{ schedule: { kind: 'cron', expr: '30 0 9 * * *' } }, { when: 'Every day at 09:00' }],
    [{ schedule: { kind: 'every', everyMs: 1_800_000 } }, { when: 'Every 30 minutes' }],
    [
      { schedule: { kind: 'at', at: '2026-12-30T01:00:00.000Z' } },
      { nextRun: '2026-12-30T09:00:00.000+08:00' },
    ],
    [{ schedule: { kind: 'on-exit', command: 'make' } }, { when: 'No timing is set', state: 'new' }],
    [{ trigger: { script: 'check()' } }, { state: 'new' }],
    [{ enabled: false }, { state: 'paused' }],
    [{ updatedAtMs: timeAt('12-25 12:00') }, { state: 'new' }],
  ])('with %j is %j', async (job, shown) => {
    const { save, importNow, show } = withOpenClaw();
    save(job);
    expect((await importNow()).problems).toEqual([]);
    expect(await show('brief')).toMatchObject(shown);
  });

  it('that OpenClaw has switched off is an alarm, and not paused', async () => {
    const { save, importNow, alarms } = withOpenClaw();
    save({ enabled: false }, [], { autoDisabled: { reason: 'consecutive-failures' } });
    await importNow();
    expect(await alarms()).toMatchObject([{ reason: expect.stringContaining('switched it off') }]);
  });

  it('is running, ends by its state alone, and has failed if it leaves no result', async () => {
    const { save, importNow, show } = withOpenClaw();
    const after = async (state, time) => (
      save({}, [], state),
      await importNow(time),
      stripOf(await show('brief'))
    );
    const last = { lastRunAtMs: timeAt('12-25 22:15:01'), lastRunStatus: 'ok', lastDurationMs: 90_000 };
    expect(await after({ runningAtMs: timeAt('12-25 22:15') }, '12-25 22:16')).toEqual(['running']);
    expect(await after(last, '12-25 22:20')).toEqual(['ok']);
    await after({ ...last, runningAtMs: timeAt('12-26 22:15') }, '12-26 22:16');
    expect(await after(last, '12-26 22:20')).toEqual(['ok', 'failed']);
  });

  it('is not missed while OpenClaw waits after an error', async () => {
    const { save, importNow, alarms } = withOpenClaw();
    const failure = { status: 'error', error: 'HTTP 429', nextRunAtMs: timeAt('12-25 18:00:40') };
    save({ schedule: { kind: 'cron', expr: '*/5 * * * *' } }, [entry('12-25 17:00', failure)]);
    await importNow('12-25 18:00');
    expect(await alarms()).toMatchObject([{ state: 'failed' }]);
    await importNow('12-25 18:30');
    expect(await alarms()).toMatchObject([{ state: 'missed' }]);
  });

  it('that ran once and was deleted is no alarm', async () => {
    const { save, importNow, list } = withOpenClaw();
    save({ schedule: { kind: 'at', at: '2026-12-25T12:00:00Z' } });
    await importNow();
    save(null, [entry('12-25 20:00')]);
    await importNow('12-26 08:00');
    expect(await list()).toMatchObject({ schedules: [{ state: 'ok' }], alarms: [] });
  });

  it.each([
    ['.openclaw/cron/jobs.json', '{"jobs": [', 'cron/jobs.json: Line 1'],
    ['.openclaw/cron/jobs.json.migrated', '{}', 'needs Node 22.13'],
  ])('is not gone when %s keeps its list from being read', async (path, text, cause) => {
    const { disk, save, importNow } = withOpenClaw();
    save();
    await importNow();
    disk.write('.openclaw/state/openclaw.sqlite', '');
    disk.write(path, text);
    expect(await importNow()).toMatchObject({ gone: [], problems: [expect.stringContaining(cause)] });
  });
});

describe.runIf(sqliteQuery())('OpenClaw’s database', () => {
  const ENTRIES = [entry('12-23 22:15'), entry('12-24 22:15', { status: 'error', error: 'HTTP 429' })];
  const TABLES = {
    'cron_run_logs (job_id, ts, entry_json)': (each) => [JOB.id, each.ts, JSON.stringify(each)],
    'task_runs (runtime, source_id, started_at, ended_at, error, terminal_summary, detail_json)': (each) => [
      ...['cron', JOB.id, each.runAtMs, each.ts, each.error ?? null, each.summary],
      JSON.stringify({ kind: 'cron-run', status: each.status }),
    ],
  };

  it.each(Object.keys(TABLES))('is read while it is open, with its runs in %s', async (table) => {
    const { disk, importNow, show, list } = withOpenClaw(sqliteQuery());
    disk.write('.openclaw/state/', '');
    const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
    const database = new DatabaseSync(`${disk.root}/.openclaw/state/openclaw.sqlite`);
    database.exec(`PRAGMA journal_mode = WAL; CREATE TABLE ${table};
      CREATE TABLE cron_jobs (store_key, job_id, job_json, state_json, updated_at)`);
    const insert = (name, row) =>
      database.prepare(`INSERT INTO ${name} VALUES (${row.map(() => '?')})`).run(...row);
    insert('cron_jobs', [
      '/home/a/.openclaw/cron/jobs.json',
      JOB.id,
      JSON.stringify(JOB),
      '{}',
      JOB.createdAtMs,
    ]);
    insert('cron_jobs', ['/old/cron/jobs.json', 'left', JSON.stringify({ ...JOB, name: 'left' }), '{}', 1]);
    for (const each of ENTRIES) insert(table.split(' ')[0], TABLES[table](each));
    await importNow();
    database.close();
    expect([stripOf(await show('brief')), await list()]).toMatchObject([
      ['ok', 'failed'],
      { schedules: [{ reason: 'Failed: HTTP 429' }] },
    ]);
  });
});
