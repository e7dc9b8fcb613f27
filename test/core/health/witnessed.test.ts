import { expect, it } from 'vitest';
import { HEALTH_RULES } from '../../../src/core/app/health/health-rules';
import { scanHealth } from '../../../src/core/health/check-health';
import { followLog } from '../../../src/core/health/follow-edits';
import { loadRecords } from '../../../src/core/records/load-records';
import { audited } from '../../support/audited';
import { findingsOf } from './findings';

const inReport = async (rule, vault) =>
  (await findingsOf(rule, vault)).flatMap(({ path, minor }) => (minor ? [] : path));

it('an orphan is in the default report once an edit or a deletion takes its last link', async () => {
  const { vault, sets } = await audited({
    'Free/One.md': '[[A]] [[Kept]]\n',
    'Free/Two.md': '[[B]]\n',
    'Free/Three.md': '[[Kept]]\n',
    'log.md': '[[Logged]]\n',
    ...Object.fromEntries(['A', 'B', 'Kept', 'Logged'].map((name) => [`Free/${name}.md`, name])),
  });
  expect(await inReport('orphan', vault)).toEqual([]);
  for (const path of ['Free/One.md', 'log.md']) vault.write(path, 'Words\n');
  vault.remove('Free/Two.md');
  await sets();
  expect(await inReport('orphan', vault)).toEqual(['Free/A.md', 'Free/B.md']);
});

it('an empty note is in the default report if it is linked, or was emptied', async () => {
  const { vault, sets } = await audited({ 'Home.md': '[[Linked]]', 'Linked.md': '', 'Later.md': '' });
  vault.write('Free/Board.md', '');
  await sets();
  expect(await inReport('empty-note', vault)).toEqual(['Free/Board.md', 'Linked.md']);
});

it('a stray file is in the default report if the history saw it arrive, which a scan follows', async () => {
  const { vault, sets } = await audited({ 'old.py': 'print()' });
  vault.write('new.py', 'print(1)');
  const context = await vault.context();
  const scan = await scanHealth(context, await loadRecords(context), HEALTH_RULES);
  expect((await followLog(scan, context))?.report).toBe(scan.report);
  await sets();
  expect(await followLog(scan, await vault.context())).toBeUndefined();
  expect(await inReport('stray-file', vault)).toEqual(['new.py']);
});
