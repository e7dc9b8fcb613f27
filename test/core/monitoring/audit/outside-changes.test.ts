import { describe, expect, it } from 'vitest';
import { outsideChanges } from '../../../../src/core/monitoring/audit/outside-changes';
import { audited } from './audited';

const SINCE = Date.parse('2026-12-25T10:00:30Z');

describe('changes made elsewhere', () => {
  it('that a sync delivers keep their own time, name no author, and come as one row', async () => {
    const { vault, at } = await audited();
    at('18:00');
    for (const name of ['a', 'b']) vault.write(`Free/${name}.md`, name, '2026-12-25T11:00Z');
    vault.write('Free/c.md', 'c', '2026-12-25T12:00Z');
    const before = vault.snapshot();
    const changes = await outsideChanges(await vault.context(), { since: SINCE, times: {} });
    expect(changes.map(({ paths, ...rest }) => ({ ...rest, paths: paths.sort() }))).toEqual([
      { at: '2026-12-25T12:00:00.000Z', paths: ['Free/c.md'] },
      { at: '2026-12-25T11:00:00.000Z', paths: ['Free/a.md', 'Free/b.md'] },
    ]);
    expect(vault.snapshot()).toEqual(before);
  });

  it('leave out what was logged, typed here, has a receipt, or has only a new time', async () => {
    const { vault, write, receipt, at } = await audited();
    await write('Free/Logged', 'create', 'x');
    await receipt('Free/Phone.md', undefined, 'x');
    at('18:00');
    for (const path of ['Free/Logged.md', 'Create/Raw.md']) vault.edit(path, (same) => same);
    for (const name of ['Phone', 'Here', 'Agent']) vault.write(`Free/${name}.md`, 'x', '2026-12-25T11:00Z');
    const times = { 'Free/Here.md': Date.parse('2026-12-25T11:00Z') };
    expect(await outsideChanges(await vault.context(), { since: SINCE, times })).toMatchObject([
      { paths: ['Free/Agent.md'] },
    ]);
  });
});
