import { expect, it } from 'vitest';
import { snapshot } from '../../../../src/core/app/changes/snapshot';
import { unreviewedChangesTo, unreviewedLines } from '../../../../src/core/app/changes/unreviewed-lines';
import { loadAudit } from '../../../../src/core/monitoring/audit/findings';
import { makeVault } from '../../../support/vault';

const lines = (letters) => [...letters].map((letter) => `${letter}\n`).join('');

it.each([
  ['lines that were added', 'abc', 'aXYbc', 'aXYbc', [[1, 3]]],
  ['a removal', 'abc', 'ac', 'ac', [[1, 1]]],
  ['lines that typing above has pushed down', 'abc', 'abXc', 'ppabXc', [[4, 5]]],
  [
    'what is left around a line that the person rewrote',
    'ac',
    'aXYZc',
    'aXpZc',
    [
      [1, 2],
      [3, 4],
    ],
  ],
  ['nothing once the person has removed them', 'abc', 'aXbc', 'abc', []],
  ['no removal once the person has put the line back', 'abc', 'ac', 'abc', []],
])('marks %s', async (_, before, after, now, expected) => {
  const vault = makeVault({ 'Note.md': lines(before) });
  await vault.person(snapshot);
  vault.write('Note.md', lines(after));
  await vault.person(snapshot);
  const context = await vault.context();
  const changes = unreviewedChangesTo((await loadAudit(context)).sets, 'Note.md');
  const marks = await unreviewedLines(context, changes, lines(now));
  expect(marks.map(({ start, end }) => [start, end])).toEqual(expected);
});
