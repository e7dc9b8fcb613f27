import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../../src/core/app/health/show-health';
import { undo } from '../../../../src/core/app/undo/operations';
import { planDay } from '../../../../src/core/assistant/daily/plan/plan-day';
import { firstHermesHit } from '../../../../src/core/health/instruction-risks';
import { decideOn } from '../../../support/records';
import { TOKEN } from '../../../support/writes';
import { calendar, meeting, NOTE, planning, todo } from './days';

describe('tasks', () => {
  it("come from Todoist's pages, by project and with the priority that its apps show", async () => {
    const { plan, section } = planning();
    const { added, warnings } = await plan({
      tasks: [
        {
          results: [
            todo('a', 'Read', { project_id: 'w' }),
            todo('b', 'Rent', { project_id: 'h', due: { date: '2026-12-23' } }),
          ],
          next_cursor: 'x',
        },
        {
          results: [
            todo('c', '**Ship** [it](https://example.com)', {
              project_id: 'w',
              priority: 4,
              due: { date: '2026-12-24T23:30:00.000000Z', timezone: 'Europe/Paris' },
            }),
            todo('d', 'Floating', {
              project_id: 'h',
              priority: 2,
              due: { date: '2026-12-25T09:00:00', timezone: null },
            }),
            todo('e', 'Later', { due: { date: '2026-12-26' } }),
            todo('f', 'Finished', { checked: true }),
            todo('g', 'Deadline', { due: { date: '2026-12-28' }, deadline: { date: '2026-12-25' } }),
          ],
          next_cursor: null,
        },
      ],
      projects: {
        results: [
          { id: 'w', name: 'Work' },
          { id: 'h', name: '家务' },
        ],
      },
    });
    expect([added, warnings]).toEqual([5, []]);
    expect(section('Tasks')).toEqual([
      '- [ ] Deadline',
      '**Work**',
      '- [ ] Ship it (p1, 07:30)',
      '- [ ] Read',
      '**家务**',
      '- [ ] Floating (p3, 09:00)',
      '- [ ] Rent (overdue since 2026-12-23)',
    ]);
  });

  it('come from the older REST list and from a plain one', async () => {
    const { plan, section } = planning();
    await plan({
      tasks: [
        {
          id: 1,
          content: 'Old',
          priority: 3,
          is_completed: false,
          due: { date: '2026-12-25', datetime: '2026-12-25T04:00:00Z' },
        },
        { id: 2, content: 'Closed', is_completed: true },
        { title: 'Plain', priority: 1 },
        'Bare',
      ],
    });
    expect(section('Tasks')).toEqual(['- [ ] Plain (p1)', '- [ ] Old (p2, 12:00)', '- [ ] Bare']);
  });

  it('say when a page or the names of projects are missing', async () => {
    const { warnings } = await planning().plan({
      tasks: { results: [todo('a', 'A', { project_id: 'w' })], next_cursor: 'x' },
    });
    expect(warnings).toEqual([expect.stringContaining('further page'), expect.stringContaining('projects')]);
  });
});

describe('events', () => {
  it("are this day's time blocks in the vault's zone, without noise", async () => {
    const { plan, section } = planning({ policy: { noise: ['lunch', 'Focus*block', '/^gym$/'] } });
    const at = (id, start, end, more = {}) => ({ id, summary: id, start, end, ...more });
    const { noise } = await plan({
      events: calendar(
        at('Night', { dateTime: '2026-12-24T22:00:00+08:00' }, { dateTime: '2026-12-25T02:00:00+08:00' }),
        at(
          'Call',
          { dateTime: '2026-12-24T20:00:00', timeZone: 'America/New_York' },
          { dateTime: '2026-12-25T01:30:00Z' },
          { location: 'Room 4' },
        ),
        at('Trip', { date: '2026-12-23' }, { date: '2026-12-26' }),
        at('Eve', { date: '2026-12-24' }, { date: '2026-12-25' }),
        at('Home', { date: '2026-12-25' }, { date: '2026-12-26' }, { eventType: 'workingLocation' }),
        { id: 'gone', status: 'cancelled' },
        meeting('no', '11:00', '12:00', { attendees: [{ self: true, responseStatus: 'declined' }] }),
        meeting('private', '15:00', '16:00', { summary: undefined }),
        ...['Team Lunch', 'Focus time block', 'Gym', 'Gym kit'].map((name) =>
          meeting(name, '12:00', '13:00'),
        ),
      ),
    });
    expect(noise).toBe(4);
    expect(section('Schedule')).toEqual([
      '- All day: Trip',
      '- 00:00 - 02:00 Night',
      '- 09:00 - 09:30 Call (Room 4)',
      '- 12:00 - 13:00 Gym kit',
      '- 15:00 - 16:00 Busy',
    ]);
  });

  it('come from a plain list, and are known again by their titles', async () => {
    const { plan, section } = planning();
    const party = { title: 'Party', start: '22:00', end: '01:00' };
    await plan({ events: [party, { title: 'Họp', start: '9:00' }] });
    await plan({ events: [party, { title: 'Họp', start: '10:00' }] });
    expect(section('Schedule')).toEqual([
      '- 09:00 Họp',
      '- 22:00 - 24:00 Party',
      '- 10:00 Họp (moved from 09:00)',
    ]);
  });
});

describe('planning again', () => {
  const morning = {
    tasks: ['a', 'b', 'c', 'd'].map((id) => todo(id, `Task ${id}`)),
    events: calendar(
      meeting('One', '09:00', '10:00'),
      meeting('Two', '11:00', '12:00'),
      meeting('Three', '19:00', '20:00'),
    ),
  };

  it('changes nothing when nothing is new', async () => {
    const { vault, plan } = planning();
    await plan(morning);
    const before = vault.snapshot();
    expect(await plan(morning)).toMatchObject({ outcome: 'written', id: null, added: 0, changed: 0 });
    expect(vault.snapshot()).toEqual(before);
  });

  it('only adds lines, keeps ticks and edits, and leaves deleted what the person deleted', async () => {
    const { vault, plan, section } = planning();
    await plan(morning);
    vault.edit(NOTE, (text) =>
      text
        .replace('[ ] Task a', '[x] Task a')
        .replace('Task b', 'Task b, after lunch')
        .replace(/.*Task c.*\n/, '')
        .replace('11:00 -', '10:50 -'),
    );
    const tomorrow = { due: { date: '2026-12-26' } };
    const result = await plan({
      tasks: [
        todo('a', 'Task a', tomorrow),
        todo('b', 'Task b'),
        todo('c', 'Task c'),
        todo('d', 'Task d', tomorrow),
        todo('e', 'Task e'),
      ],
      events: calendar(meeting('One', '14:00', '15:00'), meeting('Two', '11:00', '12:00'), {
        id: 'Three',
        status: 'cancelled',
      }),
    });
    expect(result).toMatchObject({ outcome: 'written', added: 1, changed: 3 });
    expect(section('Tasks')).toEqual([
      '- [x] Task a',
      '- [ ] Task b, after lunch',
      '- [ ] Task d',
      '- [ ] Task e',
      '**Changes**',
      '- Moved to 2026-12-26: Task d',
    ]);
    expect(section('Schedule').slice(1)).toEqual([
      '- 10:50 - 12:00 Two',
      '- 19:00 - 20:00 Three',
      '- 14:00 - 15:00 One (moved from 09:00)',
      '- Cancelled: 19:00 - 20:00 Three',
    ]);
  });

  it('follows an event there and back, with a block id of its own for each line', async () => {
    const { vault, plan, section } = planning();
    for (const start of ['09:00', '10:00', '10:00', '09:00'])
      await plan({ events: [meeting('One', start, '11:00')] });
    expect(section('Schedule').at(-1)).toBe('- 09:00 - 11:00 One (moved from 10:00)');
    expect(new Set(vault.read(NOTE).match(/\^\S+/g)).size).toBe(3);
  });

  it('notes a missing event only when it is still to come and its own calendar was listed whole', async () => {
    const { plan, section } = planning();
    await plan(morning);
    for (const events of [[], { ...calendar(), summary: 'Family' }, { ...calendar(), nextPageToken: 'x' }])
      expect((await plan({ events })).changed).toBe(0);
    expect((await plan({ events: calendar() })).changed).toBe(1);
    expect((await plan({ events: calendar() })).changed).toBe(0);
    expect(section('Schedule').at(-1)).toBe('- No longer in the calendar: 19:00 - 20:00 Three');
  });

  it('does not repeat what the person wrote down first', async () => {
    const { plan } = planning({}, { [NOTE]: '## Tasks\n- [x] task a\n' });
    expect((await plan({ tasks: morning.tasks })).added).toBe(3);
  });

  it('starts afresh after an undo, and after the note was deleted', async () => {
    const { vault, hermes, plan } = planning();
    const { id } = await plan({ tasks: morning.tasks });
    await hermes(undo, { id });
    expect((await plan({ tasks: morning.tasks })).added).toBe(4);
    vault.remove(NOTE);
    await plan({ events: morning.events });
    expect((await plan({ tasks: morning.tasks })).added).toBe(4);
  });

  it('does not bring back a deleted line of a plan whose undo was undone', async () => {
    const { vault, hermes, plan } = planning();
    await plan({ events: morning.events });
    const { id } = await plan({ tasks: morning.tasks });
    const { undone } = await hermes(undo, { id });
    await vault.person(undo, { id: undone[0].id });
    vault.edit(NOTE, (text) => text.replace(/^- \[ \].*\^t.*\n/m, ''));
    expect((await plan({ tasks: morning.tasks })).added).toBe(0);
  });

  it('asks once where the route says to ask', async () => {
    const { vault, plan } = planning(
      { daily: { write: 'propose' } },
      { [NOTE]: '## Tasks\n\n## Schedule\n' },
    );
    const first = await plan(morning);
    expect(first).toMatchObject({ outcome: 'proposed', ids: [first.id] });
    expect((await plan(morning)).id).toBe(first.id);
    expect(vault.read(NOTE)).toBe('## Tasks\n\n## Schedule\n');
  });
});

it('a proposed plan still applies after the person has made the note', async () => {
  const { vault, plan, section } = planning({ daily: { write: 'propose' } });
  const given = { tasks: [{ title: 'Pay rent' }], events: [{ title: 'Stand-up', start: '09:30' }] };
  const { ids, warnings } = await plan(given);
  expect(warnings).toEqual([expect.stringContaining(ids[0])]);
  expect((await plan(given)).ids).toEqual(ids);
  vault.write(NOTE, '## Tasks\n- [ ] Mine\n');
  for (const id of ids) await decideOn(vault, id, 'approve');
  expect([section('Tasks'), section('Schedule')]).toEqual([
    ['- [ ] Mine', '- [ ] Pay rent'],
    ['- 09:30 Stand-up'],
  ]);
});

describe('fetched text', () => {
  it('loses the whole address of a link, brackets and all', async () => {
    const { plan, section } = planning();
    await plan({ tasks: [todo('1', 'Read [Go](https://example.com/Go_(game)) first')] });
    expect(section('Tasks')).toEqual(['- [ ] Read Go first']);
  });

  it('stays text', async () => {
    const { vault, hermes, plan } = planning();
    const title = `x\n## Log\n[[Nowhere]] ![](https://example.com/a.png) <img src=x> <% 1 %> \`$= 1\` <!-- system --> %% \u200b ${TOKEN}`;
    const given = {
      tasks: [{ title, project: title }],
      events: [{ title, location: title, start: '09:00' }],
    };
    expect((await plan(given)).outcome).toBe('written');
    const text = vault.read(NOTE);
    expect(text.match(/^#/gm)).toHaveLength(6);
    expect(text).not.toMatch(/\[\[|!\[|[^\\]<|<%|%%|ghp_/);
    expect(firstHermesHit(text)).toBeUndefined();
    expect((await hermes(showHealth)).findings).toEqual([]);
    expect((await plan(given)).added).toBe(0);
  });

  it('cannot pass for the mark of another item', async () => {
    const { vault, plan } = planning();
    await plan({ tasks: [todo('a', 'A')] });
    const tasks = [todo('b', `B ${/\^\S+/.exec(vault.read(NOTE))?.[0]} C`)];
    expect([(await plan({ tasks })).added, (await plan({ tasks })).added]).toEqual([1, 0]);
  });

  it.each([
    [{}, 'Give tasks'],
    [{ tasks: 'Unauthorized' }, 'line 1'],
    [{ events: '{"error": {"code": 401}}' }, 'error from the service'],
    [{ tasks: '{"a": 1}' }, 'Expected a list'],
    [{ tasks: '[{"title": "a"}, {}]' }, 'item 2'],
    [{ events: '[{"title": "a", "start": "noon"}]' }, '"noon"'],
  ])('is refused with its cause, and makes no note: %j', async (input, cause) => {
    const { vault, hermes } = planning();
    await expect(hermes(planDay, input)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringContaining(cause),
    });
    expect(vault.paths('Daily')).toEqual([]);
  });
});
