import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { undo } from '../../../../src/core/app/undo/operations';
import { writeNote } from '../../../../src/core/app/write';
import { decideOn } from '../../../support/records';
import { HOT, LIVING, memoryVault } from '../../assistant/memory/memory-vault';

async function promoted() {
  const memory = memoryVault({ files: { [HOT]: '- Use port 8443\n', [LIVING]: '# Memory\n' } });
  const { id } = await memory.promote(await memory.idsOf('8443'));
  return { ...memory, id };
}

describe('writes that are undone together', () => {
  it.each([
    'Price update (change request-7)',
    'Remember: the port (change abcd1234)',
    'Promote 0123abcd from the hot memory (change abcd1234)',
  ])('are never joined by a reason such as "%s"', async (reason) => {
    const { vault, agent } = memoryVault();
    const create = (target) => agent(writeNote, { target, mode: 'create', text: 'Text', reason });
    await create('Inbox/A');
    const { undone } = await agent(undo, { id: (await create('Inbox/B')).id });
    expect(undone.map(({ path }) => path)).toEqual(['Inbox/B.md']);
    expect(vault.paths('Inbox')).toEqual(['Inbox/A.md']);
    expect((await agent(listLog)).entries.map(({ promotes }) => promotes)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('share a group in the log, which for a promotion also names its entries', async () => {
    const { agent, idsOf, id } = await promoted();
    const [removal, addition] = (await agent(listLog)).entries;
    await agent(undo, { id });
    const fields = { group: addition.group, promotes: (await idsOf('8443'))[0], store: 'hot_memory' };
    expect(addition.group).toMatch(/^\w{8}$/);
    expect([removal, addition]).toMatchObject([fields, fields]);
  });

  it('are found in a log of version 0.2.0, which kept the group in the summary', async () => {
    const { vault, agent, id } = await promoted();
    const [log] = vault.paths('Signoff/logs');
    vault.edit(log, (text) =>
      text.replace(/( · by .*) · group `(\w+)` · promotes `\w+` · store `\w+`/g, ' (change $2)$1'),
    );
    expect(vault.read(log)).not.toContain('group');

    await agent(undo, { id });
    expect([vault.read(HOT), vault.read(LIVING)]).toEqual(['- Use port 8443\n', '# Memory\n']);
  });
});

it.each([
  [undefined, true],
  [false, false],
])(
  "a proposal's reason links its new note from the day's only if 0.2.0 stored it (remembered: %s)",
  async (remembered, isLinked) => {
    const { vault, agent } = memoryVault();
    const { id, proposalPath } = await agent(writeNote, {
      target: 'New',
      mode: 'append',
      text: 'a',
      reason: 'Remember: a',
    });
    expect(vault.read(proposalPath)).toContain('"remembered": false');
    if (remembered === undefined)
      vault.edit(proposalPath, (text) => text.replace(/,\s*"remembered": false/, ''));
    await decideOn(vault, id, 'approve');
    expect(vault.paths('Daily').length > 0).toBe(isLinked);
  },
);
