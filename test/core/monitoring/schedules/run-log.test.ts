import { format } from 'prettier';
import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { perform } from '../../../../src/core/app/perform';
import { showActivity } from '../../../../src/core/app/views/activity';
import { DAY, MINUTE } from '../../../../src/core/base/time-units';
import { getSchedule } from '../../../../src/core/monitoring/schedules/load-schedules';
import { listSchedules, markPaused } from '../../../../src/core/monitoring/schedules/operations';
import { loadRuns, saveRuns } from '../../../../src/core/monitoring/schedules/runs/run-history';
import { namesExcluded } from '../../../../src/core/vault/config/withhold';
import { fileFailure } from '../../../../src/core/vault/ports';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { readLog } from '../../../../src/core/writes/log/read-log';
import { NIGHTLY, stripOf, timeAt, withHermes } from '../../../support/hermes';
import { DAILY_MAP, scheduled } from '../../../support/schedules';

const LOGS = 'Signoff/logs';
const FIRST = timeAt('12-25 22:15');
const iso = (time) => new Date(time).toISOString();
const runAt = (startedAt, fields = {}) => ({
  id: `nightly.${startedAt}`,
  by: 'cron',
  startedAt,
  finishedAt: startedAt + 1000,
  outcome: 'ok',
  output: '',
  timing: 'none',
  untouched: [],
  writes: [],
  unlogged: [],
  ...fields,
});

async function save(vault, runs) {
  const context = await vault.context('cron');
  await saveRuns(context, await getSchedule(context, 'nightly'), runs);
}

async function load(vault) {
  const context = await vault.context();
  return loadRuns(context, await getSchedule(context, 'nightly'));
}

/** Plays the days from `from` up to `to`, counted from the first run. Each has a note in the log. */
async function play(vault, from, to, work) {
  for (let day = from; day < to; day++) {
    vault.setNow(iso(FIRST + day * DAY));
    await work?.(day);
    await vault.as('claude')(addLogEntry, { text: 'Busy' });
  }
}

/** Lists the schedules, and tells which log notes were read for that. Reading `broken` fails. */
async function listed(vault, broken) {
  const session = vault.session('person');
  const read = [];
  const files = {
    ...session.files,
    read(path) {
      if (path.startsWith(LOGS)) read.push(path);
      return path === broken ? Promise.reject(fileFailure(path, 'EIO')) : session.files.read(path);
    },
  };
  const answer = await perform({ ...session, files }, listSchedules, {});
  return { ...answer, read, days: new Set(read.map((path) => path.split('/').pop().slice(0, 10))).size };
}

describe('a run in the log', () => {
  it('is the two entries that report it, and adds no other line or note', async () => {
    const { vault, add, run } = scheduled();
    await add('nightly', { expects: ['nothing'] });
    const { id } = await run('nightly', '12-25 22:15', { summary: 'Tidied.' });
    expect(vault.paths('Signoff/schedules')).toEqual(['Signoff/schedules/nightly.md']);
    expect(
      vault
        .paths(LOGS)
        .map(vault.read)
        .join()
        .match(/\*\*run\.\w+/g),
    ).toEqual(['**run.start', '**run.finish']);
    const [finish] = (await vault.person(listLog)).entries;
    expect(finish).toMatchObject({ summary: 'nightly — Ran.', status: 'ok', schedule: 'nightly', run: id });
    expect(JSON.stringify(finish)).not.toContain('Tidied');
    expect(await load(vault)).toMatchObject([{ id, by: 'cron', outcome: 'ok', output: 'Tidied.' }]);
  });

  it('is hidden from the log and the activity if it was imported', async () => {
    const { vault, hermes, importHermes } = withHermes();
    hermes.run(NIGHTLY.id, '12-25 22:15');
    await importHermes('12-25 23:00');
    const actions = async (filter) =>
      (await readLog(await vault.context(), { limit: 9, ...filter })).entries.map(({ action }) => action);
    expect(await actions()).toEqual(['schedule.add']);
    expect(await actions({ withHidden: true })).toEqual(['run.record', 'schedule.add']);
    expect((await vault.person(showActivity)).agents).toMatchObject([{ agent: 'signoff', entries: 1 }]);
  });

  it('keeps every field, also after Prettier, and is lost whole if its line is cut short', async () => {
    const { vault, add } = scheduled();
    await add('nightly');
    const run = runAt(timeAt('12-25 17:00'), {
      by: 'hermes/work',
      flaw: 'empty-reply',
      output: '= `a` | \\` *b* _c_ <%d%> [[e]] (f:: g) %41 · schedule `other` 中文\\',
      since: timeAt('12-25 16:00'),
      untouched: ['daily'],
      checked: ['daily', 'log'],
      writes: ['A b.md'],
      unlogged: [{ kind: 'changed', before: 'aa', after: 'bb', path: 'C_d *.md' }],
      trace: '1',
      gap: true,
    });
    await save(vault, [run]);
    const [path] = vault.paths(LOGS);
    expect(vault.read(path)).not.toMatch(/<%|\[\[|::/);
    vault.write(path, await format(vault.read(path), { parser: 'markdown' }));
    expect(await load(vault)).toEqual([run]);
    vault.edit(path, (text) => text.slice(0, text.indexOf(' · outcome')));
    expect(await load(vault)).toEqual([]);
  });

  it('closes its note to agents once a path in its output is excluded', async () => {
    const { vault, add, run } = scheduled();
    await add('nightly');
    await run('nightly', '12-25 22:15', { summary: 'Read `Private/Zebra.md`' });
    vault.write('routes.json', { ...DAILY_MAP, exclude: ['Private'] });
    const { control } = await vault.context('claude');
    expect(namesExcluded(control, vault.read(vault.paths(LOGS)[0]))).toBe(true);
    for (const operation of [listLog, listSchedules])
      expect(JSON.stringify(await vault.as('claude')(operation))).not.toContain('Zebra');
  });

  it('goes into a further note when the day’s is full', async () => {
    const { vault, add } = scheduled();
    await add('nightly', { every: '1m' });
    const writes = Array.from({ length: 200 }, (_, at) => `${'Folder/'.repeat(20)}${at}.md`);
    for (let minute = 0; minute < 80; minute++) {
      vault.setNow(iso(FIRST + minute * MINUTE));
      await save(vault, [runAt(FIRST + minute * MINUTE, { writes })]);
    }
    expect(vault.paths(LOGS).map((path) => path.split('/').pop())).toEqual([
      '2026-12-25 cron 2 device01.md',
      '2026-12-25 cron 3 device01.md',
      '2026-12-25 cron device01.md',
    ]);
    for (const path of vault.paths(LOGS)) expect(vault.read(path).length).toBeLessThan(1_100_000);
    expect((await load(vault)).map(({ startedAt }) => (startedAt - FIRST) / MINUTE)).toEqual(
      Array.from({ length: 60 }, (_, at) => at + 20),
    );
  });
});

describe('reading the log for runs', () => {
  it('reads each recent note once for all schedules, and further only to show one', async () => {
    const { vault, add, finish, show } = scheduled();
    for (const name of ['nightly', 'other']) await add(name);
    await play(vault, 0, 40, async () => (await finish('nightly'), finish('other')));
    await add('young', { cron: '0 0 1 * *' });
    const { schedules, read, days } = await listed(vault);
    expect(schedules.map(({ state }) => state)).toEqual(['ok', 'ok', 'new']);
    expect(stripOf(schedules[0])).toEqual(Array(9).fill('ok'));
    expect([days, read.length]).toEqual([9, new Set(read).size]);
    expect((await show('nightly')).runs).toHaveLength(40);
  });

  it('finds the last run of a job that stopped long ago', async () => {
    const { vault, add, finish } = scheduled();
    await add('nightly');
    await play(vault, 0, 40, (day) => day === 0 && finish('nightly'));
    expect(stripOf((await listed(vault)).schedules[0])).toEqual(['ok', 'missed 38']);
  });

  it('finds the last run from before a long pause', async () => {
    const { vault, add, finish } = scheduled();
    await add('nightly');
    await play(vault, 0, 1, () => finish('nightly', { status: 'failed' }));
    await vault.person(markPaused, { name: 'nightly', paused: true });
    await play(vault, 1, 30);
    await vault.person(markPaused, { name: 'nightly', paused: false });
    expect((await listed(vault)).schedules).toMatchObject([{ state: 'failed' }]);
  });

  it('keeps the key of an alarm whose streak is older than the recent days', async () => {
    const { vault, add, finish, alarms } = scheduled();
    await add('nightly');
    const keys = new Set();
    await play(vault, 0, 25, async (day) => {
      await finish('nightly', { status: day < 2 ? 'ok' : 'failed' });
      for (const { key } of await alarms()) keys.add(key);
    });
    expect(keys.size).toBe(1);
  });

  it('sees no missed runs between the recent ones and an old one that was filed late', async () => {
    const { vault, add, finish } = scheduled();
    await add('nightly');
    await play(vault, 0, 1, () => finish('nightly'));
    const [first] = await load(vault);
    await play(vault, 1, 30, () => finish('nightly'));
    await save(vault, [first]);
    expect(new Set(stripOf((await listed(vault)).schedules[0]))).toEqual(new Set(['ok']));
  });

  it('finishes a run by its id, however old', async () => {
    const { vault, add, start, finish } = scheduled();
    await add('nightly');
    const { id } = await start('nightly');
    await play(vault, 1, 20, async () => finish('nightly', { run: (await start('nightly')).id }));
    expect(await finish('nightly', { run: id, status: 'failed' })).toMatchObject({ id, state: 'failed' });
  });

  it('raises an alarm for a recent note that cannot be read, but not for one of long ago', async () => {
    const { vault, add, finish } = scheduled();
    await add('nightly');
    await play(vault, 0, 20, () => finish('nightly'));
    const notes = vault.paths(LOGS);
    expect((await listed(vault, notes.at(-1))).alarms).toMatchObject([{ state: 'unverified' }]);
    expect((await listed(vault, notes[0])).alarms).toEqual([]);
  });
});

describe('an import', () => {
  async function importedForWeeks() {
    const world = withHermes();
    const { vault, hermes, importHermes } = world;
    await play(vault, 0, 30, async (day) => {
      hermes.run(NIGHTLY.id, FIRST + day * DAY);
      expect((await importHermes(FIRST + day * DAY + 5 * MINUTE)).runs).toBe(1);
    });
    return {
      ...world,
      records: () =>
        vault
          .paths(LOGS)
          .map(vault.read)
          .join()
          .match(/run\.record/g).length,
    };
  }

  it('takes no old run for new, even after weeks without an import', async () => {
    const { vault, hermes, importHermes, records, show } = await importedForWeeks();
    await play(vault, 30, 45, (day) => hermes.run(NIGHTLY.id, FIRST + day * DAY));
    expect((await importHermes(FIRST + 44 * DAY + 5 * MINUTE)).runs).toBe(15);
    expect((await importHermes()).runs).toBe(0);
    expect([records(), stripOf(await show('nightly'))]).toEqual([45, Array(45).fill('ok')]);
  });

  it('takes no old run for new when the schedule’s note comes back, and still knows the last', async () => {
    const { vault, hermes, importHermes, records, list } = await importedForWeeks();
    hermes.set(NIGHTLY.id, { state: 'paused' });
    await play(vault, 30, 45);
    vault.remove('Signoff/schedules/nightly.md');
    expect([(await importHermes()).runs, (await importHermes()).runs, records()]).toEqual([0, 0, 31]);
    expect((await list()).schedules[0].lastRun).toContain('2027-01-23');
  });
});
