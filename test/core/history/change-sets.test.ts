import { describe, expect, it } from 'vitest';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { logToolWrites } from '../../../src/core/app/hooks/log-tool-writes';
import { applySetup } from '../../../src/core/app/setup/operations';
import { undo } from '../../../src/core/app/undo/operations';
import { finishRun, startRun } from '../../../src/core/monitoring/schedules/runs/operations';
import { submitHandoff } from '../../../src/core/review/handoffs/operations';
import { audited, auditing, DAY, NOTE } from '../../support/audited';
import { CANONICAL, factVault, fold, HEADER, row, statusOf } from '../../support/facts';
import { decideOn, HANDOFF, runningJob } from '../../support/records';
import { makeVault } from '../../support/vault';

const BOARD = 'Free/Board.md';

/** Each set as its maker and its files' names, the oldest first. */
const outline = (sets) =>
  sets
    .map(({ by, files }) =>
      [String(by), ...files.map(({ path }) => /(\w+)\.md$/.exec(path)[1]).sort()].join(' '),
    )
    .reverse();

/** What the hooks do around a file tool of Claude's, which `act` stands for. */
async function hookedWrite(
  vault,
  path,
  expected,
  { session = 'one', act = () => vault.write(path, expected) } = {},
) {
  const before = vault.snapshot()[path] ?? null;
  await act();
  const allowed = [{ path, mode: before === null ? 'create' : 'edit', before, expected }];
  await vault.as('claude')(logToolWrites, {
    tool: 'Edit',
    session,
    hasFailed: false,
    allowed,
    unchecked: [],
  });
}

describe('a change set', () => {
  it('is one actor’s, though others work at the same time', async () => {
    const { vault, write, type, approve, sets } = await audited();
    await write('Free/a', 'create', 'a');
    await write('Free/b', 'create', 'b', { agent: 'hermes' });
    vault.write('Free/c.md', 'c');
    await type(BOARD, 'typed');
    await write('Free/d', 'create', 'd');
    await approve('Propose/Plan.md', 'plan', 'approved');
    expect(outline(await sets())).toEqual(['hermes b', 'null c', 'person Board', 'codex a d', 'codex Plan']);
  });

  it('shows the net effect on each file', async () => {
    const { vault, move, sets } = await audited();
    for (const path of ['Free/Brief.md', 'Free/New.md', BOARD]) vault.write(path, 'first\n');
    move('Free/Long.md', 'Free/Half.md');
    await sets();
    vault.remove('Free/Brief.md');
    vault.write('Free/New.md', 'one\ntwo\n');
    vault.write(BOARD, 'board\n');
    move('Free/Half.md', 'Free/Moved.md');
    const [{ files }, ...others] = await sets();
    expect([files.sort((a, b) => a.path.localeCompare(b.path)), others]).toMatchObject([
      [
        { path: 'Free/Moved.md', from: 'Free/Long.md', kind: 'moved', added: 0, removed: 0 },
        { path: 'Free/New.md', kind: 'created', added: 2, removed: 0 },
      ],
      [],
    ]);
  });

  it('by nobody known ends after five quiet minutes, with `snapshot`, and with a decision', async () => {
    const { vault, sets, keep } = await audited();
    const add = async (name, time) => (vault.write(`Free/${name}.md`, name), await sets(time));
    await add('a', '10:02');
    await add('b', '10:06');
    const [{ id }] = await add('c', '10:12');
    expect(await vault.person(snapshot, { endsSet: true })).toMatchObject({ set: id });
    expect(await vault.person(snapshot, { endsSet: true })).toMatchObject({ set: null });
    await add('d');
    await keep();
    expect(outline(await add('e'))).toEqual(['null a b', 'null c', 'null d', 'null e']);
  });

  it('by an agent ends after thirty quiet minutes', async () => {
    const { write, sets, at } = await audited();
    for (const [name, time] of Object.entries({ a: '10:02', b: '10:30', c: '11:02' })) {
      at(time);
      await write(`Free/${name}`, 'create', name);
    }
    expect(outline(await sets())).toEqual(['codex a b', 'codex c']);
  });

  it('is a whole conversation, with the calls of the command in it', async () => {
    const { vault, write, sets, at } = await audited();
    await hookedWrite(vault, 'Free/a.md', 'a');
    await write('Free/b', 'create', 'b', { agent: 'claude' });
    await hookedWrite(vault, 'Free/c.md', 'c', { session: 'two' });
    at('14:00');
    await hookedWrite(vault, 'Free/d.md', 'd');
    expect(outline(await sets())).toEqual(['claude c', 'claude a b d']);
  });

  it('is a whole job', async () => {
    const { vault, write, sets, at } = await audited();
    await runningJob(vault);
    await write('Free/a', 'create', 'a', { job: 'j1' });
    await write('Free/b', 'create', 'b');
    at('10:50');
    await write('Free/c', 'create', 'c', { job: 'j1' });
    expect([outline(await sets()), (await sets())[0].job]).toEqual([['codex b', 'codex a c'], 'j1']);
  });

  it('is a whole run, and guessed if a shell had a part in it', async () => {
    const { vault, write, sets, at } = await audited();
    vault.write('Free/before.md', 'x');
    at('10:02');
    const { id } = await vault.as('cron')(startRun, { name: 'nightly' });
    await write('Free/a', 'create', 'a', { agent: 'cron', run: id });
    vault.write('Free/b.md', 'b');
    await vault.as('cron')(finishRun, { name: 'nightly' });
    at('10:03');
    vault.write('Free/after.md', 'y');
    const all = await sets();
    expect(outline(all).sort()).toEqual(['cron a b', 'null after before']);
    expect(all.find(({ by }) => by === 'cron')).toMatchObject({ run: id, guessed: true });
  });

  it('is not made by a file that has only a new time', async () => {
    const { vault, sets } = await audited();
    vault.edit(BOARD, (same) => same);
    expect(await sets()).toEqual([]);
  });
});

describe('an agent', () => {
  it('undoes a set of its own logged writes, and no other', async () => {
    const { vault, write, type, approve, sets } = await audited();
    await vault.as('codex')(startRun, { name: 'nightly' });
    vault.write('Free/Guessed.md', 'x');
    await vault.as('codex')(finishRun, { name: 'nightly' });
    await approve('Propose/Plan.md', 'plan', 'approved');
    await type('Free/Long.md', 'typed');
    vault.write('Free/Outside.md', 'x');
    await write('Free/Theirs', 'create', 'x', { agent: 'hermes' });
    const others = await sets();
    const before = vault.snapshot();
    await write(BOARD, 'append', 'one');
    await write('Free/New', 'create', 'two');
    await vault.as('codex')(undo, { id: (await sets())[0].id });
    expect(others).toHaveLength(5);
    for (const { id } of others)
      await expect(vault.as('codex')(undo, { id })).rejects.toMatchObject({ code: 'refused' });
    const notes = (files) => Object.entries(files).filter(([path]) => !path.startsWith('Signoff/'));
    expect(notes(vault.snapshot())).toEqual(notes(before));
  });

  describe.each([true, false])('whose edit the person typed into (the plugin saw it: %s)', (isSeen) => {
    async function typedInto(expected, typed, actual) {
      const device = await audited({ [BOARD]: 'one two\nx\n' });
      const { vault, type } = device;
      const act = async () => {
        if (isSeen) await type(BOARD, typed);
        device.at('10:05');
        vault.write(BOARD, actual);
      };
      await hookedWrite(vault, BOARD, expected, { act });
      const sets = await device.sets();
      return { vault, sets, id: sets.find(({ by }) => by === 'claude').id };
    }

    it('takes back only its own words', async () => {
      const { vault, id } = await typedInto('ONE two\nx\n', 'one two\nx\nmine\n', 'ONE two\nx\nmine\n');
      await vault.as('claude')(undo, { id });
      expect(vault.read(BOARD)).toBe('one two\nx\nmine\n');
    });

    it.each([
      ['the two cannot be told apart', 'ONE two\nx\n'],
      ['the tool’s result could not be foreseen', undefined],
    ])('is refused where %s', async (_, expected) => {
      const { vault, sets, id } = await typedInto(expected, 'one two\nx\nmine\n', 'Uno two\nx\nmine\n');
      await expect(vault.as('claude')(undo, { id })).rejects.toMatchObject({ code: 'refused' });
      expect(vault.read(BOARD)).toBe('Uno two\nx\nmine\n');
      expect(outline(sets)).toEqual([...(isSeen ? ['person Board'] : []), 'claude Board']);
    });
  });
});

describe('the undo of a logged write', () => {
  it.each([true, false])('follows the note through a move (seen before: %s)', async (isSeen) => {
    const { vault, write, move, sets, at } = await audited();
    const { id } = await write(BOARD, 'append', 'more');
    at('10:02');
    move(BOARD, 'Free/Sub/Wall.md');
    if (isSeen) await sets();
    await vault.as('codex')(undo, { id });
    expect([vault.read('Free/Sub/Wall.md'), vault.paths('Free').includes(BOARD)]).toEqual(['board\n', false]);
  });

  it('outlasts one call under a clock that is far ahead', async () => {
    const { vault, write, sets, at } = await audited();
    const { id } = await write(NOTE, 'append', 'more');
    await sets();
    vault.setNow('2028-01-01T10:00Z');
    await write('Free/New', 'create', 'x');
    await sets();
    at('10:05');
    await vault.person(undo, { id });
    expect(vault.read(NOTE)).toBe(DAY);
  });

  it('outlasts a formatter that rewrites every note of the product', async () => {
    const { vault, write } = await audited();
    const { id } = await write(NOTE, 'append', 'more');
    for (const path of vault.paths('Signoff')) vault.edit(path, (text) => text.replaceAll('\n', '\r\n'));
    await vault.as('codex')(undo, { id });
    expect(vault.read(NOTE)).toBe(DAY);
  });
});

it('undoing a set with a fold reopens its handoff', async () => {
  const vault = factVault(HEADER + row());
  const { sets } = auditing(vault);
  await sets();
  const { id } = await fold(vault, [{ key: 'blog.port', value: '9000' }]);
  await vault.person(undo, { id: (await sets())[0].id });
  expect([vault.read(CANONICAL), await statusOf(vault, id)]).toEqual([HEADER + row(), 'accepted']);
});

it('four light days add no notes but records, schedules and the log', async () => {
  const { vault, write, type, sets, concerns, keep } = auditing(makeVault());
  await vault.person(applySetup, { preset: 'numbered' });
  await sets();
  const before = vault.paths();
  for (const day of ['26', '27', '28', '29']) {
    vault.setNow(`2026-12-${day}T10:00Z`);
    const { id: run } = await vault.as('hermes')(startRun, { name: 'nightly' });
    const { path } = await write('daily', 'append', '- Nightly', { agent: 'hermes', run });
    await vault.as('hermes')(finishRun, { name: 'nightly' });
    await type(path, `My own words on the ${day}th\n`);
    await vault.person(undo, { id: (await write('daily', 'append', 'Oops', { agent: 'hermes' })).id });
    await decideOn(vault, (await write('AGENTS.md', 'append', `Rule ${day}`)).id, 'approve');
    await vault.as('codex')(submitHandoff, { handoff: { ...HANDOFF, summary: `Day ${day}` } });
    vault.write(path, 'rewritten');
    await keep();
  }
  const added = vault.paths().filter((path) => !before.includes(path));
  const typeOf = (path) => /^signoff: (\w+)/m.exec(vault.read(path))?.[1] ?? 'daily note';
  expect(new Set(added.map(typeOf))).toEqual(
    new Set(['daily note', 'log', 'schedule', 'proposal', 'handoff']),
  );
  expect(await concerns()).toEqual([]);
});
