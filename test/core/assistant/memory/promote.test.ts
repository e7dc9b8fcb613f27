import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { undo } from '../../../../src/core/app/undo/operations';
import { openReview } from '../../../../src/core/app/views/operations';
import { entryIdsIn } from '../../../../src/core/assistant/memory/entries';
import { withHunkText } from '../../../../src/core/base/patch/patch';
import { addSchedule } from '../../../../src/core/monitoring/schedules/add-schedule';
import { listProposals } from '../../../../src/core/review/proposals/operations';
import { decideOn } from '../../../support/records';
import { HOT, LIVING, memoryVault } from './memory-vault';

const [ONE, TWO] = ['- 2026-01-01 (codex) One\n', '- 2026-02-01 (hermes) Two\n'];
const files = { [HOT]: `# Hot\n\n${ONE}${TWO}`, [LIVING]: '# Memory\n\n' };
const routed = (hot, living) => ({
  hot_memory: { path: HOT, write: hot },
  memory: { path: LIVING, write: living },
});
const both = (vault) => [vault.read(HOT), vault.read(LIVING)];
const MOVED = [`# Hot\n\n${TWO}`, `# Memory\n\n${ONE}`];

describe('a promotion', () => {
  it('moves an entry with its date and author, and is undone and redone as one', async () => {
    const { vault, agent, promote, idsOf } = memoryVault({ files });
    const [one, two] = await idsOf('One', 'Two');
    const { id } = await promote([one]);
    expect(both(vault)).toEqual(MOVED);
    expect(await idsOf('Two')).toEqual([two]);
    const { undone } = await agent(undo, { id });
    expect(undone.map(({ path }) => path)).toEqual([HOT, LIVING]);
    expect(both(vault)).toEqual(Object.values(files));
    const redone = await vault.person(undo, { id: undone[0].id });
    expect(redone.undone.map(({ path }) => path)).toEqual([LIVING, HOT]);
    expect(both(vault)).toEqual(MOVED);
  });

  it('can be undone after its neighbours have come and gone', async () => {
    const { vault, agent, file, promote, idsOf } = memoryVault({ files: { [HOT]: ONE + TWO } });
    const { id } = await promote(await idsOf('One'));
    await file('lesson', 'Three');
    await promote(await idsOf('Two'));
    await agent(undo, { id });
    expect([vault.read(HOT).includes(ONE), vault.read(LIVING)]).toEqual([true, TWO]);
  });

  it.each([
    ['append', 'free'],
    ['propose', 'append'],
    ['free', 'propose'],
    ['propose', 'propose'],
  ])('from %s to %s is one proposal, and touches neither note before approval', async (hot, living) => {
    const { vault, agent, promote, idsOf } = memoryVault({ files, routes: routed(hot, living) });
    const { outcome, id } = await promote(await idsOf('One'));
    expect((await promote(await idsOf('One'))).id).toBe(id);
    expect([outcome, (await agent(listProposals)).proposals.length]).toEqual(['proposed', 1]);
    expect(both(vault)).toEqual(Object.values(files));
    expect((await vault.person(openReview, { id })).preview.remark).toContain(`leaves ${HOT}`);
    await decideOn(vault, id, 'approve');
    expect(both(vault)).toEqual(MOVED);
    await vault.person(undo, { id });
    expect(both(vault)).toEqual(Object.values(files));
  });

  it('leaves in the hot memory what the person edits out of the proposal', async () => {
    const { vault, promote, idsOf } = memoryVault({ files, routes: routed('free', 'propose') });
    const { id } = await promote(await idsOf('One', 'Two'));
    const { base, patch } = (await vault.person(openReview, { id })).preview;
    await decideOn(vault, id, 'approve', { edited: { base, patch: withHunkText(patch, 0, ONE.trim()) } });
    expect(both(vault)).toEqual(MOVED);
  });

  it('leaves an entry that was edited while the proposal waited', async () => {
    const { vault, promote, idsOf } = memoryVault({ files, routes: routed('free', 'propose') });
    const { id } = await promote(await idsOf('One'));
    vault.edit(HOT, (text) => text.replace('One', 'One, unless it rains'));
    await decideOn(vault, id, 'approve');
    expect(vault.read(HOT)).toContain('unless it rains');
  });

  it('is not redone when that would drop the only copy', async () => {
    const { vault, agent, promote, idsOf } = memoryVault({ files: { ...files, [LIVING]: ONE } });
    const { id } = await promote(await idsOf('One'));
    const { undone } = await agent(undo, { id });
    vault.write(LIVING, '');
    await expect(vault.person(undo, { id: undone[0].id })).rejects.toThrow('only copy');
    expect(vault.read(HOT)).toContain(ONE);
  });

  it.each([
    [
      '# Hot\r\n\r\n- A\r\n  - nested\r\n\r\n  more\r\n- B\r\n',
      '# Hot\r\n\r\n- B\r\n',
      'A\n  - nested\n\n  more',
    ],
    ['First\n\nA long\nparagraph\n\nLast\n', 'First\n\nLast\n', 'A long\n  paragraph'],
    ['First\n§\nA\n\n- and\n§\nLast', 'First\n§\nLast', 'A\n\n  - and'],
    ['A\n§\nLast\n', 'Last\n', 'A'],
    [
      '---\ntags: [x]\n---\n1. A\n```sh\n# run\n\n- it\n```\n2. B\n',
      '---\ntags: [x]\n---\n2. B\n',
      'A\n  ```sh\n  # run\n\n  - it\n  ```',
    ],
  ])('takes a whole handwritten entry from %j', async (hot, rest, moved) => {
    const { vault, promote, idsOf } = memoryVault({ files: { [HOT]: hot } });
    await promote(await idsOf('A'));
    expect(both(vault)).toEqual([rest, `- 2026-12-25 (promoted) ${moved}\n`]);
  });

  it.each([
    [{ to: 'hot_memory' }, {}, 'other than the hot memory'],
    [{ to: 'inbox:a.json' }, {}, 'other than the hot memory'],
    [{ from: 'nobody' }, {}, 'On this computer: hot_memory'],
    [{ entries: ['00000000'] }, {}, 'no entry 00000000'],
    [{}, { routes: routed('none', 'free') }, HOT],
    [{}, { routes: routed('free', 'none') }, LIVING],
    [{}, { files: { ...files, [LIVING]: '```\nopen\n' } }, 'open code block'],
  ])('with %j in %j changes neither note, and says why', async (request, setup, cause) => {
    const { vault, promote, idsOf } = memoryVault({ files, ...setup });
    const before = both(vault);
    await expect(promote(await idsOf('One'), request)).rejects.toThrow(cause);
    expect(both(vault)).toEqual(before);
  });

  it("in a run changes neither note unless both are in its schedule's surface", async () => {
    const { vault, promote, idsOf } = memoryVault({ files });
    await vault.person(addSchedule, { name: 'tidy', owner: 'hermes', cron: '0 3 * * *', writes: ['memory'] });
    await expect(promote(await idsOf('One'), { run: 'tidy' })).rejects.toMatchObject({ code: 'refused' });
    expect(both(vault)).toEqual(Object.values(files));
  });

  it('makes no orphan in a folder, and leaves no broken link when undone', async () => {
    const routes = { memory: { path: 'Notes', write: 'append' } };
    const { vault, agent, promote, idsOf, linkFaults } = memoryVault({
      files: { [HOT]: files[HOT] },
      routes,
    });
    const { id, path } = await promote(await idsOf('One'));
    expect([path, await linkFaults()]).toEqual(['Notes/Memory.md', []]);
    await agent(undo, { id });
    expect([vault.paths('Notes'), await linkFaults()]).toEqual([[], []]);
  });
});

describe("a promotion from Hermes's own memory", () => {
  const MEMORY = 'Uses pnpm\n§\n# Blog\nPort 8443\n§\nKeeps this';

  it('copies, says which entries to remove, and does not copy twice', async () => {
    const { vault, home, promote, idsOf } = memoryVault();
    home.write('profiles/work/memories/MEMORY.md', MEMORY);
    const before = home.snapshot();
    const ids = await idsOf('pnpm', 'Blog');
    const answer = { from: 'hermes/work:memory', remove: ['Uses pnpm', '# Blog\nPort 8443'] };
    expect(await promote(ids)).toMatchObject(answer);
    expect(await promote(ids, { from: 'hermes/work' })).toMatchObject({ ...answer, id: null });
    expect(vault.read(LIVING)).toBe(
      '- 2026-12-25 (hermes/work) Uses pnpm\n- 2026-12-25 (hermes/work) # Blog\n  Port 8443\n',
    );
    expect(home.snapshot()).toEqual(before);
  });

  it('names none to remove until the person has approved', async () => {
    const { vault, home, promote, idsOf } = memoryVault({ routes: routed('free', 'propose') });
    home.write('memories/MEMORY.md', MEMORY);
    const { id, remove } = await promote(await idsOf('pnpm'));
    expect(remove).toEqual([]);
    await decideOn(vault, id, 'approve');
    expect((await promote(await idsOf('pnpm'))).remove).toEqual(['Uses pnpm']);
  });
});

describe('a handwritten hot memory', () => {
  it.each([
    ['%%', '%%'],
    ['<!--', '-->'],
  ])('has no entry inside %s, so no promotion leaves half a comment', async (open, close) => {
    const comment = `${open}\r\nMine\r\n\r\n- 2026-01-01 (codex) Old\r\n${close}\r\n`;
    const { vault, promote, idsOf } = memoryVault({ files: { [HOT]: `- One\r\n${comment}- Two\r\n` } });
    await promote(await idsOf(''));
    expect(both(vault)).toEqual([comment, '- 2026-12-25 (promoted) One\n- 2026-12-25 (promoted) Two\n']);
  });

  it.each([
    ['| a | b |\n| - | - |\n', '\n\n  | a | b |\n  | - | - |\n'],
    ['> [!warning] 小心\n> 不要删除\n', '\n  > [!warning] 小心\n  > 不要删除\n'],
    ['- [ ] Gia hạn\n  - first\n', '\n  - [ ] Gia hạn\n    - first\n'],
  ])('keeps %j what it is, under the same id', async (hot, below) => {
    const { vault, promote, idsOf } = memoryVault({ files: { [HOT]: hot } });
    const ids = await idsOf('');
    await promote(ids);
    expect(both(vault)).toEqual(['', `- 2026-12-25 (promoted)${below}`]);
    expect([...entryIdsIn(vault.read(LIVING))]).toEqual(ids);
  });

  it('says which headings an entry stood under', async () => {
    const hot = '## Staging (old)\n- Never restart it\n## 生产\n- Never restart it\n';
    const { vault, file, promote, idsOf } = memoryVault({ files: { [HOT]: hot } });
    await promote(await idsOf('Never'));
    expect(vault.read(LIVING)).toBe('- 2026-12-25 (promoted from Staging old, 生产) Never restart it\n');
    expect((await file('lesson', 'Never restart it')).outcome).toBe('duplicate');
  });

  it.each(['append', 'propose'])('keeps its links working in another folder, by %s', async (write) => {
    const hot = '- See [it](./Ops/Run%20book.md), ![](./a.png) and [[Hot]]\n';
    const { vault, promote, idsOf } = memoryVault({
      routes: { memory: { path: 'Deep/Memory.md', write } },
      files: { [HOT]: hot, 'Ops/Run book.md': '', 'a.png': '', 'Deep/Memory.md': '' },
    });
    const { id, outcome } = await promote(await idsOf('See'));
    if (outcome === 'proposed') await decideOn(vault, id, 'approve');
    const notes = () => [vault.read(HOT), vault.read('Deep/Memory.md')];
    expect(notes()).toEqual([
      '',
      '- 2026-12-25 (promoted) See [it](../Ops/Run%20book.md), ![](../a.png) and [[Hot]]\n',
    ]);
    const { entries } = await vault.person(listLog, {});
    await vault.person(undo, { id: entries.find(({ action }) => action === 'write').id });
    expect(notes()).toEqual([hot, '']);
  });
});
