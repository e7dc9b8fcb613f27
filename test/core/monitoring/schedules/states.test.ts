import { describe, expect, it } from 'vitest';
import { acknowledgeAlarm, markPaused } from '../../../../src/core/monitoring/schedules/operations';
import { pauseAgents } from '../../../../src/core/writes/config/pause-operations';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { scheduled } from '../../../support/schedules';

const NIGHTLY = { cron: '15 22 * * *' };
const strip = ({ runs }) =>
  runs.map(({ state, missed }) => (missed > 1 ? `${state} ${missed}` : state)).reverse();

describe('a schedule', () => {
  it('goes from new through late to missed, by its own timing', async () => {
    const { add, show, alarms } = scheduled();
    expect(await add('nightly')).toMatchObject({
      state: 'new',
      when: 'Every day at 22:15',
      nextRun: '2026-12-25T22:15:00.000+08:00',
    });
    expect([
      (await show('nightly', '12-25 22:16')).state,
      (await show('nightly', '12-25 22:29')).state,
      await alarms(),
    ]).toEqual(['new', 'late', []]);
    expect(await alarms('12-25 22:31')).toMatchObject([
      { name: 'nightly', state: 'missed', check: 'scheduler' },
    ]);
  });

  it('keeps its failures when a later run goes well, and only the latest is an alarm', async () => {
    const { add, run, show, alarms } = scheduled();
    await add('nightly');
    await run('nightly', '12-25 22:15', { status: 'failed', summary: 'No disk' });
    expect(await alarms()).toMatchObject([{ reason: 'Failed: No disk', check: 'job' }]);
    await run('nightly', '12-28 22:14:30', { status: 'quiet' });
    await run('nightly', '12-30 00:15');
    await run('nightly', '12-30 09:00');
    await run('nightly', '12-30 22:15');
    expect([strip(await show('nightly')), await alarms()]).toEqual([
      ['failed', 'missed 2', 'quiet', 'late', 'ok', 'ok'],
      [],
    ]);
  });

  it('is running through due times, until its timeout makes it stuck', async () => {
    const { add, at, start, finish, show } = scheduled();
    await add('often', { cron: '*/5 * * * *', timeout: '1h' });
    at('12-25 18:05');
    await start('often');
    expect([(await show('often', '12-25 19:00')).state, (await show('often', '12-25 19:10')).state]).toEqual([
      'running',
      'stuck',
    ]);
    await finish('often');
    expect(strip(await show('often', '12-25 19:12'))).toEqual(['ok']);
  });

  it('that never finishes is missed after all, which is a new alarm', async () => {
    const { vault, add, at, start, show, alarms } = scheduled();
    await add('nightly');
    at('12-25 22:15');
    await start('nightly');
    await vault.person(acknowledgeAlarm, (await alarms('12-26 08:00'))[0]);
    expect([strip(await show('nightly', '12-26 22:25')), await alarms()]).toEqual([['stuck'], []]);
    expect(strip(await show('nightly', '01-13 23:00'))).toEqual(['stuck', 'missed 19']);
    expect(await alarms()).toMatchObject([{ state: 'missed', check: 'scheduler' }]);
  });

  it('with an interval counts from its last run, and one time only once', async () => {
    const { add, run, show } = scheduled();
    await add('feed', { every: '6 hours' });
    await add('once', { at: '2026-12-25 19:00' });
    await run('once', '12-25 19:00');
    await run('feed', '12-25 20:00');
    expect([
      (await show('feed', '12-26 01:59')).state,
      (await show('feed', '12-26 02:16')).state,
      (await show('once')).state,
    ]).toEqual(['ok', 'missed', 'ok']);
  });

  it('misses nothing while it is paused, or by a timing that it did not have yet', async () => {
    const { vault, add, at, run, show } = scheduled();
    const { path } = await add('nightly');
    await run('nightly', '12-25 22:15');
    await vault.person(markPaused, { name: 'nightly', paused: true });
    expect((await show('nightly', '12-28 12:00')).state).toBe('paused');
    await vault.person(markPaused, { name: 'nightly', paused: false });
    await run('nightly', '12-28 22:15');
    at('12-29 12:00');
    vault.edit(path, (text) => text.replace('15 22', '0 7'));
    expect(strip(await show('nightly', '12-29 23:00'))).toEqual(['ok', 'ok']);
    expect((await show('nightly', '12-30 08:00')).state).toBe('missed');
  });

  it('is not missed for a start that a pause refused', async () => {
    const { vault, add, run, show, alarms } = scheduled();
    await add('nightly');
    await vault.person(pauseAgents);
    await expect(run('nightly', '12-25 22:15')).rejects.toThrow('paused');
    expect([(await show('nightly', '12-26 08:00')).state, await alarms()]).toEqual(['paused', []]);
  });

  it.each([
    ['30 2 * * *', '2027-03-13T07:30Z', [], '2027-03-15T06:20Z', '2027-03-15T06:46Z'],
    ['30 2 * * *', '2027-03-13T07:30Z', ['2027-03-14T07:00Z'], '2027-03-15T06:20Z', '2027-03-15T06:46Z'],
    ['30 1 * * *', '2027-11-06T05:30Z', ['2027-11-07T06:30Z'], '2027-11-08T06:20Z', '2027-11-08T06:46Z'],
    ['0 9 * * *', '2027-03-13T14:00Z', [], '2027-03-14T12:59Z', '2027-03-14T13:16Z'],
  ])(
    '%s in New York after %s and %j is fine at %s and missed at %s',
    async (cron, first, others, fine, missed) => {
      const { vault, add, finish, show } = scheduled();
      vault.setNow(first);
      await add('job', { cron, timezone: 'America/New_York' });
      for (const time of [first, ...others]) {
        vault.setNow(time);
        await finish('job');
      }
      vault.setNow(fine);
      expect(new Set(strip(await show('job')))).toEqual(new Set(['ok']));
      vault.setNow(missed);
      expect((await show('job')).state).toBe('missed');
    },
  );
});

describe('an "ok"', () => {
  const DAY = 'Daily/2026-12-25.md';
  const verdictAfter = async (work, expects = ['daily'], status = 'ok') => {
    const tools = scheduled({ [DAY]: 'Morning\n', 'Free/Board.md': '' });
    await tools.add('nightly', { ...NIGHTLY, expects });
    return tools.run('nightly', '12-25 22:15', { status, work: (run) => work({ ...tools, run }) });
  };

  it.each([
    ['nothing', () => undefined],
    ['a touch', ({ vault }) => vault.edit(DAY, (text) => text)],
    ["another day's note", ({ write, run }) => write('daily:2026-12-24', 'append', 'x', { run })],
    [
      'a log line that says so',
      ({ vault }) => vault.as('cron')(addLogEntry, { text: 'Tidied', paths: ['daily'] }),
    ],
  ])('is unverified after %s', async (_, work) => {
    expect(await verdictAfter(work)).toMatchObject({
      state: 'unverified',
      reason: 'Said ok, but did not change daily.',
    });
  });

  it.each([
    [['daily'], ({ write, run }) => write('daily', 'append', 'x', { run })],
    [['daily'], ({ vault }) => vault.write(DAY, 'By a shell')],
    [['[[Board]]', 'free'], ({ vault }) => vault.write('Free/Board.md', 'x')],
    [['propose'], ({ write, run }) => write('Propose/a', 'create', 'x', { run })],
    [['log'], ({ vault }) => vault.as('cron')(addLogEntry, { text: 'Looked' })],
  ])('is borne out for %j', async (expects, work) => {
    expect((await verdictAfter(work, expects)).state).toBe('ok');
  });

  it('is borne out by a shell write that the job has told the log of', async () => {
    const { state } = await verdictAfter(({ vault }) => {
      vault.write(DAY, 'Morning\nEvening\n');
      return vault.as('cron')(addLogEntry, { text: 'Added', paths: ['daily'] });
    });
    expect(state).toBe('ok');
  });

  it.each([true, false])('is not borne out by the write of another job (started: %s)', async (isStarted) => {
    const { add, at, start, finish, run, write, snapshot } = scheduled();
    await snapshot();
    for (const name of ['liar', 'honest']) await add(name, { ...NIGHTLY, expects: ['daily'] });
    at('12-25 22:15');
    if (isStarted) await start('liar');
    const honest = await run('honest', '12-25 22:15:10', {
      work: (run) => write('daily', 'append', 'x', { run }),
    });
    expect([honest.state, (await finish('liar')).state]).toEqual(['ok', 'unverified']);
  });

  it.each([
    ['12-26 00:05', 'ok'],
    ['12-26 07:00', 'unverified'],
  ])('for the note of the day before is, at %s, %s', async (time, state) => {
    const { vault, add, run } = scheduled();
    await add('tidy', { expects: ['daily'] });
    expect((await run('tidy', time, { work: () => vault.write(DAY, 'x') })).state).toBe(state);
  });

  it('is not needed of a quiet run', async () => {
    expect((await verdictAfter(() => undefined, ['daily'], 'quiet')).state).toBe('quiet');
  });

  it('that comes without a start goes by content, and not by a file’s time', async () => {
    const { vault, add, at, finish, snapshot } = scheduled({ [DAY]: '' });
    await snapshot();
    await add('nightly', { ...NIGHTLY, expects: ['daily'] });
    at('12-25 22:15');
    vault.edit(DAY, (same) => same);
    expect((await finish('nightly')).state).toBe('unverified');
    vault.write(DAY, 'x');
    expect((await finish('nightly')).state).toBe('ok');
  });

  it('sends the person to the route map when the job could not have written there', async () => {
    const { add, run, alarms } = scheduled();
    await add('nightly', { ...NIGHTLY, expects: ['none:Report.md'] });
    await run('nightly', '12-25 22:15');
    expect(await alarms()).toMatchObject([{ check: 'route-map' }]);
  });

  it('hides no rewrite behind a logged line', async () => {
    const { unlogged, writes } = await verdictAfter(async ({ vault, write, run }) => {
      await write('Free/Board', 'append', 'x', { run });
      vault.write(DAY, 'Rewritten\n');
      await write('daily', 'append', 'x', { run });
    });
    expect([writes, unlogged]).toEqual([['Free/Board.md', DAY], [{ path: DAY, kind: 'changed' }]]);
  });
});

describe('an alarm', () => {
  it('is one for a scheduler that has stopped, and one each once it is seen to run', async () => {
    const { add, run, alarms } = scheduled();
    for (const name of ['a', 'b', 'c']) await add(name);
    expect(await alarms('12-26 08:00')).toMatchObject([{ name: 'cron', schedules: ['a', 'b', 'c'] }]);
    await run('c', '12-26 22:15');
    expect((await alarms()).map(({ name }) => name)).toEqual(['a', 'b']);
  });

  it('stays acknowledged while the same trouble lasts, and comes back with the next', async () => {
    const { vault, add, run, alarms, show } = scheduled();
    await add('nightly');
    await run('nightly', '12-25 22:15', { status: 'failed' });
    await vault.person(acknowledgeAlarm, (await alarms())[0]);
    await run('nightly', '12-26 22:15', { status: 'failed' });
    expect([await alarms(), (await show('nightly')).state]).toEqual([[], 'failed']);
    await run('nightly', '12-27 22:15');
    await run('nightly', '12-28 22:15', { status: 'failed' });
    expect(await alarms()).toHaveLength(1);
  });
});
