import { format } from 'prettier';
import { describe, expect, it } from 'vitest';
import { showTimeline } from '../../../../src/core/app/views/timeline';
import { saveDismissal } from '../../../../src/core/monitoring/dismissals';
import { followRenameInSchedules } from '../../../../src/core/monitoring/schedules/follow-rename';
import {
  acknowledgeAlarm,
  listSchedules,
  markPaused,
} from '../../../../src/core/monitoring/schedules/operations';
import {
  finishRun,
  startRun,
  startWrappedRun,
} from '../../../../src/core/monitoring/schedules/runs/operations';
import {
  causeOfFailure,
  errorOf,
  keptOutput,
} from '../../../../src/core/monitoring/schedules/runs/run-output';
import { pauseAgents, resumeAgents } from '../../../../src/core/writes/config/pause-operations';
import { NIGHTLY, stripOf, timeAt, withHermes } from '../../../support/hermes';
import { scheduled } from '../../../support/schedules';

const NOTE = 'Signoff/schedules/nightly.md';
const failed = (summary) => ({ status: 'failed', summary });

function watched(world = scheduled()) {
  const { vault, alarms } = world;
  return {
    ...world,
    async acknowledge(time) {
      const open = await alarms(time);
      expect(open).toHaveLength(1);
      await vault.person(acknowledgeAlarm, open[0]);
    },
    rename(from, to) {
      vault.write(to, vault.read(from));
      vault.remove(from);
    },
  };
}

it('what was missed before a schedule’s first run stays in its timeline', async () => {
  const { add, run, show } = scheduled();
  await add('nightly');
  await run('nightly', '12-28 22:15');
  expect((await show('nightly')).runs).toMatchObject([{ state: 'ok' }, { state: 'missed', missed: 3 }]);
});

it('a schedule that is resumed before its first run is due from then on', async () => {
  const { vault, add, at, run, show, alarms } = scheduled();
  await add('nightly', { every: '6h' });
  await vault.person(markPaused, { name: 'nightly', paused: true });
  at('12-25 19:00');
  await vault.person(markPaused, { name: 'nightly', paused: false });
  expect(await alarms('12-26 02:30')).toMatchObject([{ state: 'missed' }]);
  await run('nightly', '12-26 19:00');
  expect((await show('nightly')).runs).toMatchObject([{ state: 'ok' }, { state: 'missed', missed: 3 }]);
});

it('a new timing of a schedule that has not run yet owes nothing for the time before', async () => {
  const { vault, add, at, snapshot, run, show, alarms } = scheduled();
  await add('nightly', { cron: '0 3 * * 0' });
  at('12-26 22:30');
  vault.edit(NOTE, (text) => text.replace(/^cron: .*/m, 'cron: 0 * * * *'));
  expect(await alarms()).toEqual([]);
  await snapshot();
  expect(await alarms('12-27 00:30')).toMatchObject([{ state: 'missed' }]);
  await run('nightly', '12-27 01:00');
  expect(stripOf(await show('nightly'))).toEqual(['ok']);
});

it('such a schedule is missed without any snapshot, once its old timing was due', async () => {
  const { vault, add, alarms } = scheduled();
  await add('nightly', { cron: '0 3 * * *' });
  vault.edit(NOTE, (text) => text.replace('0 3 ', '0 22 '));
  expect([await alarms('12-25 23:00'), await alarms('12-26 23:00')]).toMatchObject([
    [],
    [{ state: 'missed' }],
  ]);
});

it('a failure stands when the next start is refused by a pause', async () => {
  const { vault, add, run, alarms } = scheduled();
  await add('nightly');
  await run('nightly', '12-25 22:15', failed('disk full'));
  const before = await alarms();
  await vault.person(pauseAgents);
  await expect(run('nightly', '12-26 22:15')).rejects.toMatchObject({ code: 'refused' });
  await vault.person(resumeAgents);
  expect(await alarms('12-26 23:00')).toMatchObject([{ state: 'failed', key: before[0].key }]);
});

describe('an acknowledgement', () => {
  it('of one missed schedule does not hide another of that owner', async () => {
    const { add, acknowledge, alarms } = watched();
    await add('backup', { cron: '0 20 * * *' });
    await add('payroll', { cron: '0 9 * * *' });
    await acknowledge('12-25 21:00');
    expect(await alarms('12-26 10:00')).toMatchObject([{ name: 'payroll', schedules: ['payroll'] }]);
  });

  it('of a stopped scheduler covers its jobs also once they are told apart', async () => {
    const { add, run, acknowledge, alarms } = watched();
    for (const name of ['a', 'b', 'c']) await add(name);
    await acknowledge('12-26 08:00');
    await run('a', '12-26 22:15');
    expect(await alarms('12-26 23:00')).toEqual([]);
    expect(await alarms('12-27 23:00')).toMatchObject([{ name: 'a', state: 'missed' }]);
  });

  it('does nothing if the alarm has come to stand for more than was shown', async () => {
    const { vault, add, alarms } = watched();
    for (const hour of [19, 20, 21]) await add(`at ${hour}`, { cron: `0 ${hour} * * *` });
    const [shown] = await alarms('12-25 20:30');
    await alarms('12-25 21:30');
    await vault.person(acknowledgeAlarm, shown);
    expect((await alarms()).map(({ schedules }) => schedules.length)).toEqual([3]);
  });

  it('holds for the same failure, after a rename and after a miss, and not for another cause', async () => {
    const { add, run, acknowledge, alarms, rename } = watched();
    await add('nightly');
    await run('nightly', '12-25 22:15', failed('network blip at 22:15:03'));
    await acknowledge();
    rename(NOTE, 'Signoff/schedules/Đêm.md');
    await acknowledge('12-26 23:00');
    await run('nightly', '12-27 22:15', failed('network blip at 22:15:41'));
    expect(await alarms()).toEqual([]);
    await run('nightly', '12-28 22:15', failed('disk full'));
    expect(await alarms()).toMatchObject([{ reason: 'Failed: disk full' }]);
  });

  it('holds for a streak that is longer than the runs that are read', async () => {
    const { vault, add, finish, acknowledge, alarms } = watched();
    await add('hourly', { every: '1h' });
    for (let hour = 0; hour < 70; hour++) {
      vault.setNow(new Date(timeAt('12-25 19:00') + hour * 3_600_000).toISOString());
      await finish('hourly', failed('No disk'));
      if (hour === 0) await acknowledge();
    }
    expect(await alarms()).toEqual([]);
  });

  it('of a scheduler’s fault hides neither a failed run nor that fault’s return', async () => {
    const { hermes, importHermes, acknowledge, alarms } = watched(withHermes());
    await importHermes();
    const setState = (state, time) => (hermes.set(NIGHTLY.id, { state }), importHermes(time));
    await setState('error', '12-25 19:00');
    await acknowledge();
    await setState('scheduled', '12-25 19:10');
    await setState('error', '12-25 19:20');
    await acknowledge();
    hermes.run(NIGHTLY.id, '12-25 22:15', { error: 'HTTP 401' });
    await importHermes('12-25 22:20');
    expect(await alarms()).toMatchObject([{ reason: 'Failed: HTTP 401' }]);
  });
});

describe('an acknowledgement of version 0.2.0', () => {
  const acknowledgeAsOld = async (vault, { path, state, since }) =>
    saveDismissal(
      await vault.context(),
      { rule: 'schedule', path, subject: `${state} ${Date.parse(since)}` },
      { action: 'ignore' },
    );

  it('holds for its failure however long that lasts, and for no other', async () => {
    const { vault, add, run, finish, alarms } = scheduled();
    await add('nightly');
    await run('nightly', '12-25 22:15', failed('network blip'));
    await acknowledgeAsOld(vault, (await alarms())[0]);
    for (let day = 1; day <= 12; day++) {
      vault.setNow(new Date(timeAt('12-25 22:15') + day * 86_400_000).toISOString());
      await finish('nightly', failed('network blip'));
    }
    expect(await alarms()).toEqual([]);
    await run('nightly', '01-07 22:15', failed('disk full'));
    expect(await alarms()).toHaveLength(1);
    await run('nightly', '01-08 22:15');
    await run('nightly', '01-09 22:15', failed('network blip'));
    expect(await alarms()).toHaveLength(1);
  });

  it('covers the jobs of a stopped scheduler that it showed, and no later one', async () => {
    const { vault, add, alarms } = scheduled();
    for (const hour of [19, 20, 21]) await add(`at ${hour}`, { cron: `0 ${hour} * * *` });
    await acknowledgeAsOld(vault, (await alarms('12-25 20:30'))[0]);
    expect(await alarms()).toEqual([]);
    expect(await alarms('12-25 21:30')).toMatchObject([{ name: 'at 21' }]);
  });
});

describe('an alarm', () => {
  it('stands while the next run is going on, so that a job which always hangs has one', async () => {
    const { add, at, start, alarms } = scheduled();
    await add('often', { cron: '0 * * * *' });
    const keys = [];
    for (const hour of [19, 20, 21, 22, 23]) {
      at(`12-25 ${hour}:00`);
      await start('often');
      keys.push(...(await alarms(`12-25 ${hour}:30`)).map(({ key }) => key));
    }
    expect(keys).toEqual(Array(3).fill(expect.stringMatching(/^stuck/)));
    expect(new Set(keys).size).toBe(1);
  });

  it('is not cleared by another agent’s word, though by a command that it really runs', async () => {
    const { vault, add, alarms } = scheduled();
    await add('nightly');
    await alarms('12-26 08:00');
    for (const operation of [startRun, finishRun])
      await expect(vault.as('claude')(operation, { name: 'nightly' })).rejects.toThrow('is run by cron');
    expect(await alarms()).toMatchObject([{ state: 'missed' }]);
    await vault.as('claude')(startWrappedRun, { name: 'nightly' });
    expect(await alarms()).toEqual([]);
  });

  it('is not hidden by a run that is dated in the future, even when that date comes', async () => {
    const { add, run, show, alarms } = scheduled();
    await add('nightly');
    await run('nightly', '12-25 22:15');
    await run('nightly', '12-29 22:15');
    expect(await alarms('12-26 23:00')).toMatchObject([{ reason: expect.stringContaining('clock') }]);
    await run('nightly', '12-27 22:15', failed('No disk'));
    expect(await alarms()).toMatchObject([{ state: 'failed' }]);
    expect(stripOf(await show('nightly', '12-29 23:00'))).toEqual(['ok', 'missed', 'failed', 'missed 2']);
  });

  it('is not raised for the real runs after one that is dated in the past', async () => {
    const { add, run, show } = scheduled();
    await add('nightly');
    for (const day of [25, 26, 27, 28]) await run('nightly', `12-${day} 22:15`);
    await run('nightly', '12-26 09:00');
    expect(stripOf(await show('nightly', '12-29 08:00'))).toEqual(Array(5).fill('ok'));
  });

  it('outlasts a formatter, and names a line that is past reading', async () => {
    const { vault, add, run, alarms } = scheduled();
    await add('nightly');
    await run('nightly', '12-25 22:15', failed('Ổ đĩa đã đầy, 磁盘已满 and nothing could be written at all'));
    const before = await alarms();
    const [log] = vault.paths('Signoff/logs');
    const wrapped = await format(vault.read(log), { parser: 'markdown', proseWrap: 'always' });
    vault.write(log, wrapped.replaceAll('**', '__'));
    expect([wrapped.includes('\n  '), await alarms()]).toEqual([true, before]);
    vault.edit(log, (text) => text.replaceAll('__', ''));
    expect(await alarms()).toMatchObject([{ reason: expect.stringContaining(log) }]);
  });
});

describe('a note that was typed by hand', () => {
  it.each([
    '---\ncron: 15 22 * * *\nExpects: [daily]\n---\n',
    '---\nschedule: 15 22 * * *\nexpects: [daily]\n---\n',
    '---\nschedule: every 2h\ncron: 15 22 * * *\nexpects: [daily]\n---\n',
    '---\nCron: 15 22 * * *\nexpect: daily\nexpects: []\n---\n',
    '\r\n---\r\ncron: 15 22 * * *\r\nexpects: [daily]\r\n---\r\n',
  ])('is read from %j', async (text) => {
    const { run, show } = scheduled({ [NOTE]: text });
    expect((await run('nightly', '12-25 22:15')).state).toBe('unverified');
    expect((await show('nightly')).when).toBe('Every day at 22:15');
  });

  it.each([
    ['---\ncron: 15 22 * * *\n', 'not among its properties'],
    ['# Nightly\ncron：15 22 * * *\n', 'not among its properties'],
    ['---\rcron: 15 22 * * *\rowner: cron\r---\r', 'not among its properties'],
    ['schedule: 15 22 * * *\n', 'not among its properties'],
    ['---\nschedule: nightly at three\n---\n', 'Its "schedule" is not read'],
    ['---\nInterval: 2h\n---\n', 'Its "Interval" is not read'],
    ['---\nevery: 1d\nExpects: a\nexpects: b\n---\n', '"Expects" and "expects" disagree'],
  ])('has the cause named for %j', async (text, cause) => {
    const { vault } = scheduled({
      [NOTE]: text,
      'Signoff/schedules/About.md': 'Every: Monday\n```\ncron: 1 2 * * *\n```',
    });
    expect((await vault.person(listSchedules)).unreadable).toEqual([
      { path: NOTE, message: expect.stringContaining(cause) },
    ]);
  });

  it('is missed from when a snapshot saw it, whatever its file’s time', async () => {
    const { vault, snapshot, show } = scheduled();
    const text = '---\ncron: 15 22 * * *\n---\n';
    vault.write(NOTE, text, timeAt('11-01 08:00'));
    expect((await show('nightly')).state).toBe('new');
    await snapshot();
    await show('nightly', '12-27 08:00');
    vault.write(NOTE, text);
    await snapshot();
    expect(stripOf(await show('nightly'))).toEqual(['missed 2']);
  });

  it('keeps its runs when it is renamed, and its targets follow a folder', async () => {
    const { vault, run, show, rename } = watched(
      scheduled({ [NOTE]: '---\nevery: 1d\nExpects: [Free/Work/Board, daily]\nwrites: Free/Work\n---\n' }),
    );
    await run('nightly', '12-25 22:15', failed('No disk'));
    const to = 'Signoff/schedules/Đêm.md';
    rename(NOTE, to);
    await vault.person(followRenameInSchedules, { from: NOTE, to });
    await vault.person(followRenameInSchedules, { from: 'Free/Work', to: 'Free/Việc' });
    expect(await show('Đêm')).toMatchObject({
      state: 'failed',
      expects: ['Free/Việc/Board', 'daily'],
      writes: ['Free/Việc'],
    });
  });
});

describe('the timeline', () => {
  const slotsOf = async (vault, period, start) => {
    const { rows } = await vault.person(showTimeline, { period, start: timeAt(start) });
    return Object.fromEntries(rows.map(({ schedule, slots }) => [schedule.name, slots]));
  };

  it('has a miss in every slot that was due, and counts runs and misses apart', async () => {
    const { vault, add, at, run } = scheduled();
    await add('daily');
    await run('daily', '12-25 22:15');
    at('12-25 23:30');
    await add('hourly', { cron: '0 * * * *' });
    for (const hour of ['00', '01']) await run('hourly', `12-26 ${hour}:00`);
    at('12-29 06:30');
    const [day, week] = [
      await slotsOf(vault, 'day', '12-29 06:00'),
      await slotsOf(vault, 'week', '12-29 06:00'),
    ];
    const missedIn = (slots) => slots.flatMap(({ missed }) => missed || []);
    expect([missedIn(day.daily), missedIn(week.daily)]).toEqual([[1], [1, 1, 1]]);
    expect(missedIn(day.hourly)).toEqual(Array(25).fill(1));
    expect(missedIn(week.hourly)).toEqual([4, ...Array(12).fill(6), 1]);
    expect(week.hourly.find(({ missed }) => missed)).toMatchObject({ count: 2, run: { state: 'missed' } });
  });

  it('has the misses of an outage that began before the runs that are read', async () => {
    const { vault, add, run } = scheduled();
    await add('daily');
    for (const day of ['12-25', '01-10']) await run('daily', `${day} 22:15`);
    const { daily } = await slotsOf(vault, 'week', '01-10 18:00');
    expect(daily.flatMap(({ run }) => run?.state ?? [])).toEqual([...Array(7).fill('missed'), 'ok']);
  });
});

describe('a failure’s output', () => {
  const progress = Array.from({ length: 40 }, (_, at) => `Fetching page ${at} of the feed, 0 errors so far`);
  const PYTHON = [
    'Traceback (most recent call last):',
    '  File "sync.py", line 9, in <module>',
    '    raise KeyError(name)',
    "KeyError: 'token'",
  ];
  const output = (...lines) => ['Exit code 1.', ...lines].join('\n');

  it.each([
    [[...progress, ...PYTHON], "KeyError: 'token'"],
    [['Error: ENOSPC, write', '    at run (a.js:1:2)', '', 'Node.js v20.1.0'], 'Error: ENOSPC, write'],
    [['fatal: not a git repository', ...progress], 'fatal: not a git repository'],
    [
      ['10%\r55%\r100%', 'cp: cannot create x: Permission denied', 'Bye'],
      'cp: cannot create x: Permission denied',
    ],
    [['开始同步', '同步失败：磁盘已满', '结束'], '同步失败：磁盘已满'],
    [['Step one', 'Step two'], 'Step two'],
  ])('shows its error (%#)', (lines, error) => {
    expect(errorOf(keptOutput(output(...lines), true))).toBe(`Exit code 1. ${error}`);
  });

  it('keeps whole lines with their indentation, through the log', async () => {
    const { add, run, show } = scheduled();
    await add('nightly');
    await run('nightly', '12-25 22:15', failed(output(...progress, ...PYTHON)));
    const { reason, runs } = await show('nightly');
    expect(reason).toBe("Failed: Exit code 1. KeyError: 'token'");
    expect(runs[0].output).toBe(output('…', ...progress.slice(-16), ...PYTHON));
  });

  it.each([
    ['Timed out after 30.2s at 2026-12-25T22:15:03', 'Timed out after 31.9s at 2026-12-26T22:15:04', true],
    ['Error: request req_8f3a21 to /tmp/tmp1x9k2a', 'Error: request req_77b0c9 to /tmp/tmpq0w3zz', true],
    [output('Copied 3 of 9'), output('Copied 7 of 9'), true],
    ['HTTP 401', 'HTTP 500', false],
    [output('Error: no disk', 'make: *** Error 1'), output('Error: no host', 'make: *** Error 1'), false],
    ['Exit code 1.', 'Exit code 127.', false],
  ])('%j has the cause of %j: %s', (one, other, isSame) => {
    expect(causeOfFailure(one) === causeOfFailure(other)).toBe(isSame);
  });
});
