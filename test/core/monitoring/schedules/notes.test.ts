import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { listSchedules, setAllowedPaths } from '../../../../src/core/monitoring/schedules/operations';
import { idOfName } from '../../../../src/core/monitoring/schedules/schedule';
import { promptIn, withPrompt } from '../../../../src/core/monitoring/schedules/schedule-note';
import { reportJob, reviewJob } from '../../../../src/core/review/jobs/operations';
import { runningJob } from '../../../support/records';
import { scheduled } from '../../../support/schedules';
import { TOKEN } from '../../../support/writes';

describe('a schedule note', () => {
  it.each([
    ['*/15 * * * *', 'Every 15 minutes'],
    ['5 * * * *', 'Every hour'],
    ['0 */6 * * *', 'Every 6 hours'],
    ['0 */5 * * *', 'Cron 0 */5 * * *'],
    ['30 8,20 * * *', 'Every day at 08:30 and 20:30'],
    ['0 9 * * MON-FRI', 'Weekdays at 09:00'],
    ['0 18 * * 5,7', 'Every Friday and Sunday at 18:00'],
    ['@monthly', 'On day 1 of each month at 00:00'],
    ['0 9 1 * 1', 'Cron 0 9 1 * 1'],
  ])('says %s as "%s"', async (cron, when) => {
    expect((await scheduled().add('a', { cron })).when).toBe(when);
  });

  it('may be written by hand, and one that is wrong says why while the others go on', async () => {
    const { vault } = scheduled({
      'Signoff/schedules/晨报.md':
        '\ufeff---\r\ncron: 0 7 * * *\r\ntimezone: Europe/Paris\r\ngrace: 45\r\nwrites: [[Board]]\r\n---\r\n',
      'Signoff/schedules/README.md': 'Mine',
      'Signoff/schedules/star.md': '---\ncron: */5 * * * *\n---\n',
      'Signoff/schedules/wrong.md': '---\ncron: 61 * * * *\n---\n',
    });
    const { schedules, unreadable } = await vault.person(listSchedules);
    expect(schedules).toMatchObject([
      { name: '晨报', when: 'Every day at 07:00 (Europe/Paris)', writes: ['Board'] },
    ]);
    expect(unreadable.map(({ message }) => message)).toEqual([
      expect.stringContaining('needs quotes'),
      expect.stringContaining('"cron" must be'),
    ]);
  });

  it('keeps its runs when it is renamed, and is one schedule beside its conflict copy', async () => {
    const { vault, add, run } = scheduled();
    const { path } = await add('Vault Nightly');
    await run('vault-nightly', '12-25 22:15');
    for (const name of ['Night', 'Night (conflict)'])
      vault.write(`Signoff/schedules/${name}.md`, vault.read(path));
    vault.remove(path);
    expect((await vault.person(listSchedules)).schedules).toMatchObject([
      { path: 'Signoff/schedules/Night.md', state: 'ok' },
    ]);
  });

  it('holds any prompt as text, without its secrets', () => {
    const prompt = 'Run:\n```dataviewjs\nx\n```\n<% tp.run() %> $& [[Link]]';
    const note = withPrompt(withPrompt('Mine\r\n', `Old ${TOKEN}`) + 'After\r\n', prompt);
    expect([promptIn(note), note.includes('<%'), /^Mine\r\n[^]*After\r\n$/.test(note)]).toEqual([
      prompt,
      false,
      true,
    ]);
    expect(withPrompt('', TOKEN)).not.toContain(TOKEN);
  });

  it('is made from a job only once that is done, with its writes as the surface', async () => {
    const { vault, write, add } = scheduled({ 'Free/Board.md': '' });
    await runningJob(vault, { intent: 'Weekly digest' });
    for (const target of ['daily', 'Free/Board', 'Free/Digests/Week 52'])
      await write(target, 'append', 'x', { job: 'j1' });
    const fromJob = () => add(undefined, { fromJob: 'j1', cron: '0 9 * * 1' });
    await expect(fromJob()).rejects.toThrow('j1 is running');
    await vault.as('codex')(reportJob, { id: 'j1', report: { summary: 'Done', checks: ['Read'] } });
    await vault.person(reviewJob, { id: 'j1' });
    expect(await fromJob()).toMatchObject({
      name: 'Weekly digest',
      owner: 'codex',
      writes: ['daily', 'Free/Board.md', 'Free/Digests'],
      prompt: 'Weekly digest\n\n1. Upload',
    });
  });
});

describe('a write for a run', () => {
  it('is held to the surface, which only the person widens', async () => {
    const { vault, write, add, start } = scheduled();
    await add('nightly', { writes: ['daily', 'Free/Reports'] });
    const { id } = await start('nightly');
    for (const run of [id, 'nightly']) {
      expect((await write('Free/Reports/a', 'append', 'x', { run })).outcome).toBe('written');
      expect((await vault.person(listLog, { limit: 1 })).entries[0].run).toBe(id);
      await expect(write('Free/b', 'append', 'x', { run })).rejects.toThrow('outside the write surface');
    }
    await expect(add('Nightly', { writes: ['free'] })).rejects.toMatchObject({ code: 'conflict' });
    await expect(vault.as('cron')(setAllowedPaths, { name: 'nightly', writes: ['free'] })).rejects.toThrow(
      "the person's",
    );
    await vault.person(setAllowedPaths, { name: 'nightly', writes: ['free'] });
    expect((await write('Free/b', 'append', 'x', { run: id })).outcome).toBe('written');
  });
});

describe('the id of a schedule', () => {
  const LONG = 'Back up the photos of the family to the NAS, disk';

  it.each([
    [`${LONG} 1`, `${LONG} 2`],
    [`${'𠮷'.repeat(40)}一`, `${'𠮷'.repeat(40)}二`],
    ['🌞', '🌙'],
    ['दिन', 'दान'],
  ])('tells %s from %s', async (first, second) => {
    const { add, start, show } = scheduled();
    await add(first);
    await add(second);
    expect((await start(second)).id.length).toBeLessThanOrEqual(64);
    expect([(await show(first)).state, (await show(second)).state]).toEqual(['new', 'running']);
  });

  it('is its own id', () => {
    const names = fc.string({
      unit: fc.oneof(fc.string({ unit: 'grapheme', maxLength: 1 }), fc.constantFrom(...'aİΣ -𠮷')),
      size: 'medium',
    });
    fc.assert(
      fc.property(names, (name) => idOfName(idOfName(name)) === idOfName(name)),
      { numRuns: 2000 },
    );
  });
});
