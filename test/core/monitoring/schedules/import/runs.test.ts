import { describe, expect, it } from 'vitest';
import {
  computer,
  cron,
  hermesHome,
  NIGHTLY,
  scriptError,
  stripOf,
  timeAt,
  withHermes,
} from '../../../../support/hermes';
import { DAILY_MAP } from '../../../../support/schedules';

const { id } = NIGHTLY;
const DAY = 'Daily/2026-12-25.md';
const RUNS = 'Signoff/logs';

describe('an imported run', () => {
  it.each([
    [{ reply: 'All done.' }, 'ok'],
    [{ reply: 'Nothing new.\n[silent]' }, 'quiet'],
    [{ reply: 'NO_REPLY' }, 'quiet'],
    [{ reply: 'I would say [SILENT], but there is news.' }, 'ok'],
    [{ reply: '## Error\n\nThe logs show three. The job (FAILED)' }, 'ok'],
    [{ before: '## Response\n\n(No response generated)\n\n' }, 'ok'],
    [
      { before: `${scriptError('Of the run before')}## Script Output\nThe following data was collected.\n` },
      'ok',
    ],
    [{ reply: scriptError('Only quoted') }, 'ok'],
    [{ undelivered: 'Chat not found' }, 'failed'],
    [{ body: '\nScript gate returned `wakeAgent=false` — agent skipped.\n' }, 'quiet'],
    [{ body: '**Mode:** no_agent (script)\n**Status:** silent (empty output)\n' }, 'quiet'],
    [{ body: '**Mode:** no_agent (script)\n\n---\n\nError: none\n**Status:** 0 failed\n' }, 'ok'],
    [{ body: '**Status:** BLOCKED\n\nThe scanner refused it.\n' }, 'failed'],
  ])('with %j is %s', async (result, state) => {
    const { hermes, importHermes, show } = withHermes({ script: 'a.sh' });
    hermes.run(id, '12-25 12:00', result);
    await importHermes();
    expect(stripOf(await show('nightly'))).toEqual([state]);
  });

  it('is running while it is claimed, and its output finishes that same run', async () => {
    const { hermes, importHermes, show } = withHermes();
    hermes.begin(id, '12-25 22:15');
    hermes.claim(id, '12-25 22:44');
    await importHermes('12-25 22:45');
    const [running] = (await show('nightly')).runs;
    hermes.output(id, '12-25 22:46');
    await importHermes('12-25 22:46:01');
    expect((await show('nightly')).runs).toMatchObject([{ state: 'running' }]);
    hermes.end(id, '12-25 22:46');
    await importHermes('12-25 22:50');
    expect((await show('nightly')).runs).toMatchObject([{ id: running.id, at: running.at, state: 'ok' }]);
  });

  it('that was started by hand is one run, however its claim is renewed', async () => {
    const { hermes, importHermes, show } = withHermes();
    hermes.run(id, '12-25 22:15');
    for (const time of ['12-25 22:30', '12-25 22:33']) {
      hermes.claim(id, time);
      await importHermes(time);
    }
    hermes.end(id, '12-25 22:35');
    await importHermes('12-25 22:36');
    expect(stripOf(await show('nightly'))).toEqual(['ok', 'ok']);
  });

  it('that dies is stuck, and stays a failure when the next one goes well', async () => {
    const { hermes, importHermes, show } = withHermes();
    hermes.begin(id, '12-25 22:15');
    await importHermes('12-25 22:16');
    await importHermes('12-26 08:00');
    expect((await show('nightly')).state).toBe('stuck');
    hermes.run(id, '12-26 22:15');
    await importHermes('12-26 22:20');
    expect(stripOf(await show('nightly'))).toEqual(['failed', 'ok']);
  });

  it('that left no output is taken from the registry, once', async () => {
    const { hermes, importHermes, show } = withHermes();
    hermes.run(id, '12-25 12:00');
    hermes.begin(id, '12-25 12:03');
    hermes.set(id, {
      fire_claim: null,
      last_run_at: hermes.stamp('12-25 12:04'),
      last_status: 'error',
      last_error: 'Crash',
    });
    expect([(await importHermes()).runs, (await importHermes()).runs]).toEqual([2, 0]);
    expect(stripOf(await show('nightly'))).toEqual(['ok', 'failed']);
  });

  it('is judged again when the person says what to expect', async () => {
    const { hermes, importHermes, expects, show } = withHermes();
    for (const time of ['12-25 11:00', '12-25 12:00']) hermes.run(id, time);
    await importHermes();
    expects('daily');
    await importHermes();
    expect(stripOf(await show('nightly'))).toEqual(['ok', 'unverified']);
  });

  it.each([
    ['created', () => undefined, 'unverified'],
    ['added to', ({ write }) => write('daily', 'append', 'Morning'), 'unverified'],
    ['added to after a shell', ({ vault }) => vault.write(DAY, 'x', timeAt('12-25 22:15:30')), 'ok'],
  ])('whose note the log shows as %s later is judged by that', async (_, before, state) => {
    const world = withHermes();
    const { vault, write, at, hermes, importHermes, expects, show } = world;
    await importHermes();
    expects('daily');
    await before(world);
    hermes.run(id, '12-25 22:15');
    at('12-25 23:30');
    await write('daily', 'append', 'Later');
    vault.edit(DAY, (same) => same);
    await importHermes('12-25 23:40');
    expect((await show('nightly')).state).toBe(state);
  });

  it.each([cron('0 7 * * *'), { schedule: { kind: 'interval', minutes: 1440 } }])(
    'may write the day of its scheduler’s zone, with %j',
    async (timing) => {
      const { vault, hermes, importHermes, expects, show } = withHermes(timing, {
        'routes.json': { ...DAILY_MAP, policy: { timezone: 'America/New_York' } },
      });
      await importHermes();
      expects('daily');
      hermes.run(id, '12-26 07:00');
      vault.write('Daily/2026-12-26.md', 'x', timeAt('12-26 07:00:30'));
      await importHermes('12-26 07:05');
      expect((await show('nightly')).state).toBe('ok');
    },
  );

  it('has the notes that it logged, and those that changed unlogged while it ran', async () => {
    const { vault, write, at, hermes, importHermes, show } = withHermes();
    vault.write('Free/Earlier.md', 'a', timeAt('12-25 22:14:30'));
    hermes.run(id, '12-25 22:15');
    at('12-25 22:15:10');
    await write('Free/Logged.md', 'create', 'a', { agent: 'hermes' });
    vault.write('Free/Quietly.md', 'a', timeAt('12-25 22:15:20'));
    await importHermes('12-25 22:20');
    expect((await show('nightly')).runs).toMatchObject([
      { writes: ['Free/Logged.md'], unlogged: [{ path: 'Free/Quietly.md' }] },
    ]);
  });

  it('is not late for having taken long, nor missed for having been pruned', async () => {
    const { disk, hermes, importHermes, show } = withHermes();
    hermes.run(id, '12-25 22:15');
    await importHermes('12-25 23:00');
    disk.remove('.hermes/cron/output');
    for (const day of ['12-28', '12-29', '12-30']) hermes.end(id, `${day} 22:55`);
    await importHermes('12-30 23:00');
    expect(stripOf(await show('nightly'))).toEqual(['ok', 'ok', 'ok', 'ok']);
  });

  it('counts once when one device saw it begin and another only its end', async () => {
    const { vault, hermes, importHermes, show } = withHermes();
    hermes.begin(id, '12-25 22:15');
    await importHermes('12-25 22:15:30');
    hermes.end(id, '12-25 22:16');
    await importHermes('12-25 22:17');
    const [path] = vault.paths(RUNS);
    const unsynced = vault.read(path);
    vault.remove(path);
    await importHermes('12-25 22:18', { into: vault.onDevice('device02') });
    vault.write(path, unsynced);
    expect([vault.paths(RUNS).length, stripOf(await show('nightly'))]).toEqual([2, ['ok']]);
  });

  it.each([
    ['ran and was swept away', (hermes) => (hermes.run(id, '12-25 20:00'), hermes.remove(id)), 'ok', 0],
    [
      'is over',
      (hermes) => (hermes.run(id, '12-25 20:00'), hermes.set(id, { state: 'completed', enabled: false })),
      'ok',
      0,
    ],
    ['was retired unrun', (hermes) => hermes.set(id, { state: 'completed', enabled: false }), 'missed', 1],
  ])('that was to be the only one, and %s', async (_, happen, state, alarmCount) => {
    const { hermes, importHermes, show, alarms } = withHermes({
      schedule: { kind: 'once', run_at: '2026-12-25T20:00:00+08:00' },
    });
    await importHermes();
    happen(hermes);
    await importHermes('12-26 10:00');
    expect([(await show('nightly')).state, (await alarms()).length]).toEqual([state, alarmCount]);
  });
});

describe('a source', () => {
  it('that is old shows as old, not as missed runs', async () => {
    const { hermes, importHermes, show, alarms } = withHermes();
    hermes.run(id, '12-25 22:15');
    await importHermes('12-25 23:00');
    expect(await show('nightly', '12-30 10:00')).toMatchObject({
      state: 'ok',
      oldSince: expect.stringContaining('12-25T23:00'),
    });
    expect(await alarms()).toEqual([]);
  });

  it.each([
    ['its runs', RUNS, (hermes) => hermes.run(id, '12-26 22:15')],
    ['a pause', 'Signoff/schedules/nightly.md', (hermes) => hermes.set(id, { state: 'paused' })],
    ['a new timing', 'Signoff/schedules/nightly.md', (hermes) => hermes.set(id, cron('0 9 * * 1'))],
  ])('that syncs before %s raises nothing', async (_, late, happen) => {
    const { vault, hermes, importHermes, alarms } = withHermes();
    hermes.run(id, '12-25 22:15');
    await importHermes('12-25 23:00');
    const before = Object.entries(vault.snapshot()).filter(([path]) => path.startsWith(late));
    happen(hermes);
    await importHermes('12-26 23:00');
    for (const path of vault.paths().filter((each) => each.startsWith(late))) vault.remove(path);
    for (const [path, text] of before) vault.write(path, text);
    expect([before.length, await alarms()]).toEqual([1, []]);
  });

  it('whose scheduler has stopped is one alarm for all its profiles', async () => {
    const { disk, hermes, importHermes, alarms } = withHermes();
    const work = hermesHome(disk, '.hermes/profiles/work');
    work.set('w', { name: 'work' });
    for (const home of [hermes, work]) home.tick('12-25 20:00');
    await importHermes('12-26 08:00');
    expect(await alarms()).toMatchObject([{ name: 'hermes', reason: expect.stringContaining('stopped') }]);
  });

  it('leaves another machine’s jobs alone, and adopts one that has moved here', async () => {
    const { vault, hermes, importHermes, list } = withHermes();
    const server = computer(vault, { name: 'server' });
    const there = hermesHome(server.disk);
    there.set('s', { name: 'on server' });
    await server.importHermes();
    expect((await importHermes()).gone).toEqual([]);
    there.set(id, {});
    expect(await server.importHermes()).toMatchObject({
      added: [],
      changed: ['Signoff/schedules/nightly.md'],
    });
    expect((await importHermes()).changed).toEqual([]);
    hermes.remove(id);
    await importHermes();
    expect(await list()).toMatchObject({ schedules: [{ state: 'new' }, { state: 'new' }], alarms: [] });
  });

  it('tells profiles apart whose names differ only in punctuation', async () => {
    const { disk, importHermes } = withHermes();
    for (const name of ['a-b', 'a_b']) hermesHome(disk, `.hermes/profiles/${name}`).set(name, { name });
    expect([(await importHermes()).added.length, await importHermes()]).toMatchObject([
      3,
      { gone: [], changed: [] },
    ]);
  });

  it('keeps a missed run in the history when the job is paused and resumed later', async () => {
    const { hermes, importHermes, show } = withHermes();
    for (const day of ['12-25', '12-27']) hermes.run(id, `${day} 22:15`);
    for (const [time, state] of [
      ['12-28 10:00', 'paused'],
      ['12-30 10:00', 'scheduled'],
    ]) {
      hermes.set(id, { state });
      await importHermes(time);
    }
    hermes.run(id, '12-30 22:15');
    await importHermes('12-30 23:00');
    expect(stripOf(await show('nightly'))).toEqual(['ok', 'missed', 'ok', 'ok']);
  });

  it('follows a job into another profile, and notices a profile that is gone', async () => {
    const { disk, hermes, importHermes, list } = withHermes();
    await importHermes();
    hermes.remove(id);
    hermesHome(disk, '.hermes/profiles/work').set(id, {});
    await importHermes();
    expect(await list()).toMatchObject({ schedules: [{ owner: 'hermes/work', state: 'new' }], alarms: [] });
    disk.remove('.hermes/profiles');
    expect((await importHermes()).problems).toEqual(['hermes/work: Its list of jobs is missing.']);
  });
});
