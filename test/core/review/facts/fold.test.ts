import { describe, expect, test } from 'vitest';
import { undo } from '../../../../src/core/app/undo/operations';
import { listInbox, openReview } from '../../../../src/core/app/views/operations';
import { writeNote } from '../../../../src/core/app/write';
import { getRecord } from '../../../../src/core/records/load-records';
import { archiveHandoff, foldHandoff, listHandoffs } from '../../../../src/core/review/handoffs/operations';
import { showProposal } from '../../../../src/core/review/proposals/operations';
import {
  CANONICAL,
  draft,
  factVault,
  fold,
  handOver,
  HEADER,
  ratings,
  row,
  statusOf,
} from '../../../support/facts';
import { decideOn } from '../../../support/records';
import { TOKEN } from '../../../support/writes';

const NOTE = HEADER + row();
const port = (value) => [{ key: 'blog.port', value }];
const editRecord = async (vault, id, change) =>
  vault.edit((await vault.person(openReview, { id })).row.path, change);

async function drafted(note = NOTE) {
  const vault = factVault(note);
  const id = await handOver(vault, port('9000'));
  return { vault, id, proposal: await draft(vault, id) };
}

describe('a fold', () => {
  test('is one proposal that names its handoff, and only the person applies it', async () => {
    const { vault, id, proposal } = await drafted();
    const { hash } = await getRecord(await vault.context(), id);
    expect(await vault.as('codex')(foldHandoff, { id })).toMatchObject({ status: 'accepted', proposal });
    expect((await vault.person(showProposal, { id: proposal })).fold).toEqual({ handoff: id, hash });
    expect([vault.read(CANONICAL), await ratings(vault)]).toEqual([NOTE, { nginx: 'WARN handoff-waiting' }]);
    await decideOn(vault, proposal, 'approve');
    expect([await statusOf(vault, id), await ratings(vault)]).toEqual(['folded', { nginx: 'OK' }]);
    expect(await vault.person(listInbox)).toEqual([]);
  });

  test('follows its handoff through a rename', async () => {
    const { vault, proposal } = await drafted();
    const [path] = vault.paths('Signoff/handoffs');
    vault.write('Signoff/handoffs/Proxy move.md', vault.read(path));
    vault.remove(path);
    await decideOn(vault, proposal, 'approve');
    expect(vault.read(CANONICAL)).toContain('[[Signoff/handoffs/Proxy move|handoff]]');
  });

  test('needs an accepted handoff with facts', async () => {
    const vault = factVault(NOTE);
    await expect(vault.person(foldHandoff, { id: await handOver(vault, port('1')) })).rejects.toThrow(
      'must be accepted',
    );
    await expect(draft(vault, await handOver(vault, []))).rejects.toThrow('needs no fold');
  });

  test("of a note that is closed to agents is the person's to draft", async () => {
    const vault = factVault(null, {
      files: { 'routes.json': { canonical: { path: 'State.md', write: 'none' } } },
    });
    const id = await handOver(vault, port('9000'));
    await expect(draft(vault, id)).rejects.toMatchObject({ code: 'refused' });
    await decideOn(vault, (await vault.person(foldHandoff, { id })).proposal, 'approve');
    expect(vault.read('State.md')).toContain('| 9000 |');
  });

  test('cannot be made by an ordinary write', async () => {
    const vault = factVault(NOTE);
    const request = { target: CANONICAL, mode: 'append', text: 'x', fold: { handoff: 'h', hash: 'a' } };
    const { id } = await vault.as('codex')(writeNote, request);
    expect((await vault.person(showProposal, { id })).fold).toBeNull();
  });

  test("writes its handoff's facts, whatever its stored patch was edited to say", async () => {
    const { vault, proposal } = await drafted();
    await editRecord(vault, proposal, (text) =>
      text.replaceAll('9000', '6666').replace('"edit"', '"archive"'),
    );
    await decideOn(vault, proposal, 'approve');
    expect(vault.read(CANONICAL)).toContain('| 9000 |');
  });

  test('can be edited by the person before it is applied', async () => {
    const { vault, id, proposal } = await drafted();
    const { base, patch } = (await vault.person(openReview, { id: proposal })).preview;
    const edited = { base, patch: JSON.parse(JSON.stringify(patch).replace('9000', '9001')) };
    await decideOn(vault, proposal, 'approve', { edited });
    expect([vault.read(CANONICAL).includes('| 9001 |'), await statusOf(vault, id)]).toEqual([true, 'folded']);
  });

  test.each([
    ['edited', (vault, id) => editRecord(vault, id, (text) => text.replace('"9000"', '"1"'))],
    ['rejected after all', (vault, id) => decideOn(vault, id, 'reject')],
    ['deleted', (vault) => vault.remove('Signoff/handoffs')],
    [
      'edited and accepted again',
      (vault, id) =>
        editRecord(vault, id, (text) => text.replace('"9000"', '"1"')).then(() =>
          decideOn(vault, id, 'approve'),
        ),
    ],
  ])('is outdated once its handoff is %s', async (_, change) => {
    const { vault, id, proposal } = await drafted();
    await change(vault, id);
    await expect(decideOn(vault, proposal, 'approve')).rejects.toThrow('no longer accepted as it was');
    expect([vault.read(CANONICAL), await statusOf(vault, proposal)]).toEqual([NOTE, 'outdated']);
    expect(await vault.person(listInbox)).not.toContain(proposal);
  });

  test.each([
    [NOTE, false],
    [NOTE, true],
    [null, false],
    [null, true],
  ])('and another from the same base both apply (%#)', async (note, isReversed) => {
    const { vault, proposal } = await drafted(note);
    const both = [proposal, await draft(vault, await handOver(vault, [{ key: 'db.port', value: '5432' }]))];
    for (const id of isReversed ? both.reverse() : both) await decideOn(vault, id, 'approve');
    expect(vault.read(CANONICAL).match(/\| Key|9000|5432|## Recent|handoff\]\]/g)).toHaveLength(6);
  });

  test('never overwrites a value that is newer than it, until it is drafted again', async () => {
    const { vault, id, proposal } = await drafted();
    await fold(vault, port('7000'));
    await expect(decideOn(vault, proposal, 'approve')).rejects.toThrow(
      'blog.port has been given another value',
    );
    expect(await vault.person(listInbox)).toEqual([id]);
    await decideOn(vault, (await vault.person(foldHandoff, { id })).proposal, 'approve');
    expect([vault.read(CANONICAL).includes('| 9000 |'), await statusOf(vault, proposal)]).toEqual([
      true,
      'rejected',
    ]);
  });

  test('stands for its handoff in the Inbox, and can be drafted again once rejected', async () => {
    const { vault, id, proposal } = await drafted();
    expect(await vault.person(listInbox)).toEqual([proposal]);
    await decideOn(vault, proposal, 'reject');
    expect(await vault.person(listInbox)).toEqual([id]);
    const again = await vault.as('hermes')(foldHandoff, { id });
    expect(await statusOf(vault, again.proposal)).toBe('pending');
  });

  test('is refused with a secret that was typed into its handoff, or for a note that ends in a code block', async () => {
    const vault = factVault('```\nopen');
    const id = await handOver(vault, port('9000'));
    await expect(draft(vault, id)).rejects.toThrow('ends inside a code block');
    vault.write(CANONICAL, NOTE);
    await editRecord(vault, id, (text) => text.replace('"9000"', `"${TOKEN}"`));
    await expect(draft(vault, id)).rejects.toMatchObject({ code: 'refused' });
    expect(vault.paths('Signoff/proposals')).toEqual([]);
  });
});

describe('undoing a fold', () => {
  test('leaves its handoff waiting, and undoing that folds it again', async () => {
    const vault = factVault(NOTE);
    const { id, proposal } = await fold(vault, port('9000'));
    const after = vault.read(CANONICAL);
    await vault.as('claude')(archiveHandoff, { id });
    await expect(vault.as('hermes')(undo, { id: proposal })).rejects.toMatchObject({ code: 'refused' });
    const { undone } = await vault.person(undo, { id: proposal });
    expect([vault.read(CANONICAL), await statusOf(vault, id)]).toEqual([NOTE, 'accepted']);
    expect(await vault.person(listInbox)).toEqual([id]);
    await vault.person(undo, { id: undone[0].id });
    expect([vault.read(CANONICAL), await statusOf(vault, id)]).toEqual([after, 'folded']);
  });

  test('changes nothing once a later fold has taken the key over', async () => {
    const vault = factVault(NOTE);
    const { id, proposal } = await fold(vault, port('9000'));
    await fold(vault, port('7000'));
    await expect(vault.person(undo, { id: proposal })).rejects.toMatchObject({ code: 'conflict' });
    expect(await statusOf(vault, id)).toBe('folded');
  });
});

test('two open handoffs that disagree on a key are a conflict, until one is closed', async () => {
  const { vault, id, proposal } = await drafted();
  await handOver(vault, [{ key: 'other', value: '1' }]);
  const other = await handOver(
    vault,
    [
      { key: 'BLOG.PORT', value: '7000' },
      { key: 'other', value: ' `1`' },
    ],
    { summary: 'Later' },
  );
  const conflicts = async () =>
    (await vault.person(listHandoffs)).handoffs.map((handoff) => handoff.conflicts);
  expect(await conflicts()).toMatchObject([
    [{ key: 'blog.port', other: { id: other, value: '7000' } }],
    [],
    [{ other: { id } }],
  ]);
  expect((await vault.person(openReview, { id: proposal })).row.remark).toBe(
    'Conflict on blog.port: this says 9000, and "Later" says 7000.',
  );
  await decideOn(vault, other, 'reject');
  expect(await conflicts()).toEqual([[], [], []]);
});
