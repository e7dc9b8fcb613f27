import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { perform } from '../../../src/core/app/perform';
import { undo } from '../../../src/core/app/undo/operations';
import { PERSON } from '../../../src/core/base/caller';
import { archiveNote, restoreNote } from '../../../src/core/health/fixes/archive';
import { showLinks } from '../../../src/core/health/links/show-links';
import { makeVault } from '../../support/vault';
import { emptyNotes, withProperties } from './findings';

const MAP = { 'routes.json': { archive: '99 Old' } };
const LINKED = {
  ...MAP,
  'a/Plan.md': '[up](../Top.md) [[Peer]] [[#Self]] [[a/Plan]]',
  'a/Peer.md': '[[Plan]] [p](./Plan.md#Self)',
  'b/Peer.md': '',
  'other/Plan.md': '',
  'Top.md': `${withProperties('up: "[[/a/Plan|it]]"')}![[Plan]]\r\n[[other/Plan]] \`[[Plan]]\``,
  'Plain.md': '[[a/Plan]]',
  'Map.canvas': { nodes: [{ type: 'file', file: 'a/Plan.md' }] },
};

/** Every resolved link among the person's notes, with `from` read as `to`. */
async function linksIn(vault, from = '', to = '') {
  const { resolved } = await vault.person(showLinks);
  const own = Object.entries(resolved).filter(([path]) => !path.startsWith('Signoff/'));
  return JSON.parse(JSON.stringify(Object.fromEntries(own)).replaceAll(`"${from}"`, `"${to}"`));
}

const notesIn = (vault) => Object.entries(vault.snapshot()).filter(([path]) => !path.startsWith('Signoff/'));

describe('archiving a note', () => {
  it.each([
    ['99 Old/a/Plan.md', {}],
    ['99 Old/a/Plan 2.md', { '99 Old/a/plan.md': '' }],
  ])('keeps every link on its note when it moves to %s, and when it comes back', async (to, files) => {
    const vault = makeVault({ ...LINKED, ...files });
    const before = await linksIn(vault);
    expect(await vault.person(archiveNote, { path: 'a/Plan.md' })).toEqual({ path: to });
    expect(await linksIn(vault, to, 'a/Plan.md')).toEqual(before);
    await vault.person(restoreNote, { path: to, to: 'a/Plan.md' });
    expect(await linksIn(vault)).toEqual(before);
  });

  const ODD = { ...LINKED, 'a/Odd.md': '| a |\n| - |\n| [[/a/Plan]] |\n\n[x](<../a/Plan.md>) [[./Plan]]' };

  it.each(['a/Plan.md', 'a/Peer.md', 'Top.md'])(
    'gives every note its bytes back when %s is restored',
    async (path) => {
      const vault = makeVault(ODD);
      const before = notesIn(vault);
      await vault.person(archiveNote, { path });
      await vault.person(restoreNote, { path: `99 Old/${path}`, to: path });
      expect(notesIn(vault)).toEqual(before);
    },
  );

  it('gives the bytes back on undo, and keeps what was typed since', async () => {
    const vault = makeVault({ ...ODD, 'Late.md': '[[/a/Plan]]\n\nOne\n' });
    const before = Object.fromEntries(notesIn(vault));
    await vault.person(archiveNote, { path: 'a/Plan.md' });
    vault.edit('Late.md', (text) => `${text}Two\n`);
    const { id } = (await vault.person(listLog)).entries.find(({ action }) => action === 'note.archive');
    await vault.person(undo, { id });
    expect(Object.fromEntries(notesIn(vault))).toEqual({ ...before, 'Late.md': '[[/a/Plan]]\n\nOne\nTwo\n' });
  });

  it('brings relative links back to their level when the undo data is gone', async () => {
    const vault = makeVault(LINKED);
    await vault.person(archiveNote, { path: 'a/Plan.md' });
    vault.remove('.signoff');
    await vault.person(restoreNote, { path: '99 Old/a/Plan.md', to: 'a/Plan.md' });
    expect(vault.read('a/Plan.md')).toContain('[up](../Top.md)');
    expect(vault.read('a/Peer.md')).toContain('[p](./Plan.md#Self)');
  });

  it('keeps a link on a namesake that the archived note would have taken over', async () => {
    const vault = makeVault({
      ...MAP,
      ...emptyNotes('far/away/Plan.md', 'z/Plan.md'),
      '99 Old/N.md': '[[Plan]]',
    });
    await vault.person(archiveNote, { path: 'far/away/Plan.md' });
    expect((await linksIn(vault))['99 Old/N.md']).toEqual({ 'z/Plan.md': 1 });
  });

  it('rewrites only what it must, and is one entry in the log', async () => {
    const vault = makeVault({ ...LINKED, 'log.md': '[[/a/Plan]]' });
    await vault.person(archiveNote, { path: 'a/Plan.md' });
    expect([vault.read('Plain.md'), vault.read('log.md')]).toEqual(['[[a/Plan]]', '[[/99 Old/a/Plan]]']);
    expect((await vault.person(listLog)).entries).toMatchObject([
      { action: 'note.archive', paths: ['a/Plan.md', '99 Old/a/Plan.md'] },
    ]);
  });

  it('changes nothing when a note that links to it is not UTF-8', async () => {
    const vault = makeVault({
      ...LINKED,
      'z.md': new Uint8Array([...new TextEncoder().encode('[[/a/Plan]] '), 0xe9]),
    });
    const before = notesIn(vault);
    await expect(vault.person(archiveNote, { path: 'a/Plan.md' })).rejects.toThrow('z.md is not UTF-8');
    expect(notesIn(vault)).toEqual(before);
  });

  it('puts everything back when a write fails half-way', async () => {
    const vault = makeVault(LINKED);
    const before = notesIn(vault);
    const session = vault.session(PERSON);
    const update = (path, edit) =>
      path.startsWith('99 Old') ? Promise.reject(new Error('Disk full')) : session.files.update(path, edit);
    const failing = { ...session, files: { ...session.files, update } };
    await expect(perform(failing, archiveNote, { path: 'a/Plan.md' })).rejects.toThrow('Disk full');
    expect(notesIn(vault)).toEqual(before);
  });

  it('waits until the host has indexed every link', async () => {
    const session = makeVault(LINKED).session(PERSON);
    const indexing = { ...session, index: async () => ({ ...(await session.index()), complete: false }) };
    await expect(perform(indexing, archiveNote, { path: 'a/Plan.md' })).rejects.toThrow('still reading');
  });

  it.each([
    ['AGENTS.md', 'instructions'],
    ['Board.md', 'routes.json names'],
    ['Rules.md', 'AGENTS.md names'],
    ['Signoff/Own.md', 'own notes'],
    ['Old/A.md', 'already in the archive'],
    ['Gone.md', 'no note'],
  ])('refuses %s', async (path, reason) => {
    const vault = makeVault({
      'routes.json': { archive: 'Old', board: 'Board.md' },
      'AGENTS.md': 'Obey [[Rules]].',
      'Signoff/Own.md': withProperties('signoff: health', 'signoff_version: 1'),
      ...emptyNotes('Board.md', 'Rules.md', 'Old/A.md'),
    });
    await expect(vault.person(archiveNote, { path })).rejects.toThrow(reason);
  });

  it('says how to get an archive in a vault that has none', async () => {
    await expect(makeVault({ 'A.md': '' }).person(archiveNote, { path: 'A.md' })).rejects.toThrow(
      'Add a route',
    );
  });

  it.each([
    ['99 Old/A.md', 'a.md', 'already exists'],
    ['99 Old/A.md', '../B.md', 'no place'],
    ['99 Old/A.md', 'B.txt', 'no place'],
    ['A.md', 'B.md', 'not in the archive'],
  ])('does not restore %s to %s', async (path, to, reason) => {
    const vault = makeVault({ ...MAP, ...emptyNotes('99 Old/A.md', 'A.md') });
    await expect(vault.person(restoreNote, { path, to })).rejects.toThrow(reason);
  });
});
