import { describe, expect, it } from 'vitest';
import { cron, NIGHTLY, scriptError, stripOf, timeAt, withHermes } from '../../../../support/hermes';

const { id } = NIGHTLY;
const OLD = { created_at: '2026-12-21T10:00:00+08:00' };
const DAYS = ['12-21', '12-22', '12-23', '12-24'];

/** Each test is a public bug report, reduced to the files that it leaves. */
describe('what Hermes calls ok', () => {
  it('is unverified when the reply was empty (hermes-agent#8585)', async () => {
    const { hermes, importHermes, show, alarms } = withHermes(OLD);
    for (const day of DAYS) hermes.run(id, `${day} 22:15`, { reply: '(No response generated)' });
    await importHermes();
    expect(stripOf(await show('nightly'))).toEqual(Array(4).fill('unverified'));
    expect(await alarms()).toMatchObject([{ reason: expect.stringContaining('empty'), check: 'client' }]);
  });

  it('has failed when the reply is the API’s error (hermes-agent#17855)', async () => {
    const { hermes, importHermes, alarms } = withHermes();
    hermes.run(id, '12-25 22:15', { reply: 'API call failed after 3 retries: Request timed out.' });
    await importHermes('12-25 22:20');
    expect(await alarms()).toMatchObject([{ state: 'failed', reason: expect.stringContaining('timed out') }]);
  });

  it.each(['[CRON_FAILURE]\nThe child died.', '**[CRON_FAILURE]** The child died.'])(
    'has failed when the reply is %j',
    async (reply) => {
      const { hermes, importHermes, alarms } = withHermes();
      hermes.run(id, '12-25 22:15', { reply });
      await importHermes('12-25 22:20');
      expect(await alarms()).toMatchObject([{ state: 'failed', reason: 'Failed: The child died.' }]);
    },
  );

  it.each([
    ['15 22 * * *', 'Every day at 22:15'],
    ['every 24h', 'Every day'],
    [{ expr: '15 22 * * *' }, 'Every day at 22:15'],
  ])('is missed days after its last run, with the schedule %j', async (schedule, when) => {
    const { hermes, importHermes, show } = withHermes({ ...OLD, schedule });
    hermes.run(id, '12-21 22:15');
    await importHermes();
    expect(await show('nightly')).toMatchObject({ when, state: 'missed', reason: 'It has missed 3 runs.' });
  });

  it('has failed when the model only reports its script’s error (hermes-agent#36845)', async () => {
    const { hermes, importHermes, show } = withHermes({ ...OLD, script: 'backup.sh' });
    const result = {
      before: scriptError('Script timed out after 120s'),
      reply: 'Here is your backup report.',
    };
    for (const day of DAYS) hermes.run(id, `${day} 22:15`, result);
    await importHermes();
    const shown = await show('nightly');
    expect([stripOf(shown), shown.reason]).toEqual([
      Array(4).fill('failed'),
      'Failed: Script timed out after 120s',
    ]);
  });

  it('is missed when a run was skipped and the next time moved on (hermes-agent#111414, #68800)', async () => {
    const { hermes, importHermes, alarms } = withHermes({
      ...cron('0 9 * * 4'),
      created_at: '2026-12-15T10:00:00+08:00',
    });
    hermes.run(id, '12-17 09:00');
    hermes.set(id, { next_run_at: '2026-12-31T09:00:00+08:00' });
    hermes.tick('12-25 18:00');
    await importHermes();
    expect(await alarms()).toMatchObject([
      { name: 'nightly', state: 'missed', since: '2026-12-24T09:00:00.000+08:00', check: 'scheduler' },
    ]);
  });

  it('does not erase earlier failures, even once their outputs are gone (hermes-agent#118354)', async () => {
    const { hermes, disk, importHermes, show, alarms } = withHermes({
      ...OLD,
      no_agent: true,
      script: 'a.sh',
    });
    const script = (rest) => `**Mode:** no_agent (script)\n${rest}\n`;
    for (const day of DAYS.slice(0, 3))
      hermes.run(id, `${day} 22:15`, {
        error: 'Exit 1',
        body: script('**Status:** script failed\n\nExit 1'),
      });
    await importHermes('12-24 08:00');
    disk.remove(`.hermes/cron/output/${id}`);
    hermes.run(id, '12-24 22:15', { body: script('\n---\n\nBacked up.') });
    await importHermes('12-25 08:00');
    expect([stripOf(await show('nightly')), await alarms()]).toEqual([
      ['failed', 'failed', 'failed', 'ok'],
      [],
    ]);
  });

  it('is checked against the output that is expected', async () => {
    const { hermes, vault, importHermes, expects, show } = withHermes();
    await importHermes();
    expects('daily');
    hermes.run(id, '12-25 22:15', { reply: 'I have tidied the note.' });
    await importHermes('12-25 22:20');
    expect((await show('nightly')).reason).toBe('Said ok, but did not change daily.');
    hermes.run(id, '12-26 22:15');
    vault.write('Daily/2026-12-26.md', 'Tidy', timeAt('12-26 22:15:30'));
    await importHermes('12-26 22:20');
    expect(stripOf(await show('nightly'))).toEqual(['unverified', 'ok']);
  });

  it('is quiet when there was nothing to do, and ok when the work was done in silence (hermes-agent#70427)', async () => {
    const { hermes, vault, importHermes, expects, show, alarms } = withHermes();
    await importHermes();
    expects('daily');
    hermes.run(id, '12-25 22:15', { reply: '[SILENT]' });
    await importHermes('12-25 22:20');
    expect(await alarms()).toEqual([]);
    hermes.run(id, '12-26 22:15', { reply: '[SILENT]' });
    vault.write('Daily/2026-12-26.md', 'Tidy', timeAt('12-26 22:15:30'));
    await importHermes('12-26 22:20');
    expect(stripOf(await show('nightly'))).toEqual(['quiet', 'ok']);
  });
});

describe('a job that Hermes lists as active', () => {
  it('has failed when its last run did (hermes-agent#99693)', async () => {
    const { hermes, importHermes, alarms } = withHermes();
    hermes.run(id, '12-25 22:15', { error: 'RuntimeError: HTTP 401' });
    await importHermes('12-25 22:20');
    expect(await alarms()).toMatchObject([{ state: 'failed', reason: 'Failed: RuntimeError: HTTP 401' }]);
  });

  it('shows both runs when it fires early and again on time (hermes-agent#24289)', async () => {
    const { hermes, importHermes, show, alarms } = withHermes();
    for (const time of ['12-25 18:30', '12-25 22:15']) hermes.run(id, time);
    await importHermes('12-25 23:00');
    expect([stripOf(await show('nightly')), await alarms()]).toEqual([['ok', 'ok'], []]);
  });

  it('has missed its time when it fired eight hours early instead (hermes-agent#88220)', async () => {
    const { hermes, importHermes, show } = withHermes({ next_run_at: '2026-12-26T14:15:00+08:00' });
    hermes.run(id, '12-25 14:15');
    await importHermes('12-25 22:31');
    expect(stripOf(await show('nightly'))).toEqual(['ok', 'missed']);
  });

  it('is missed, then late, when its next time was saved in UTC (hermes-agent#103904)', async () => {
    const { hermes, importHermes, show } = withHermes(OLD);
    hermes.run(id, '12-21 22:15');
    hermes.set(id, { next_run_at: '2026-12-22T16:15:00+00:00' });
    await importHermes('12-22 23:00');
    expect((await show('nightly')).state).toBe('missed');
    hermes.run(id, '12-23 00:15');
    await importHermes('12-23 00:20');
    expect(await show('nightly')).toMatchObject({ state: 'late', reason: 'Ran 2 hours late.' });
  });

  it('has failed, and keeps its prompt, when an update put its name there (hermes-agent#82990)', async () => {
    const { hermes, importHermes, show } = withHermes();
    await importHermes();
    hermes.set(id, { prompt: 'nightly' });
    await importHermes();
    expect((await importHermes()).changed).toEqual([]);
    expect(await show('nightly')).toMatchObject({ state: 'failed', prompt: NIGHTLY.prompt });
    hermes.set(id, { prompt: 'Tidy up.' });
    await importHermes();
    expect(await show('nightly')).toMatchObject({ state: 'new', prompt: 'Tidy up.' });
  });
});

describe('jobs that vanish', () => {
  const seventeen = async () => {
    const world = withHermes();
    for (let count = 1; count < 17; count++) world.hermes.set(`job${count}`, { name: `Job ${count}` });
    await world.importHermes();
    return world;
  };

  it('are one alarm when the registry was emptied (hermes-agent#34600)', async () => {
    const { disk, importHermes, alarms } = await seventeen();
    disk.write('.hermes/cron/jobs.json', { jobs: [] });
    expect((await importHermes()).gone).toHaveLength(17);
    expect(await alarms()).toMatchObject([
      { name: 'hermes', reason: expect.stringMatching(/^17 jobs have vanished/) },
    ]);
  });

  it('are not gone when it was deleted: that is its error (hermes-agent#34600)', async () => {
    const { disk, importHermes, alarms } = await seventeen();
    disk.remove('.hermes/cron/jobs.json');
    expect(await importHermes('12-28 10:00')).toMatchObject({
      gone: [],
      problems: ['hermes: Its list of jobs is missing.'],
    });
    expect(await alarms()).toMatchObject([{ name: 'hermes', state: 'failed', schedules: [] }]);
  });

  it('are told from the few that overwrote them, and come back (hermes-agent#52144)', async () => {
    const { disk, hermes, importHermes, alarms, list } = await seventeen();
    disk.write('.hermes/cron/jobs.json', { jobs: [NIGHTLY, { ...NIGHTLY, id: 'desk', name: 'Desk' }] });
    await importHermes();
    expect((await alarms()).map(({ schedules }) => schedules.length)).toEqual([16]);
    hermes.set('desk', { name: 'Desk' });
    await importHermes();
    expect([(await list()).schedules.length, await alarms()]).toEqual([18, []]);
  });
});

describe('a Codex automation', () => {
  const toml = (rrule, name = 'Review') =>
    `version = 1\nname = "${name}"\nprompt = """\nList stale notes.\n"""\nstatus = "ACTIVE"\nrrule = "${rrule}"\nupdated_at = ${timeAt('12-25 09:00')}\n`;
  const FILE = '.codex/automations/review/automation.toml';
  const ONCE = 'RRULE:FREQ=DAILY;COUNT=1;BYHOUR=11;BYMINUTE=20;BYSECOND=0';

  it('is missed when its one time passes without a sign of a run (codex#32067)', async () => {
    const { disk, importCodex, alarms } = withHermes();
    disk.write(FILE, toml(ONCE));
    await importCodex('12-25 14:17');
    expect(await alarms()).toMatchObject([
      { name: 'Review', state: 'missed', reason: expect.stringContaining('no sign') },
    ]);
    disk.write('.codex/automations/review/memory.md', 'Did it.', timeAt('12-25 14:30'));
    await importCodex('12-25 15:00');
    expect(await alarms()).toEqual([]);
  });

  it('raises nothing for runs that leave no trace, at whatever hour they were (codex#26873)', async () => {
    const { disk, importCodex, list } = withHermes();
    disk.write(FILE, toml('FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYHOUR=8;BYMINUTE=30'));
    await importCodex('12-30 10:00');
    expect(await list()).toMatchObject({
      schedules: [{ owner: 'codex', when: 'Every day at 08:30', state: 'new' }],
      alarms: [],
    });
  });

  it('is missed once it has been seen to report', async () => {
    const { disk, importCodex, run, show, alarms } = withHermes({}, {}, 'codex');
    disk.write(FILE, toml('FREQ=DAILY;BYHOUR=8;BYMINUTE=30'));
    await importCodex();
    for (const day of ['12-28', '12-29']) await run('Review', `${day} 08:31`);
    await importCodex('12-30 08:00');
    expect(await alarms()).toEqual([]);
    await importCodex('01-20 12:00');
    expect(await alarms()).toMatchObject([{ name: 'Review', reason: 'It has missed 22 runs.' }]);
    expect((await show('Review')).runs).toHaveLength(3);
  });

  it('that cannot be loaded is an error and not gone, while the others go on (codex#27492)', async () => {
    const { disk, importCodex, list } = withHermes();
    const DAILY = 'FREQ=DAILY;BYHOUR=8;BYMINUTE=0';
    disk.write(FILE, toml(DAILY));
    await importCodex();
    disk.write(FILE, toml(DAILY, 'The "best" review'));
    disk.write('.codex/automations/marked/automation.toml', `\ufeff${toml(DAILY, 'Marked')}`);
    disk.write('.codex/automations/.run-jitter-salt', 'x');
    expect(await importCodex()).toMatchObject({
      gone: [],
      added: ['Signoff/schedules/Marked.md'],
      problems: [expect.stringMatching(/^codex: automations\/review\/automation.toml: Line 2: /)],
    });
    expect((await list()).alarms.map(({ name, reason }) => [name, reason])).toEqual([
      ['Marked', expect.stringContaining('byte order mark')],
      ['codex', expect.stringContaining('automations/review')],
    ]);
  });
});
