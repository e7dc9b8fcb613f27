import { describe, expect, it } from 'vitest';
import { showBrief } from '../../../../src/core/app/show-brief';
import { writeNote } from '../../../../src/core/app/write';
import { meeting, NOTE, planning, todo } from './days';

describe('the brief', () => {
  it('tells the day as the person left it, in plain text', async () => {
    const { vault, hermes, plan } = planning();
    const work = { project: 'Work' };
    await plan({
      tasks: [
        todo('a', 'Ship *it* [now]', { ...work, priority: 4 }),
        todo('b', 'Ticked', work),
        todo('c', 'Put off', work),
        todo('d', 'Rent', { project: 'Home', due: '2026-12-20' }),
      ],
      events: [
        meeting('One', '09:00', '10:00'),
        meeting('Two', '11:00', '12:00'),
        meeting('Off', '13:00', '14:00'),
      ],
    });
    await plan({
      tasks: [
        todo('c', 'Put off', { due: '2026-12-28' }),
        todo('e', 'Late', work),
        todo('a', 'Ship', { due: '16:00' }),
      ],
      events: [meeting('One', '15:00', '16:00'), { id: 'Off', status: 'cancelled' }],
    });
    vault.edit(NOTE, (text) =>
      text
        .replace('[ ] Ticked', '[x] Ticked')
        .replace(
          '## Tasks\n',
          '## Tasks\n- [ ] Ask [[People/Lan|Lan]] about **[[Work/Plan#Q1]]** %%private%%\n\t- a remark\n- [ ] \n',
        )
        .replace('## Schedule\n', '## Schedule\n- 8:00 Run\n'),
    );
    const before = vault.snapshot();
    expect((await hermes(showBrief)).text.split('\n')).toEqual([
      'Friday, 25 December 2026',
      '',
      'Tasks (4 open, 1 overdue)',
      '• Ask Lan about Plan Q1',
      'Work:',
      '• Ship *it* [now] (p1): moved to 16:00',
      '• Late',
      'Home:',
      '• Rent (overdue since 2026-12-20)',
      '',
      'Schedule',
      '• 8:00 Run',
      '• 11:00 - 12:00 Two',
      '• 15:00 - 16:00 One (moved from 09:00)',
    ]);
    expect(vault.snapshot()).toEqual(before);
  });

  it('is quiet on an empty day, and makes no note', async () => {
    const { vault, hermes } = planning();
    expect(await hermes(showBrief)).toMatchObject({ quiet: true, text: expect.stringContaining('no note') });
    expect(vault.paths('Daily')).toEqual([]);
  });

  it("fits Telegram's limit, says what it left out, and keeps the schedule and what awaits sign-off", async () => {
    const { hermes, plan } = planning();
    const { link } = await hermes(writeNote, { target: 'Plan.md', mode: 'create', text: 'x' });
    await plan({
      tasks: Array.from({ length: 300 }, (_, at) => `${'🎄任务'.repeat(10)} ${at}`),
      events: [meeting('One', '09:00', '10:00')],
    });
    const { text, leftOut, quiet } = await hermes(showBrief);
    expect(text.length).toBeLessThan(4096);
    expect(text.length).toBeGreaterThan(4000);
    expect([quiet, leftOut + text.match(/^• 🎄/gmu).length]).toEqual([false, 300]);
    for (const part of [`… and ${leftOut} more`, '09:00 - 10:00 One', 'Awaiting your sign-off (1)', link])
      expect(text).toContain(part);
  });

  it('does not read an excluded note', async () => {
    const { vault, hermes } = planning({}, { [NOTE]: '## Tasks\n- [ ] Private\n' });
    vault.write('routes.json', { routes: { daily: 'Daily' }, exclude: ['Daily'] });
    await expect(hermes(showBrief, { day: '2026-12-25' })).rejects.toMatchObject({ code: 'refused' });
  });
});
