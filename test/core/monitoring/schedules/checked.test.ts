import { describe, expect, it } from 'vitest';
import { undo } from '../../../../src/core/app/undo/operations';
import { listSchedules, setExpects } from '../../../../src/core/monitoring/schedules/operations';
import {
  finishRun,
  finishWrappedRun,
  startWrappedRun,
} from '../../../../src/core/monitoring/schedules/runs/operations';
import { cron, NIGHTLY, stripOf, timeAt, withHermes } from '../../../support/hermes';
import { scheduled } from '../../../support/schedules';

const BOARD = 'Free/Board.md';
const { id } = NIGHTLY;
const iso = (time) => new Date(time).toISOString();
const days = (count) => Array.from({ length: count }, (_, day) => timeAt('12-25 22:15') + day * 86_400_000);

describe('an "ok" is not borne out by', () => {
  it.each([
    ['another agent’s logged write', ({ write }) => write(BOARD, 'append', 'x', { agent: 'claude' })],
    [
      'a write that the run undid',
      async ({ vault, write, run }) => {
        await write(BOARD, 'append', 'x', { run, agent: 'cron' });
        await vault.as('cron')(undo, { run });
      },
    ],
    [
      'a write that its shell took back',
      async ({ vault, write, run }) => {
        await write(BOARD, 'append', 'x', { run });
        vault.write(BOARD, 'Cards\n');
      },
    ],
  ])('%s', async (_, work) => {
    const world = scheduled({ [BOARD]: 'Cards\n' });
    await world.add('nightly', { expects: [BOARD] });
    const ended = await world.run('nightly', '12-25 22:15', { work: (run) => work({ ...world, run }) });
    expect(ended).toMatchObject({ state: 'unverified', writes: [] });
  });

  it('a change from before an imported run, whatever the file’s time says', async () => {
    const { vault, hermes, importHermes, expects, show } = withHermes();
    await importHermes();
    expects(BOARD);
    vault.write(BOARD, 'By hand', timeAt('12-25 22:15:30'));
    await importHermes('12-25 22:10', { periodic: true });
    hermes.run(id, '12-25 22:15');
    await importHermes('12-25 22:20', { periodic: true });
    expect((await show('nightly')).state).toBe('unverified');
  });
});

describe('a run is shown as not checked', () => {
  it('if nothing is expected and it changed nothing, until the person takes the hint from its prompt', async () => {
    const { vault, hermes, importHermes, show, alarms } = withHermes();
    await importHermes();
    for (const time of days(8)) hermes.run(id, time);
    await importHermes('01-01 23:00');
    const shown = await show('nightly');
    expect(shown).toMatchObject({ state: 'ok', unchecked: true, suggestedExpects: ['daily'] });
    await vault.person(setExpects, { name: 'nightly', expects: shown.suggestedExpects });
    expect(await alarms()).toMatchObject([{ reason: 'Said ok, but did not change daily.' }]);
  });

  it('if it is from before the history began, or one of several runs made the change', async () => {
    const { vault, hermes, importHermes, expects, show } = withHermes({}, { [BOARD]: 'Cards' });
    hermes.run(id, '12-25 12:00');
    await importHermes();
    expects(BOARD);
    await importHermes();
    for (const time of days(2)) hermes.run(id, time);
    vault.write(BOARD, 'More');
    await importHermes('12-26 23:00');
    expect((await show('nightly')).runs).toMatchObject(Array(3).fill({ state: 'ok', unchecked: true }));
  });

  it('if another job that is to change the same note ran at the same time', async () => {
    const { vault, add, at, start, finish } = scheduled();
    for (const name of ['a', 'b']) await add(name, { expects: [BOARD] });
    await add('bystander');
    at('12-25 22:15');
    for (const name of ['a', 'b', 'bystander']) await start(name);
    vault.write(BOARD, 'x');
    for (const name of ['bystander', 'a', 'b'])
      expect(await finish(name)).toMatchObject({ state: 'ok', unchecked: true });
  });
});

describe('a job without expects', () => {
  async function playing(pattern) {
    const world = scheduled();
    const { vault, add, start, finish } = world;
    await add('nightly');
    const states = [];
    for (const [day, time] of days(pattern.length).entries()) {
      vault.setNow(iso(time));
      await start('nightly');
      if (pattern[day] === 'w') vault.write(`Free/Digests/${day}.md`, `Day ${day}`);
      states.push((await finish('nightly', { status: pattern[day] === 'q' ? 'quiet' : 'ok' })).state[0]);
    }
    return { ...world, states: states.join('') };
  }

  it.each([
    ['wwwww-w-', 'ooooouou'],
    ['wwww-wwwww-', 'ooooooooooo'],
    ['wwqwwwq-', 'ooqoooqu'],
    [`wwwww${'-'.repeat(11)}`, `ooooo${'u'.repeat(11)}`],
  ])('that works, idles or is quiet as %s is %s', async (pattern, states) => {
    expect((await playing(pattern)).states).toBe(states);
  });

  it('is offered what its runs changed, links to a run’s change set, and may be allowed to idle', async () => {
    const { vault, show, alarms } = await playing('wwwww-');
    const { suggestedExpects, runs } = await show('nightly');
    expect([suggestedExpects, runs.map(({ changeSets }) => changeSets.length)]).toEqual([
      ['Free/Digests'],
      [0, 1, 1, 1, 1, 1],
    ]);
    expect(await alarms()).toMatchObject([
      { reason: 'Said ok, but changed nothing, unlike its 5 earlier runs.' },
    ]);
    await vault.person(setExpects, { name: 'nightly', expects: ['nothing'] });
    expect([await alarms(), await show('nightly')]).toMatchObject([[], { state: 'ok', unchecked: false }]);
  });

  it.each([
    ['Read Free/Sources.md. Then append the news to `Free/Tin tức.md`.', ['Free/Tin tức.md']],
    ['把今天的摘要写入日记，并更新 [[看板]]。', ['daily', '看板.md']],
    [
      'Append the news to Free/Tin tức/Tuần này.md, then update Free/Board.md',
      ['Free/Tin tức/Tuần này.md', 'Free/Board.md'],
    ],
    ['把摘要写入Free/每周 摘要.md', ['Free/每周 摘要.md']],
    ['Save it as Free/Digests/YYYY-MM-DD.md', ['Free/Digests']],
    ['Read the daily note and send me a summary. Do not write to Free/Board.md.', []],
    ['Write your state to ~/state/MEMORY.md', []],
  ])('with the prompt %j is offered %j', async (prompt, targets) => {
    expect((await scheduled().add('job', { prompt })).suggestedExpects).toEqual(targets);
  });
});

describe('a job of every five minutes', () => {
  const minutes = (count) => Array.from({ length: count }, (_, at) => timeAt('12-25 18:05') + at * 300_000);

  async function backup() {
    const world = scheduled();
    const { vault, add } = world;
    const wrapper = vault.as('cron');
    await add('backup', { cron: '*/5 * * * *' });
    /** Tells whether the run changed anything outside the hidden folder. */
    const exec = async (time, { work, ...ending } = {}) => {
      const before = JSON.stringify(vault.snapshot());
      vault.setNow(iso(time));
      const { id: run } = await wrapper(startWrappedRun, { name: 'backup' });
      await work?.();
      await wrapper(finishWrappedRun, { name: 'backup', run, ...ending });
      return JSON.stringify(vault.snapshot()) !== before;
    };
    return { ...world, exec, wrapper };
  }

  it('writes once in three hours while it is idle, and no device takes that for a miss', async () => {
    const { vault, exec, show, alarms } = await backup();
    const phone = vault.onDevice('device02');
    const wrote = [];
    for (const [at, time] of minutes(40).entries()) {
      if (await exec(time)) wrote.push(at);
      phone.setNow(iso(time + 240_000));
      if (at % 5 === 0) expect((await phone.person(listSchedules)).schedules[0].state).toBe('ok');
    }
    expect(wrote).toEqual([0, 37]);
    expect([stripOf(await show('backup')), await alarms('12-26 00:20')]).toEqual([['ok', 'ok'], []]);
    expect(await alarms('12-26 00:35')).toMatchObject([{ state: 'missed' }]);
  });

  it('logs a change, a new failure and a recovery at once, and not the same failure again', async () => {
    const { vault, exec, wrapper } = await backup();
    const failure = (summary) => ({ status: 'failed', summary });
    const ownWord = { work: () => wrapper(finishRun, { name: 'backup', ...failure('No key') }) };
    const endings = [
      {},
      { status: 'quiet' },
      failure('No host'),
      failure('No host'),
      ownWord,
      ownWord,
      {},
      {},
    ];
    endings.push({ work: () => vault.write(BOARD, 'x') });
    const wrote = [];
    for (const [at, time] of minutes(endings.length).entries())
      wrote.push(Number(await exec(time, endings[at])));
    expect(wrote).toEqual([1, 0, 1, 0, 1, 0, 1, 0, 1]);
  });

  it('logs a run that never ended when the next begins', async () => {
    const { exec, at, wrapper, show } = await backup();
    const [first, , third] = minutes(3);
    await exec(first);
    at('12-25 18:10');
    await wrapper(startWrappedRun, { name: 'backup' });
    await exec(third);
    expect(stripOf(await show('backup'))).toEqual(['ok', 'running', 'ok']);
  });

  it('that is imported keeps the vault as still, and is missed as soon as any other', async () => {
    const { vault, hermes, importHermes, alarms, show } = withHermes({
      ...cron('*/5 * * * *'),
      created_at: '2026-12-25T18:00:30+08:00',
    });
    await importHermes('12-25 18:01');
    const wrote = [];
    const importAt = async (time) => {
      const before = JSON.stringify(vault.snapshot());
      await importHermes(time, { periodic: true });
      return JSON.stringify(vault.snapshot()) !== before;
    };
    for (const [at, time] of minutes(16).entries()) {
      hermes.begin(id, time);
      const atStart = await importAt(time + 30_000);
      hermes.end(id, time + 60_000, { reply: '[SILENT]' });
      if ((await importAt(time + 90_000)) || atStart) wrote.push(at);
    }
    // The scheduler's status is saved once an hour.
    expect([wrote, await alarms(), (await show('nightly')).oldSince]).toEqual([[0, 13], [], null]);
    await importAt(timeAt('12-25 19:45'));
    expect(await alarms()).toMatchObject([{ state: 'missed', since: expect.stringContaining('T19:25') }]);
  });
});
