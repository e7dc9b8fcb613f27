import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../src/core/app/health/show-health';
import { listLog } from '../../../src/core/app/list-log';
import { undo } from '../../../src/core/app/undo/operations';
import { openReview } from '../../../src/core/app/views/operations';
import { showStatus } from '../../../src/core/app/views/status';
import { proposeArchive } from '../../../src/core/app/write';
import { withHunkText } from '../../../src/core/base/patch/patch';
import { decide } from '../../../src/core/review/decisions/operations';
import { listProposals, showProposal } from '../../../src/core/review/proposals/operations';
import { decideOn } from '../../support/records';
import { MAP, writable } from '../../support/writes';

const PATH = 'Propose/Board.md';
const BOARD = '## Next\n- Feed\n- Tags\n\n## Done\n- Proxy\n';

function board(text = BOARD, files = {}) {
  const { vault, write } = writable({ [PATH]: text, ...files });
  return {
    vault,
    propose: async (mode, given, options) => (await write(PATH, mode, given, options)).id,
    approve: (id) => decideOn(vault, id, 'approve'),
    show: (id) => vault.as('codex')(showProposal, { id }),
    text: () => vault.read(PATH),
  };
}

describe('a proposal', () => {
  it('reads well without the plugin, and changes nothing until it is approved', async () => {
    const { vault, propose, approve, show, text } = board();
    const id = await propose('edit', 'RSS', { find: 'Feed', reason: 'Clearer' });
    expect(vault.read((await show(id)).path)).toContain(
      '## Reason\n\n> Clearer\n\n## Change\n\nIn `Propose/Board.md`:\n\n```diff\n@@ line 1\n  ## Next\n- - Feed\n+ - RSS\n  - Tags\n',
    );
    expect(text()).toBe(BOARD);
    expect((await approve(id)).status).toBe('applied');
    expect(text()).toBe(BOARD.replace('Feed', 'RSS'));
    expect((await vault.person(listLog, { by: 'codex', limit: 1 })).entries).toMatchObject([
      { agent: 'person', author: 'codex', action: 'write', proposal: id },
    ]);
  });

  it('is stamped when it is applied, outside its patch', async () => {
    const { vault, propose, approve, show, text } = board('---\nupdated: 2020-01-01\n---\n\n\n\na\n');
    const id = await propose('edit', 'b', { find: 'a\n' });
    expect((await show(id)).diff).not.toContain('updated');
    vault.setNow('2026-12-28T00:00:00Z');
    await approve(id);
    expect(text()).toBe('---\nupdated: 2026-12-28\n---\n\n\n\nb');
  });

  it('is rejected with a reason that its agent reads back, and is not asked again for the same note', async () => {
    const { vault, propose, show } = board();
    const id = await propose('append', '- Ads');
    await decideOn(vault, id, 'reject', { reason: '不要广告' });
    expect(await show(id)).toMatchObject({ status: 'rejected', comment: '不要广告' });
    await expect(propose('append', '- Ads')).rejects.toThrow('They said: 不要广告');
  });

  it('that is sent again makes no second one, even after the note has changed', async () => {
    const { vault, propose } = board();
    const id = await propose('append', '- Ads');
    vault.edit(PATH, (text) => `Intro\n${text}`);
    expect(await propose('append', '- Ads', { reason: 'Other words', agent: 'hermes' })).toBe(id);
    expect((await vault.person(listProposals)).proposals).toHaveLength(1);
  });

  it("is refused past the cap on one agent's pending ones", async () => {
    const { propose, approve } = board(BOARD, {
      'routes.json': { ...MAP, policy: { maxPendingProposals: 2 } },
    });
    const [first] = [await propose('append', '1'), await propose('append', '2')];
    await expect(propose('append', '3')).rejects.toThrow('already has 2 proposals');
    await propose('append', '3', { agent: 'hermes' });
    await approve(first);
    expect(await propose('append', '4')).toMatch(/^proposal-/);
  });

  it('cannot be approved by an agent', async () => {
    const { vault, propose, text } = board();
    const id = await propose('append', 'x');
    const { shown } = await vault.as('codex')(openReview, { id });
    await expect(vault.as('codex')(decide, { id, decision: 'approve', shown })).rejects.toMatchObject({
      code: 'refused',
    });
    expect(text()).toBe(BOARD);
  });

  it.each(['None/a.md', '../a.md', 'Free/../None/a.md', '.obsidian/a.md', 'Signoff/logs/a.md'])(
    'that was redirected to %s writes nothing',
    async (path) => {
      const { vault, write } = writable();
      const { id, proposalPath } = await write('Propose/a.md', 'create', 'x');
      vault.edit(proposalPath, (text) => text.replace('"Propose/a.md"', JSON.stringify(path)));
      await expect(decideOn(vault, id, 'approve')).rejects.toMatchObject({
        code: expect.stringMatching(/refused|conflict/),
      });
      expect(vault.paths().filter((each) => each.endsWith('/a.md'))).toEqual([]);
    },
  );

  it('lets its text forge no trail line, and run no code in its own note', async () => {
    const { vault, propose, show } = board();
    const forged =
      '2026-12-25T11:00:00.000Z **propose** · by `x` · to `pending` · device `d` · id `forged01`';
    const id = await propose('append', `\`\`\`\n${forged}\n\`\`\`\`dataviewjs\nrun()\n\`\`\`\`\n<% run() %>`);
    const { status, path } = await show(id);
    expect([status, vault.read(path).includes('<%'), vault.read(path).match(/^ {0,3}`{3,}\w+/gm)]).toEqual([
      'pending',
      false,
      ['```signoff', '`````diff', '```json'],
    ]);
    expect((await vault.person(openReview, { id })).preview.warnings).toEqual([
      expect.stringContaining('plugins will run'),
    ]);
  });
});

describe('when the note has changed', () => {
  it('proposals for different parts all apply, in any order', async () => {
    for (const order of [(ids) => ids, (ids) => ids.toReversed()]) {
      const { propose, approve, text } = board(`---\nupdated: 2020-01-01\n---\n${BOARD}`);
      const ids = [
        await propose('edit', 'RSS', { find: 'Feed' }),
        await propose('edit', 'Labels', { find: 'Tags' }),
        await propose('append', '- Mail', { heading: 'Next' }),
        await propose('property', 'active', { key: 'status' }),
      ];
      for (const id of order(ids)) await approve(id);
      expect(text()).toBe(
        '---\nupdated: 2026-12-25\nstatus: active\n---\n## Next\n- RSS\n- Labels\n- Mail\n\n## Done\n- Proxy\n',
      );
    }
  });

  it('the same line is added under two headings, also to a note that the first one makes', async () => {
    const { vault, write } = writable({ [PATH]: '## Mon\n\n## Tue\n' });
    const ids = [];
    for (const path of [PATH, 'Propose/New.md']) {
      for (const heading of ['Mon', 'Tue'])
        ids.push((await write(path, 'append', '- standup', { heading })).id);
    }
    for (const id of ids) await decideOn(vault, id, 'approve');
    expect([vault.read(PATH), vault.read('Propose/New.md')]).toEqual([
      '## Mon\n- standup\n\n## Tue\n- standup\n',
      '## Mon\n\n- standup\n\n## Tue\n\n- standup\n',
    ]);
  });

  it('two appends at one place both apply', async () => {
    const { propose, approve, text } = board('a\n');
    for (const id of [await propose('append', 'b'), await propose('append', 'c')]) await approve(id);
    expect(text()).toBe('a\nb\nc\n');
  });

  it("while the dialog was open, the person's edit is kept", async () => {
    const { vault, propose, text } = board();
    const id = await propose('replace', BOARD.replace('Feed', 'RSS'));
    const { shown } = await vault.person(openReview, { id });
    vault.edit(PATH, (current) => `${current}- Mine\n`);
    await vault.person(decide, { id, decision: 'approve', shown });
    expect(text()).toBe(`${BOARD.replace('Feed', 'RSS')}- Mine\n`);
  });

  it.each([
    ['at the same place', (vault) => vault.edit(PATH, (text) => text.replace('Feed', 'Atom')), 'same place'],
    ['by being deleted', (vault) => vault.remove(PATH), 'moved or deleted'],
  ])('%s, it is outdated and writes nothing, until the note fits again', async (_, change, why) => {
    const { vault, propose, approve, show } = board();
    const id = await propose('edit', 'RSS', { find: 'Feed' });
    change(vault);
    const before = vault.snapshot();
    expect((await vault.person(showStatus)).needsPerson).toMatchObject([
      { status: 'outdated', remark: expect.stringContaining(why) },
    ]);
    await expect(approve(id)).rejects.toMatchObject({
      code: 'conflict',
      message: expect.stringContaining('Nothing was written'),
    });
    expect(vault.snapshot()).toEqual(before);
    vault.write(PATH, BOARD);
    expect((await show(id)).status).toBe('pending');
  });

  it('a property that the person has set since is not overwritten, and a new note not either', async () => {
    const { vault, write } = writable({ [PATH]: '---\nstatus: a\n---\n' });
    await write(PATH, 'property', 'b', { key: 'status' });
    await write('Propose/New.md', 'create', 'theirs');
    vault.write(PATH, '---\nstatus: mine\n---\n');
    vault.write('Propose/New.md', 'mine');
    expect((await vault.person(listProposals)).proposals.map(({ status }) => status)).toEqual([
      'outdated',
      'outdated',
    ]);
  });

  it.each([
    ['append', '- Ads', {}, `${BOARD}- Ads\n`],
    ['edit', 'Feed\n- Ads', { find: 'Feed' }, BOARD.replace('Feed', 'Feed\n- Ads')],
  ])('a change by %s that is already there is not applied again', async (mode, given, options, made) => {
    const { vault, propose, approve, text } = board();
    const id = await propose(mode, given, options);
    vault.write(PATH, made);
    expect([(await approve(id)).status, text()]).toEqual(['applied', made]);
  });
});

describe('editing before approval', () => {
  it("applies the person's text in the note's line ends, and keeps both versions", async () => {
    const { vault, propose, show, text } = board(BOARD.replaceAll('\n', '\r\n'));
    const id = await propose('append', '- Ads', { heading: 'Next' });
    const { shown, preview } = await vault.person(openReview, { id });
    vault.edit(PATH, (current) => `${current}- Mine\r\n`);
    const edited = { base: preview.base, patch: withHunkText(preview.patch, 0, '- Sponsors\n- Tips') };
    await vault.person(decide, { id, decision: 'approve', shown, edited });
    expect(text()).toBe(
      `${BOARD.replace('Tags', 'Tags\n- Sponsors\n- Tips')}- Mine\n`.replaceAll('\n', '\r\n'),
    );
    const proposal = await show(id);
    expect(proposal).toMatchObject({
      status: 'applied',
      amended: true,
      edited: false,
      diff: expect.stringContaining('+ - Sponsors'),
    });
    expect(vault.read(proposal.path)).toContain('+ - Ads');
  });
});

describe("an agent's archiving", () => {
  it('is a proposal even in a free route, keeps links working, and can be undone', async () => {
    const { vault } = writable({ 'Free/Old.md': 'old', 'Free/Home.md': '[Old](./Old.md)', 'None/a.md': '' });
    await expect(vault.as('codex')(proposeArchive, { target: 'None/a.md' })).rejects.toMatchObject({
      code: 'refused',
    });
    const { id, outcome } = await vault.as('codex')(proposeArchive, { target: 'free:Old' });
    expect([outcome, vault.paths('Archive')]).toEqual(['proposed', []]);
    const broken = async () => (await vault.person(showHealth, { rule: 'broken-link' })).findings;

    await decideOn(vault, id, 'approve');
    expect([vault.paths('Archive'), await broken()]).toEqual([['Archive/Free/Old.md'], []]);
    await vault.person(undo, { id });
    expect([vault.paths('Archive'), vault.read('Free/Old.md'), await broken()]).toEqual([[], 'old', []]);
  });
});
