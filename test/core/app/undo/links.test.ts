import { expect, it } from 'vitest';
import { keepChanges } from '../../../../src/core/app/changes/decisions';
import { listChanges } from '../../../../src/core/app/changes/operations';
import { repairLinks } from '../../../../src/core/app/changes/repair-links';
import { snapshot } from '../../../../src/core/app/changes/snapshot';
import { undo } from '../../../../src/core/app/undo/operations';
import { makeVault } from '../../../support/vault';

const FILES = {
  'Old name.md': 'A note that is long enough to be known again.\n',
  'Home.md': 'See [[Old name]].\n',
  'Gone.md': 'Also [[Old name]].\n',
  'Wish.md': 'Some day, [[New name]].\n',
};

/** A shell renames one note and deletes another. */
async function afterAccident() {
  const vault = makeVault(FILES);
  await vault.person(snapshot);
  vault.write('New name.md', FILES['Old name.md']);
  for (const path of ['Old name.md', 'Gone.md']) vault.remove(path);
  const { set: id } = await vault.person(snapshot, { endsSet: true });
  return {
    vault,
    id,
    texts: () => Object.fromEntries(vault.paths().map((path) => [path, vault.read(path)])),
  };
}

it.each([false, true])(
  'a restored note’s links are repaired too (others were repaired before: %s)',
  async (isSecond) => {
    const { vault, id } = await afterAccident();
    if (isSecond) await vault.person(repairLinks, { id });
    await vault.person(undo, { id, paths: ['Gone.md'] });
    const set = (await vault.person(listChanges)).sets.find((each) => each.id === id);
    expect([set.needsPerson, await vault.person(repairLinks, { id })]).toEqual([
      true,
      { repaired: isSecond ? 1 : 2 },
    ]);
    expect(['Home.md', 'Gone.md'].map(vault.read)).toEqual(['See [[New name]].\n', 'Also [[New name]].\n']);
    expect(await vault.person(keepChanges, { id })).toEqual({ kept: ['New name.md'] });
  },
);

it('repaired links follow a note that is moved back, in one undo that can be undone', async () => {
  const { vault, id, texts } = await afterAccident();
  await vault.person(repairLinks, { id });
  const repaired = texts();
  const { undone } = await vault.person(undo, { id });
  expect(texts()).toEqual(FILES);
  await vault.person(undo, { id: undone[0].id });
  expect(texts()).toEqual(repaired);
});

it.each([
  ['the whole set', undefined],
  ['the move and a repair', ['New name.md', 'Home.md']],
  ['the move alone', ['New name.md']],
])('links of the set and later ones follow when %s is undone', async (_, paths) => {
  const vault = makeVault(FILES);
  await vault.person(snapshot);
  vault.write('New name.md', FILES['Old name.md']);
  vault.remove('Old name.md');
  vault.write('Home.md', 'See [[New name]].\n');
  vault.write('Summary.md', 'Renamed [[New name]].\n');
  if (!paths) vault.write('Wish.md', 'Done.\n');
  const { set: id } = await vault.person(snapshot, { endsSet: true });
  vault.write('Home.md', 'See [[New name]].\n\nOnce more, [[New name]].\n');
  await vault.person(undo, { id, paths });
  expect(['Home.md', 'Wish.md'].map(vault.read)).toEqual([
    'See [[Old name]].\n\nOnce more, [[Old name]].\n',
    FILES['Wish.md'],
  ]);
  if (paths) expect(vault.read('Summary.md')).toBe('Renamed [[Old name]].\n');
});
