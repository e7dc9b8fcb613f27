import { describe, expect, it } from 'vitest';
import { restoreVersion } from '../../../src/core/app/changes/decisions';
import { listVersions } from '../../../src/core/app/changes/operations';
import { previewUndo, undo } from '../../../src/core/app/undo/operations';
import { writeNote } from '../../../src/core/app/write';
import { fileFailure } from '../../../src/core/vault/ports';
import { mapWith, recorded } from './store-vault';

const LINES = 'one\ntwo\nthree\nfour\nfive\n';

async function changed(files, change) {
  const vault = await recorded(files);
  await change(vault);
  return { vault, id: await vault.record() };
}

describe('an undo', () => {
  it('takes back one file, and then the rest', async () => {
    const { vault, id } = await changed({ 'a.md': 'a', 'b.md': 'b' }, (v) =>
      ['a.md', 'b.md'].map((path) => v.write(path, 'x')),
    );
    await vault.undo(id, { paths: ['b'] });
    expect(vault.snapshot()).toEqual({ 'a.md': 'x', 'b.md': 'b' });
    expect((await vault.undo(id)).undone.map(({ path }) => path)).toEqual(['a.md']);
    await expect(vault.undo(id)).rejects.toMatchObject({ code: 'conflict' });
  });

  it('takes back one hunk after another, around later typing', async () => {
    const { vault, id } = await changed({ 'a.md': LINES }, (v) =>
      v.write('a.md', 'ONE\ntwo\nthree\nfour\nFIVE'),
    );
    vault.edit('a.md', (text) => text.replace('three', 'mine'));
    await vault.undo(id, { paths: ['a.md'], hunks: [1] });
    expect(vault.read('a.md')).toBe('ONE\ntwo\nmine\nfour\nfive\n');
    await vault.undo(id, { paths: ['a.md'], hunks: [0] });
    expect(vault.read('a.md')).toBe(LINES.replace('three', 'mine'));
  });

  it('is a set that can be undone', async () => {
    const { vault, id } = await changed({ 'a.md': LINES, 'F/b.md': 'b', 'c.md': 'c' }, async (v) => {
      await v.move('a.md', 'G/a.md');
      v.remove('F');
      v.write('c.md', 'C');
      v.write('new.md', 'new');
    });
    const after = vault.snapshot();
    await vault.undo(id);
    const [undoing] = await vault.sets();
    expect(undoing).toMatchObject({ by: 'person', concerns: [], files: { length: 4 } });
    await vault.undo(undoing.id);
    expect(vault.snapshot()).toEqual(after);
  });

  it.each([
    ['later', 'a fox\n'],
    ['earlier', 'a cat\n'],
  ])('changes nothing at a collision until the %s text is chosen', async (keep, text) => {
    const { vault, id } = await changed(
      { 'a.md': 'a cat\n' },
      (v) => (v.write('a.md', 'a dog\n'), v.write('b.md', 'b')),
    );
    vault.write('a.md', 'a fox\n');
    await expect(vault.undo(id)).rejects.toMatchObject({ code: 'conflict' });
    expect(vault.snapshot()).toEqual({ 'a.md': 'a fox\n', 'b.md': 'b' });
    expect((await vault.call(previewUndo, { id }))[0]).toMatchObject({
      collidesAs: 'a.md',
      collisions: [{ ours: 'a fox\n' }],
    });
    await vault.undo(id, { choices: { 'a.md': keep } });
    expect(vault.snapshot()).toEqual({ 'a.md': text });
    expect(await vault.texts('a.md')).toContain('a fox\n');
  });

  it('follows a note that has moved, and leaves the one that took its place', async () => {
    const { vault, id } = await changed({ 'a.md': LINES }, (v) => v.write('a.md', `${LINES}six\n`));
    await vault.move('a.md', 'F/b.md');
    await vault.record();
    vault.write('a.md', 'Another note');
    await vault.undo(id);
    expect(vault.snapshot()).toEqual({ 'a.md': 'Another note', 'F/b.md': LINES });
  });

  it('moves an attachment back that has been edited since', async () => {
    const { vault, id } = await changed({ 'a.png': '\0a' }, (v) => v.move('a.png', 'b.png'));
    vault.write('b.png', '\0edited');
    await vault.undo(id);
    expect(vault.snapshot()).toEqual({ 'a.png': '\0edited' });
  });

  it('takes back a change of letter case on a disk that ignores it', async () => {
    const { vault, id } = await changed(
      { 'a.md': 'old' },
      (v) => (v.remove('a.md'), v.write('A.md', 'quite new')),
    );
    const stored = (path) => vault.paths().find((each) => each.toLowerCase() === path.toLowerCase()) ?? path;
    const blind = Object.fromEntries(
      ['stat', 'readBytes', 'isGone'].map((name) => [name, (path) => vault.files[name](stored(path))]),
    );
    const files = { ...vault.files, ...blind, move: (from, to) => vault.files.move(from, stored(to)) };
    await vault.call(undo, { id }, { files });
    expect(vault.snapshot()).toEqual({ 'a.md': 'old' });
  });

  it('names a file that cannot be read, and takes back the others', async () => {
    const { vault, id } = await changed({ 'a.md': 'a', 'b.md': 'b' }, (v) =>
      ['a.md', 'b.md'].map((path) => v.write(path, 'x')),
    );
    vault.write('a.md', 'mine');
    const readBytes = (path) =>
      path === 'a.md' ? Promise.reject(fileFailure(path, 'EIO')) : vault.files.readBytes(path);
    const { skipped } = await vault.call(undo, { id }, { files: { ...vault.files, readBytes } });
    expect([skipped, vault.snapshot()]).toEqual([
      [{ path: 'a.md', message: expect.stringContaining('EIO') }],
      { 'a.md': 'mine', 'b.md': 'b' },
    ]);
  });

  it('keeps what it removes, though the pack that had it is damaged', async () => {
    const vault = await recorded({});
    vault.write('new.md', 'Only here');
    const id = await vault.record();
    const [pack] = (await vault.storeFiles()).filter((path) => path.endsWith('.zip.gz'));
    vault.write(`.signoff/${pack}`, 'damaged');
    await vault.undo(id);
    expect([vault.paths(), await vault.texts('new.md')]).toEqual([[], ['Only here']]);
  });

  it.each([
    ['not set up', {}],
    ['set up', mapWith({ exclude: ['Private'] })],
  ])('brings everything back after rm -rf * in a vault that is %s', async (_, rules) => {
    const vault = await recorded({
      ...rules,
      'Free/a.md': '[[b]]',
      'F/G/b.md': 'b',
      'p.png': '\0',
      'Empty/': '',
      'Private/': '',
    });
    if (rules['AGENTS.md'])
      await vault.as('codex')(writeNote, { target: 'Free/a.md', mode: 'append', text: 'More' });
    await vault.record();
    const before = vault.snapshot();
    for (const name of new Set([...vault.paths().map((path) => path.split('/')[0]), 'Empty', 'Private']))
      vault.remove(name);
    const [set] = await vault.sets();
    expect([set.needsPerson, (await vault.undo(set.id)).skipped]).toEqual([true, []]);
    expect(vault.snapshot()).toMatchObject(before);
    expect((await vault.files.list('')).folders).toContain('Empty');
    expect((await vault.sets()).filter(({ needsPerson }) => needsPerson)).toEqual([]);
  });
});

describe("a file's history", () => {
  async function movedAndDeleted() {
    const vault = await recorded({ 'a.md': LINES });
    for (const step of [
      () => vault.write('a.md', `${LINES}six\n`),
      () => vault.move('a.md', 'F/b.md'),
      () => vault.write('F/b.md', 'Last'),
      () => vault.remove('F/b.md'),
    ]) {
      await step();
      await vault.record();
    }
    return vault;
  }

  it.each(['a.md', 'F/b.md', 'f/B'])('is found as %s, across a move and after the deletion', async (path) => {
    const vault = await movedAndDeleted();
    const { versions, deleted } = await vault.call(listVersions, { path });
    expect(versions.map((version) => version.path)).toEqual(['F/b.md', 'F/b.md', 'a.md', 'a.md']);
    expect(await vault.texts(path)).toEqual(['Last', `${LINES}six\n`, `${LINES}six\n`, LINES]);
    expect(deleted.set).toBe((await vault.sets())[0].id);
  });

  it('gives a version back where the file was last, as a set that can be undone', async () => {
    const vault = await movedAndDeleted();
    const { hash } = (await vault.call(listVersions, { path: 'a.md' })).versions.at(-1);
    const restore = () => vault.call(restoreVersion, { path: 'a.md', to: hash.slice(0, 6) });
    expect([await restore(), vault.snapshot()]).toEqual([
      { path: 'F/b.md', hash, changed: true },
      { 'F/b.md': LINES },
    ]);
    expect(await restore()).toMatchObject({ changed: false });
    await vault.undo((await vault.sets())[0].id);
    expect(vault.paths()).toEqual([]);
  });
});
