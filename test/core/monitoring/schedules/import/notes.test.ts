import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../../src/core/app/list-log';
import { readProperties } from '../../../../../src/core/markdown/properties/read-properties';
import { pauseAgents } from '../../../../../src/core/writes/config/pause-operations';
import { cron, hermesHome, NIGHTLY, withHermes } from '../../../../support/hermes';
import { TOKEN } from '../../../../support/writes';

const { id } = NIGHTLY;
const NOTE = 'Signoff/schedules/nightly.md';
const REGISTRY = '.hermes/cron/jobs.json';
const propertiesOf = (vault, path = NOTE) => readProperties(vault.read(path)).properties;

describe('an imported job', () => {
  it('is a note with its timing, prompt, skills and last run, also while agents are paused', async () => {
    const { vault, disk, hermes, importHermes, show } = withHermes();
    hermes.run(id, '12-25 12:00');
    await vault.person(pauseAgents);
    const before = disk.snapshot();
    expect(await importHermes()).toMatchObject({ added: [NOTE], runs: 1, problems: [] });
    expect(propertiesOf(vault)).toMatchObject({
      signoff_id: `hermes-${id}`,
      owner: 'hermes',
      cron: '15 22 * * *',
      timezone: 'Asia/Shanghai',
      signoff_skills: ['vault-care'],
      signoff_toolsets: ['file'],
      signoff_last_run: '2026-12-25T12:01:01+08:00',
      signoff_next_run: '2026-12-25T22:15:00+08:00',
      signoff_last_status: 'ok',
    });
    expect([(await show('nightly')).prompt, disk.snapshot()]).toEqual([NIGHTLY.prompt, before]);
  });

  it('is not written again with nothing new, and a run is no entry in the log', async () => {
    const { vault, hermes, importHermes } = withHermes();
    hermes.run(id, '12-25 12:00');
    await importHermes('12-25 18:00');
    const before = vault.snapshot();
    hermes.tick('12-25 18:59');
    await importHermes('12-25 18:59', { periodic: true });
    expect(vault.snapshot()).toEqual(before);
    hermes.tick('12-25 19:01');
    await importHermes('12-25 19:01', { periodic: true });
    expect(vault.paths().filter((path) => vault.read(path) !== before[path])).toEqual([
      expect.stringContaining('/sources/'),
    ]);
    hermes.run(id, '12-25 22:15');
    await importHermes('12-25 22:20');
    expect((await vault.person(listLog)).entries).toMatchObject([
      { action: 'schedule.add', agent: 'signoff' },
    ]);
  });

  it('keeps what the person added, and its id, when both sides rename it', async () => {
    const { vault, hermes, importHermes, list } = withHermes();
    await importHermes();
    const mine = vault
      .read(NOTE)
      .replace('state_class: vault', 'state_class: mine # kept\ngrace: 1h\ntags: [a]')
      .replace('writes: []', 'writes:\n  - daily')
      .replace('## Prompt', 'Why it exists.\n\n## Prompt');
    vault.remove(NOTE);
    vault.write('Signoff/schedules/夜间.md', `${mine}\nMore.\n`.replaceAll('\n', '\r\n'));
    hermes.set(id, { name: 'evening', prompt: 'New prompt', ...cron('0 20 * * *') });
    await importHermes();
    expect((await list()).schedules).toMatchObject([
      {
        id: `hermes-${id}`,
        name: 'evening',
        when: 'Every day at 20:00',
        stateClass: 'mine',
        writes: ['daily'],
      },
    ]);
    expect(vault.read('Signoff/schedules/夜间.md')).toMatch(
      /# kept\r\ngrace: 1h\r\ntags: \[a\][^]*Why it exists[^]*New prompt[^]*More\.\r\n$/,
    );
  });

  it.each([
    ['bad YAML', (text) => text.replace('duty: ""', 'duty: [')],
    ['a wrong value', (text) => text.replace('duty: ""', 'grace: soon')],
    ['a lost fence', (text) => text.slice(4)],
  ])('is reported and left alone when its note has %s', async (_, damage) => {
    const { vault, hermes, importHermes } = withHermes();
    await importHermes();
    vault.edit(NOTE, damage);
    const broken = vault.read(NOTE);
    hermes.set('other', { name: 'other' });
    expect(await importHermes()).toMatchObject({
      added: ['Signoff/schedules/other.md'],
      problems: [expect.stringContaining(NOTE)],
    });
    expect(vault.read(NOTE)).toBe(broken);
  });

  it('has a note of its own beside others of its name or id', async () => {
    const { disk, hermes, add, importHermes, list } = withHermes();
    await add('Nightly');
    hermes.set('A'.repeat(60), {});
    hermes.set(`${'A'.repeat(60)}b`, {});
    hermesHome(disk, '.hermes/profiles/Work').set(id, {});
    await importHermes(undefined, { home: '~/.hermes/profiles/Work' });
    expect(await importHermes()).toMatchObject({ added: [], changed: [], gone: [], problems: [] });
    expect((await list()).schedules.map(({ owner }) => owner).sort()).toEqual([
      'cron',
      'hermes',
      'hermes',
      'hermes',
      'hermes/work',
    ]);
  });

  it('owes nothing for the time before it was resumed or retimed', async () => {
    const { hermes, importHermes, show } = withHermes({ paused_at: '2026-12-25T11:00:00+08:00' });
    const stateAfter = async (time, fields) => (
      hermes.set(id, fields),
      await importHermes(time),
      (await show('nightly')).state
    );
    expect([
      await stateAfter('12-26 10:00', {}),
      await stateAfter('12-27 10:00', { paused_at: null }),
      await stateAfter('12-27 13:00', cron('0 12 * * *')),
      await stateAfter('12-28 13:00', {}),
    ]).toEqual(['paused', 'new', 'new', 'missed']);
  });

  it('owes nothing at first for a timing that its last run did not have', async () => {
    const { hermes, importHermes, alarms } = withHermes({ created_at: '2026-12-01T10:00:00+08:00' });
    hermes.run(id, '12-24 22:15');
    hermes.set(id, cron('0 9 * * *'));
    await importHermes();
    expect(await alarms()).toEqual([]);
  });

  it('is missed since its last run, where the list does not say when it was made', async () => {
    const { importHermes, alarms } = withHermes({
      created_at: null,
      last_run_at: '2026-12-16T22:15:30+08:00',
      last_status: 'ok',
    });
    await importHermes();
    expect(await alarms()).toMatchObject([{ state: 'missed' }]);
  });

  it('gives away no chat id, secret or home folder', async () => {
    const { vault, disk, hermes, importHermes, show } = withHermes();
    const leak = `Tell 55512345, C0ABCDE99 and discord:998877 with ${TOKEN} about ${disk.root}/a.md on port 17.`;
    const origin = { platform: 'telegram', chat_id: 55512345, chat_name: 'Lan Nguyễn', thread_id: '17' };
    hermes.set(id, {
      name: null,
      prompt: leak,
      origin,
      deliver: 'origin, slack:C0ABCDE99',
      workdir: disk.root,
    });
    hermes.run(id, '12-25 11:00', { reply: leak });
    hermes.run(id, '12-25 12:00', { error: leak });
    hermes.run(id, '12-25 13:00', { undelivered: `${leak} Lan Nguyễn chat_id=-1001234567890` });
    await importHermes();
    expect(JSON.stringify(vault.snapshot())).not.toMatch(
      new RegExp(`55512345|C0ABCDE99|998877|1234567890|Lan N|ghp|${disk.root}`),
    );
    expect((await show(`hermes-${id}`)).prompt).toBe(
      'Tell [chat], [chat] and discord:[chat] with [redacted github-token] about ~/a.md on port 17.',
    );
  });

  it.each([
    [cron('15 22 * * * 30'), 'Every day at 22:15'],
    [cron('0 23-0 * * *'), 'Every day at 23:00 and 00:00'],
    [cron('H 22 * * *'), 'No timing is set'],
    [{ schedule: 'daily' }, 'No timing is set'],
    [{ schedule: { kind: 'interval', minutes: 90 } }, 'Every 90 minutes'],
    [{ schedule: { kind: 'once', run_at: '2026-12-26T09:00:00' } }, 'Once, at 2026-12-26 09:00'],
  ])('takes the timing %j', async (fields, when) => {
    const { hermes, importHermes, show } = withHermes();
    await importHermes();
    hermes.set(id, fields);
    await importHermes();
    expect((await show('nightly')).when).toBe(when);
  });

  it('is named by the import while its timing cannot be read, unless it is paused', async () => {
    const { hermes, importHermes } = withHermes(cron('0 22-2/2 * * *'));
    expect(await importHermes()).toMatchObject({
      added: [NOTE],
      problems: [expect.stringMatching(/^nightly: Its timing "0 22-2\/2 \* \* \*" cannot be read/)],
    });
    hermes.set(id, { state: 'paused' });
    expect((await importHermes()).problems).toEqual([]);
  });

  it.each([
    [{ state: 'error', enabled: false }, 'cannot work out'],
    [{ last_fire_error: { at: '2026-12-25T12:00:00+08:00', detail: 'No gateway' } }, 'No gateway'],
  ])('has failed with %j', async (fields, reason) => {
    const { importHermes, alarms } = withHermes(fields);
    await importHermes();
    expect(await alarms()).toMatchObject([{ check: 'scheduler', reason: expect.stringContaining(reason) }]);
  });

  it.each([
    ['no workdir', undefined, {}, {}, ['agent', true]],
    ['a prompt about Obsidian', undefined, { prompt: '整理Obsidian' }, {}, ['vault', true]],
    ['no model', undefined, { no_agent: true }, {}, ['runtime', false]],
    ['the vault as workdir', '', {}, {}, ['vault', false]],
    ['a folder of the vault', 'Free', {}, {}, ['vault', true]],
    ['a folder of a vault in git', 'Free', {}, { '.git/': '' }, ['vault', false]],
    ['a file that is read instead', '', {}, { '.hermes.md': 'Be kind.' }, ['vault', true]],
    ['such a file that points on', '', {}, { 'HERMES.md': 'Read AGENTS.md.' }, ['vault', false]],
  ])('is classed, and blind or not, with %s', async (_, folder, fields, files, expected) => {
    const { vault, hermes, importHermes } = withHermes(
      { prompt: 'Hello', ...fields },
      { 'Free/': '', ...files },
    );
    if (folder !== undefined) hermes.set(id, { workdir: `${vault.root}/${folder}` });
    await importHermes();
    const { state_class, signoff_blind = false } = propertiesOf(vault);
    expect([state_class, signoff_blind]).toEqual(expected);
  });

  it('takes its zone from the registry’s offset where none is named, and keeps one that agrees', async () => {
    const { vault, disk, importHermes } = withHermes();
    disk.remove('.hermes/config.yaml');
    disk.write(REGISTRY, { jobs: [NIGHTLY], updated_at: '2026-12-25T05:00:00.000001-05:00' });
    await importHermes();
    expect(propertiesOf(vault).timezone).toBe('Etc/GMT+5');
    vault.edit(NOTE, (text) => text.replace('Etc/GMT+5', 'America/New_York'));
    expect((await importHermes()).changed).toEqual([]);
    disk.write(REGISTRY, { jobs: [NIGHTLY], updated_at: '2026-12-25 15:45:00+0545' });
    await importHermes();
    expect(propertiesOf(vault).timezone).toMatch(/^Asia\/Kath?mandu$/);
  });
});

describe('a registry', () => {
  const text = JSON.stringify({ jobs: [NIGHTLY] });

  it.each([
    ['a byte order mark', `\ufeff${text}`],
    ['raw control characters', text.replace('Tidy ', 'Tidy\n\t\\"')],
    ['Python’s NaN', text.replace('"completed":0', '"completed":NaN')],
    ['a bare list', [NIGHTLY]],
    ['jobs by id', { jobs: { [id]: { ...NIGHTLY, id: null } } }],
    ['an inner id that beats the key', { jobs: { other: NIGHTLY } }],
    ['one skill as text', [{ ...NIGHTLY, skills: 'vault-care', enabled: undefined }]],
  ])('is read with %s', async (_, content) => {
    const { vault, disk, importHermes, list } = withHermes();
    disk.write(REGISTRY, content);
    await importHermes();
    expect((await list()).schedules).toMatchObject([{ id: `hermes-${id}`, name: 'nightly', state: 'new' }]);
    expect(propertiesOf(vault).signoff_skills).toEqual(['vault-care']);
  });

  it('gives a job without id, name or prompt one note, and reads no folder that an id points to', async () => {
    const { disk, importHermes, list } = withHermes();
    disk.write('.hermes/cron/2026-12-25_12-00-00.md', '## Response\n\nHello');
    disk.write(REGISTRY, [
      { id: null, name: null, prompt: null, skill: 'brief' },
      { id: '..', name: 'up' },
    ]);
    expect([(await importHermes()).runs, (await importHermes()).added]).toEqual([0, []]);
    expect((await list()).schedules.map(({ name }) => name).sort()).toEqual(['brief', 'up']);
  });

  it.each([
    ['empty', '', 'Line 1'],
    ['cut short', text.slice(0, -30), 'Line 1'],
    ['without jobs', {}, 'no list of jobs'],
    ['of other things', { jobs: ['a'] }, 'no list of jobs'],
  ])('that is %s is an error, never zero jobs, and stops no other profile', async (_, content, cause) => {
    const { disk, hermes, importHermes, alarms } = withHermes();
    await importHermes();
    disk.write(REGISTRY, content);
    hermesHome(disk, '.hermes/profiles/work').set('w', { name: 'work', enabled: false });
    expect(await importHermes('12-27 10:00')).toMatchObject({
      gone: [],
      added: ['Signoff/schedules/work.md'],
    });
    const first = await alarms();
    expect(first).toMatchObject([{ reason: expect.stringMatching(`~/.hermes/cron/jobs.json: .*${cause}`) }]);
    await importHermes('12-27 11:00');
    expect(await alarms()).toEqual(first);
    hermes.run(id, '12-27 11:30');
    await importHermes('12-27 12:00');
    expect(await alarms()).toEqual([]);
  });

  it('that was never there is no error, but a home that is not there is', async () => {
    const { vault, disk, importHermes } = withHermes();
    disk.remove(REGISTRY);
    expect([(await importHermes()).problems, vault.paths('Signoff')]).toEqual([[], []]);
    await expect(importHermes(undefined, { home: '~/typo' })).rejects.toThrow(/no folder .*typo/);
  });
});
