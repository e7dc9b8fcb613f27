import { describe, expect, it } from 'vitest';
import { showContext } from '../../../src/core/app/agent-context/operations';
import { applySetup } from '../../../src/core/app/setup/operations';
import { undo } from '../../../src/core/app/undo/operations';
import { proposeArchive } from '../../../src/core/app/write';
import { claimJob, renewJob } from '../../../src/core/review/jobs/claim';
import { reportJob } from '../../../src/core/review/jobs/operations';
import { pauseAgents, resumeAgents } from '../../../src/core/writes/config/pause-operations';
import { explainRoute } from '../../../src/core/writes/explain-route';
import { addLogEntry, listLog } from '../../../src/core/writes/log/operations';
import { decideOn, plannedJob, runningJob } from '../../support/records';
import { writable } from '../../support/writes';

describe('a pause', () => {
  it("stops agents' writes, proposals, undos and claims, and says why", async () => {
    const { vault, write } = writable();
    const codex = vault.as('codex');
    const { id } = await write('Free/a', 'create', 'a');
    await plannedJob(vault, { allowedActions: ['read_files'] });
    await vault.as('hermes')(pauseAgents, { reason: '备份中' });
    for (const act of [
      () => write('Free/a', 'append', 'b'),
      () => write('Propose/a', 'create', 'b'),
      () => codex(proposeArchive, { target: 'Free/a' }),
      () => codex(undo, { id }),
      () => codex(claimJob),
      () => codex(applySetup),
    ]) {
      await expect(act()).rejects.toMatchObject({
        code: 'refused',
        message: expect.stringContaining('paused (备份中)'),
      });
    }
    expect((await codex(explainRoute, { target: 'Free/a' })).outcomes.append).toBe('refused');
    expect((await codex(showContext)).text).toContain('Agents are paused');
  });

  it('lets agents report and log, and the person approve', async () => {
    const { vault, write } = writable();
    await runningJob(vault);
    const proposal = await write('Propose/a', 'create', 'a');
    await vault.person(pauseAgents);
    await vault.as('codex')(addLogEntry, { text: 'Stopping' });
    await vault.as('codex')(renewJob, { id: 'j1' });
    const report = { summary: 'Half done', noChecksReason: 'Paused' };
    expect((await vault.as('codex')(reportJob, { id: 'j1', report })).status).toBe('review');
    expect((await decideOn(vault, proposal.id, 'approve')).status).toBe('applied');
  });

  it('is lifted by the person alone, along with any that another device made', async () => {
    const { vault, write } = writable();
    expect([await vault.person(pauseAgents), await vault.person(pauseAgents)]).toMatchObject([
      { changed: true },
      { changed: false },
    ]);
    vault.write('Signoff/paused/From the phone.md', '');
    await expect(vault.as('hermes')(resumeAgents)).rejects.toThrow("the person's");
    await vault.person(resumeAgents);
    expect((await write('Free/a', 'create', 'a')).outcome).toBe('written');
    expect((await vault.person(listLog)).entries.map(({ action }) => action)).toEqual([
      'write',
      'resume',
      'refused',
      'pause',
    ]);
  });
});
