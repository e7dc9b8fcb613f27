import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listVersions } from '../../../../src/core/app/changes/operations';
import { repairLinks } from '../../../../src/core/app/changes/repair-links';
import { moveNote } from '../../../../src/core/app/move';
import { undo } from '../../../../src/core/app/undo/operations';
import { pathAfter } from '../../../../src/core/base/move';
import { parentOf } from '../../../../src/core/base/paths';
import { createLinkResolver } from '../../../../src/core/markdown/links/link-resolver';
import { canvasTargets, contentsOf } from '../../../../src/core/markdown/read-note';
import { readCanvas } from '../../../../src/core/markdown/canvas';
import { auditing, twoDevices } from '../../../support/audited';
import { rounds } from '../../../support/rounds';
import { makeVault } from '../../../support/vault';
import { writable } from '../../../support/writes';
import { CANVAS, LINKED, moving, notesIn } from './moving';

const OLD = 'Free/a/Old.md';
const NEW = 'Free/b/c/New.md';
const foldersIn = async (vault) => [...(await vault.session('').files.list('Free')).folders].sort();
const kinds = ({ files }) =>
  files.map(({ kind, from, path }) => [kind, from, path].filter(Boolean).join(' ')).sort();

describe('in the history, a move', () => {
  const FILES = [
    'edited Append/Diary.md',
    'edited Free/Index.md',
    'edited Free/Map.canvas',
    `moved ${OLD} ${NEW}`,
  ];

  it('is one quiet set of its agent, and keeps the note’s versions', async () => {
    const { vault, move, sets, type } = await moving();
    await type(OLD, '[x](../Board.md)');
    await move(OLD, NEW, { reason: 'Clearer' });
    const [set, ...earlier] = await sets();
    expect(set).toMatchObject({ by: 'codex', summary: 'Clearer', concerns: [], guessed: false });
    expect([kinds(set), earlier.map(({ by }) => by)]).toEqual([FILES, ['person']]);
    const { versions } = await vault.person(listVersions, { path: NEW });
    expect(versions.map(({ path, by }) => `${path} ${by}`)).toEqual([
      `${NEW} codex`,
      `${NEW} codex`,
      `${OLD} person`,
      `${OLD} null`,
    ]);
  });

  it('takes no blame for what a shell did to the note just before', async () => {
    const { vault, move, sets } = await moving();
    vault.write(OLD, 'By a shell');
    await move(OLD, NEW);
    expect((await sets()).map((set) => `${set.by} ${kinds(set).at(-1)}`).sort()).toEqual([
      `codex moved ${OLD} ${NEW}`,
      `null edited ${OLD}`,
    ]);
  });

  it('of a folder with an attachment is the same before the first snapshot', async () => {
    const { vault } = writable({ ...LINKED, 'Free/Board.md': '' });
    const before = notesIn(vault);
    await vault.as('codex')(moveNote, { from: 'Free/a', to: 'Free/b' });
    const sets = await auditing(vault).sets();
    expect(sets.map(kinds)).toEqual([
      [
        'edited Free/Index.md',
        'edited Free/Map.canvas',
        `moved ${OLD} Free/b/Old.md`,
        'moved Free/a/图.png Free/b/图.png',
      ],
    ]);
    await vault.person(undo, { id: sets[0].id });
    expect(notesIn(vault)).toEqual(before);
  });

  it.each([
    [OLD, NEW],
    ['Free/a', 'Free/b/c'],
  ])('of %s is as quiet on another device, which can take it back', async (from, to) => {
    const { desk, laptop, sync } = await twoDevices(LINKED);
    const before = notesIn(laptop.vault);
    const { id } = await desk.vault.as('codex')(moveNote, { from, to });
    sync();
    expect(await laptop.sets('11:00')).toMatchObject([{ by: 'codex', concerns: [] }]);
    await laptop.vault.person(undo, { id });
    expect(notesIn(laptop.vault)).toEqual(before);
  });
});

describe('undoing a move', () => {
  describe.each([
    [OLD, NEW],
    [OLD, 'Free/a/OLD.md'],
    ['Free/a/图.png', 'Free/b/c/x.png'],
    ['Free/a', 'Free/b/c'],
  ])('of %s to %s gives every byte back', (from, to) => {
    it.each([
      ['codex', 'entry'],
      ['codex', 'set'],
      ['person', 'entry'],
      ['person', 'set'],
    ])('for %s, by the id of its %s', async (who, what) => {
      const { vault, move, before, sets, concerns } = await moving({ 'Free/a/Empty/': '' });
      const folders = await foldersIn(vault);
      const { id } = await move(from, to);
      await vault.as(who)(undo, { id: what === 'set' ? (await sets())[0].id : id });
      expect([notesIn(vault), await foldersIn(vault), await concerns()]).toEqual([before, folders, []]);
      await expect(vault.as(who)(undo, { id })).rejects.toThrow('undone already');
    });
  });

  it('follows a link that was written since, and leaves one that the move had only mended', async () => {
    const { vault, move, before } = await moving({ 'Free/Wish.md': '[[New]]' });
    const { id } = await move(OLD, NEW);
    vault.write('Free/Late.md', '[[New]]');
    vault.edit('Append/Diary.md', (text) => `${text}- And on [[New]]\n`);
    await vault.as('codex')(undo, { id });
    expect(notesIn(vault)).toEqual({
      ...before,
      'Free/Late.md': '[[Old]]',
      'Append/Diary.md': '- Worked on [[Old]]\n- And on [[Old]]\n',
    });
  });

  it('works among the other writes of a run, and can be undone in turn', async () => {
    const { vault, move, write, before } = await moving();
    const run = { run: 'tidy' };
    await write('Free/Index.md', 'append', '[[Old]] again', run);
    await write(OLD, 'append', 'First', run);
    await move(OLD, NEW, run);
    await write(NEW, 'append', 'Second', run);
    await write(OLD, 'create', 'Moved to [[New]]', run);
    const { id } = await move('Free/b', 'Free/d', run);
    const after = notesIn(vault);
    const { undone } = await vault.as('codex')(undo, { id });
    await vault.as('codex')(undo, { id: undone[0].id });
    expect(notesIn(vault)).toEqual(after);
    await vault.as('codex')(undo, run);
    expect(notesIn(vault)).toEqual(before);
  });

  it.each([
    ['a protected note has come to link to it', 'Propose/L.md', 'Propose/L.md must change'],
    ['its old place is taken', 'Free/a/old.md', 'already exists'],
  ])('is refused to the agent once %s', async (_, path, why) => {
    const { vault, move } = await moving();
    const { id } = await move(OLD, NEW);
    vault.write(path, '[[New]]');
    const before = notesIn(vault);
    await expect(vault.as('codex')(undo, { id })).rejects.toThrow(why);
    expect(notesIn(vault)).toEqual(before);
  });
});

describe('a move by the shell', () => {
  it('breaks a canvas card even where a link would still find the note, and a repair mends it', async () => {
    const { vault, shellMove, concerns, sets } = await moving({
      'Top.md': 'top',
      'Free/Two.canvas': CANVAS('Top.md'),
    });
    shellMove('Top.md', 'Free/Top.md');
    expect(await concerns()).toEqual(['links-broken Free/Top.md']);
    expect(await vault.person(repairLinks, { id: (await sets())[0].id })).toEqual({ repaired: 1 });
    expect([vault.read('Free/Two.canvas'), await concerns()]).toEqual([CANVAS('Free/Top.md'), []]);
  });

  it('is repaired to what signoff move would have written', async () => {
    const [byShell, byCommand] = [await moving(), await moving()];
    await byCommand.move(OLD, NEW);
    byShell.shellMove(OLD, NEW);
    await byShell.vault.person(repairLinks, { id: (await byShell.sets())[0].id });
    // Obsidian forgives the moved note's own relative link, so that one is not broken.
    expect({ ...notesIn(byShell.vault), [NEW]: '' }).toEqual({ ...notesIn(byCommand.vault), [NEW]: '' });
    expect(byShell.vault.read('Append/Diary.md')).toBe('- Worked on [[New]]\n');
  });
});

it(
  'after any move, every link that resolved reaches the same file, and an undo gives every byte back',
  { tags: 'sampled' },
  async () => {
    const folder = fc.constantFrom('', 'a/', 'a/b/', 'b/', 'ab/', '笔 记/');
    const name = fc.constantFrom('n.md', 'm.md', 'Ghi chú.md', 'n.png', 'n.png.md', 'c.canvas');
    const path = fc.tuple(folder, name).map((parts) => parts.join(''));
    const link = fc
      .tuple(fc.constantFrom('', '', '', '/', './', '../'), fc.oneof(path, name), fc.boolean(), fc.nat(3))
      .map(([prefix, file, isBare, style]) => {
        const target = prefix + (isBare ? file.replace('.md', '') : file);
        return [`[[${target}]]`, `![[${target}#h|x]]`, `[x](${encodeURI(target)})`, `![x](<${target}>)`][
          style
        ];
      });
    const file = fc.tuple(path, path, link, fc.array(link, { maxLength: 5 })).map(([at, card, up, links]) => {
      const nodes = [
        { type: 'file', file: card },
        { type: 'text', text: links.join(' ') },
      ];
      return [
        at,
        at.endsWith('.canvas') ? JSON.stringify({ nodes }) : `---\nup: "${up}"\n---\n${links.join('\n')}`,
      ];
    });
    const files = fc.uniqueArray(file, { minLength: 4, maxLength: 14, selector: ([at]) => at });
    const format = fc.constantFrom('shortest', 'relative', 'absolute');

    /** The file that each link reaches. A card reaches only its exact path. */
    const linksIn = (notes) => {
      const resolve = createLinkResolver(Object.keys(notes));
      return (at) => {
        const targets = at.endsWith('.canvas')
          ? canvasTargets(readCanvas(notes[at]).fields, '/')
          : contentsOf(at, notes[at]).targets;
        return at.endsWith('.png') ? [] : targets.map((target) => resolve(target, at));
      };
    };
    let relinked = 0;

    const property = fc.asyncProperty(
      files,
      fc.boolean(),
      folder,
      fc.nat(3),
      format,
      async (all, isFolder, into, nth, newLinkFormat) => {
        const vault = makeVault({
          ...Object.fromEntries(all),
          'routes.json': { all: { path: '', write: 'free' } },
          '.obsidian/app.json': { newLinkFormat },
        });
        const [[first]] = all;
        const from = (isFolder && parentOf(first)) || first;
        const to =
          into + ['n', 'm', 'N', 'x (1)'][nth] + (from === first ? first.slice(first.lastIndexOf('.')) : '');
        const before = notesIn(vault);
        vault.setNow('2026-12-25T10:01Z');
        const result = await vault
          .as('codex')(moveNote, { from, to })
          .catch((error) => error);
        if (result instanceof Error) {
          expect([result.message, notesIn(vault)]).toEqual([
            expect.stringMatching(/already|into itself/),
            before,
          ]);
          return;
        }
        relinked += result.relinked.length;
        const [old, fresh] = [linksIn(before), linksIn(notesIn(vault))];
        for (const [at] of all) {
          const reached = fresh(pathAfter(result, at));
          expect(reached).toEqual(
            old(at).map((target, index) => (target ? pathAfter(result, target) : reached[index])),
          );
        }
        await vault.as('codex')(undo, { id: result.id });
        expect(notesIn(vault)).toEqual(before);
      },
    );
    await fc.assert(property, { numRuns: rounds(600) });
    expect(relinked).toBeGreaterThan(50);
  },
);
