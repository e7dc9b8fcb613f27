import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { showContext } from '../../../../src/core/app/agent-context/operations';
import { listLog } from '../../../../src/core/app/list-log';
import { applySetup } from '../../../../src/core/app/setup/operations';
import { undo } from '../../../../src/core/app/undo/operations';
import { proposeArchive } from '../../../../src/core/app/write';
import { claimJob, renewJob } from '../../../../src/core/review/jobs/claim';
import { reportJob } from '../../../../src/core/review/jobs/operations';
import { pauseAgents, resumeAgents } from '../../../../src/core/writes/config/pause-operations';
import { explainRoute } from '../../../../src/core/writes/explain-route';
import { appendLog } from '../../../../src/core/writes/log/append-log';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { decideOn, plannedJob, runningJob } from '../../../support/records';
import { MAP, writable } from '../../../support/writes';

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

describe('only the person lifts a pause', () => {
  const isRefused = (write) =>
    expect(write('Free/a', 'create', 'a')).rejects.toThrow(/Agents are paused \(backup\)/);
  const pausedVault = async () => {
    const made = writable();
    await made.vault.person(pauseAgents, { reason: 'backup' });
    return made;
  };

  it('so it holds when its note is deleted, and ends on resuming', async () => {
    const { vault, write } = await pausedVault();
    vault.remove('Signoff');
    await isRefused(write);
    await vault.person(resumeAgents);
    expect(await write('Free/a', 'create', 'a')).toMatchObject({ outcome: 'written' });
  });

  it('so it holds through git stash -u', async () => {
    const { vault, write } = writable();
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: vault.root });
    for (const command of ['init -q', 'add -A', 'commit -qm first']) git(...command.split(' '));
    await vault.person(pauseAgents, { reason: 'backup' });
    git('stash', '-uq');
    expect(vault.paths('Signoff')).toEqual([]);
    await isRefused(write);
  });

  it('also one that came by sync, until the other device resumes it', async () => {
    const { vault: phone } = await pausedVault();
    const { vault, write } = writable(phone.snapshot());
    await isRefused(write);
    vault.remove('Signoff/paused');
    await isRefused(write);

    await phone.person(resumeAgents);
    for (const [path, text] of Object.entries(phone.snapshot())) vault.write(path, text);
    expect(await write('Free/a', 'create', 'a')).toMatchObject({ outcome: 'written' });
    expect(await vault.session('').files.listHidden('paused')).toEqual([]);
  });

  it('also on a device with version 0.2.0, whose resume names no pause', async () => {
    const { vault, write } = await pausedVault();
    await appendLog(await vault.context(), { action: 'resume', summary: '' });
    await isRefused(write);
    vault.remove('Signoff/paused');
    expect(await write('Free/a', 'create', 'a')).toMatchObject({ outcome: 'written' });
  });

  it('and a note made by hand is not lifted by the resume of an earlier one of its name', async () => {
    const { vault, write } = writable({ 'Signoff/paused/stop.md': '' });
    await vault.person(resumeAgents);
    vault.write('Signoff/paused/stop.md', '');
    await expect(write('Free/a', 'create', 'a')).rejects.toThrow(/paused/);
    vault.remove('Signoff/paused');
    await expect(write('Free/a', 'create', 'a')).rejects.toThrow(/paused/);
  });

  it('and an earlier resume does not lift a later pause', async () => {
    const { vault, write } = await pausedVault();
    await vault.person(resumeAgents);
    await vault.person(pauseAgents, { reason: 'backup' });
    vault.remove('Signoff/paused');
    await isRefused(write);
  });

  it.each([
    ['a missing map', { 'AGENTS.md': '---\nroute_map: gone.json\n---\n' }],
    ['two maps', { 'a/routes.json': '{}' }],
    ['a broken map', { 'routes.json': '{"routes": ' }],
    ['broken properties', { 'AGENTS.md': '---\n[\n---\n' }],
    ['a file where the notes belong', { Signoff: 'a file' }],
  ])('and anyone can pause a vault with %s', async (_, files) => {
    const { vault, write } = writable(files);
    expect(await vault.as('codex')(pauseAgents, { reason: 'backup' })).toEqual({
      paused: true,
      changed: true,
    });
    for (const path of Object.keys(files)) vault.remove(path);
    vault.write('routes.json', { routes: { ...MAP.routes, signoff: 'Elsewhere' } });
    await isRefused(write);
  });

  it('and pausing does not wait for a writer that is stuck', async () => {
    const { vault } = writable();
    void vault.session('').files.exclusive(() => new Promise(() => undefined));
    expect(await vault.person(pauseAgents)).toMatchObject({ changed: true });
  });
});
