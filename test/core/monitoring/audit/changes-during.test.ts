import { describe, expect, it } from 'vitest';
import { textHash } from '../../../../src/core/base/hash';
import { changesDuring } from '../../../../src/core/monitoring/audit/changes-during';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { writable } from '../../../support/writes';

const WINDOW = { id: 'run', from: Date.parse('2026-12-25T12:00Z'), to: Date.parse('2026-12-25T12:10Z') };
const DURING = '2026-12-25T12:05Z';

describe('the changes during a run that had no witness', () => {
  it('are the notes with a file time in its window that nothing logged', async () => {
    const { vault, write } = writable({ 'Free/Early.md': 'a' });
    await write('Free/Touched', 'create', 'logged long before');
    vault.setNow(DURING);
    await write('Free/Logged', 'create', 'b');
    await write('Free/Rewritten', 'create', 'b');
    await vault.as('codex')(addLogEntry, { text: 'Wrote it', paths: ['Free/Told.md'] });
    for (const name of ['Logged', 'Touched']) vault.edit(`Free/${name}.md`, (same) => same);
    for (const name of ['Rewritten', 'Told', 'drafts/Excluded']) vault.write(`Free/${name}.md`, 'c');
    vault.write('Free/Late.md', 'd', '2026-12-25T12:11Z');
    expect(await changesDuring(await vault.context(), WINDOW)).toEqual([
      { path: 'Free/Rewritten.md', kind: 'changed', after: textHash('c') },
    ]);
  });
});
