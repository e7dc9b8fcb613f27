import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { commonJson } from '../../../src/core/records/common-json';
import { getRecord } from '../../../src/core/records/load-records';
import { relayDecision } from '../../../src/core/review/decisions/relay';
import { foldHandoff, submitHandoff } from '../../../src/core/review/handoffs/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { failJob, showJob } from '../../../src/core/review/jobs/operations';
import { pauseAgents } from '../../../src/core/writes/config/pause-operations';
import { handOver, statusOf } from '../../support/facts';
import { HANDOFF, plannedJob } from '../../support/records';
import { MAP, writable } from '../../support/writes';

const ALL = { Hermes: ['proposal', 'job', 'handoff', 'fold'] };
const MEDIUM = { allowedActions: ['write_files'] };

function relaying(relay = ALL, files = {}) {
  const { vault, write } = writable({ 'routes.json': { ...MAP, policy: { relay } }, ...files });
  const pass = async (id, { agent = 'hermes', ...input } = {}) => {
    const { hash } = commonJson(await getRecord(await vault.context(), id));
    return vault.as(agent)(relayDecision, { id, decision: 'approve', hash: hash.slice(0, 12), ...input });
  };
  return { vault, write, pass };
}

describe('a relayed decision', () => {
  it('counts as the person’s, and is marked in the trail and the log', async () => {
    const { vault, write, pass } = relaying();
    const { id, proposalPath } = await write('Propose/a', 'create', 'a');
    expect((await pass(id, { agent: 'hermes/work', reason: '好' })).trail.at(-1)).toMatchObject({
      by: 'person',
      relayed: 'hermes/work',
      to: 'applied',
      why: '好',
    });
    expect([vault.read('Propose/a.md'), vault.read(proposalPath)]).toEqual([
      'a',
      expect.stringContaining('relayed `hermes/work`'),
    ]);
    expect((await vault.person(listLog, { by: 'hermes' })).entries).toMatchObject([
      { action: 'proposal.approve', agent: 'person', relayed: 'hermes/work' },
      { action: 'write', relayed: 'hermes/work' },
    ]);
  });

  it('is off for every agent and kind that the policy does not name', async () => {
    for (const [relay, agent, message] of [
      [{}, 'hermes', 'not named in policy.relay'],
      [ALL, 'hermes-two', 'not named'],
      [{ unknown: ['handoff'] }, 'unknown', 'not named'],
      [{ hermes: ['job'] }, 'hermes', 'does not list "handoff"'],
    ]) {
      const { vault, pass } = relaying(relay);
      const { id } = await vault.as('codex')(submitHandoff, { handoff: HANDOFF });
      await expect(pass(id, { agent })).rejects.toThrow(message);
    }
  });

  it('never covers a high-risk job, a control file or code that runs', async () => {
    const { vault, write, pass } = relaying();
    await plannedJob(vault);
    await expect(pass('j1')).rejects.toThrow('high-risk');
    for (const target of ['AGENTS.md', 'CANONICAL_STATE.md'])
      await expect(pass((await write(target, 'create', 'x')).id)).rejects.toThrow('take their rules');
    await expect(pass((await write('Free/a', 'create', '<%* run() %>')).id)).rejects.toMatchObject({
      code: 'refused',
    });
  });

  it('changes the canonical note by a fold, for an agent that may relay folds', async () => {
    for (const [kinds, status] of [
      [['handoff', 'proposal'], 'accepted'],
      [['handoff', 'fold'], 'folded'],
    ]) {
      const { vault, pass } = relaying({ hermes: kinds });
      const id = await handOver(vault, { port: '8443' });
      await pass(id);
      const { proposal } = await vault.as('hermes')(foldHandoff, { id });
      await pass(proposal).catch((error) => expect(error.message).toContain('does not list "fold"'));
      expect(await statusOf(vault, id)).toBe(status);
    }
  });

  it('needs the hash of what was shown, and waits out a pause', async () => {
    const { vault, pass } = relaying();
    const { hash, path } = await plannedJob(vault, MEDIUM);
    vault.edit(path, (text) => text.replace('"Upload"', '"Erase"'));
    await expect(pass('j1', { hash })).rejects.toMatchObject({ code: 'conflict' });
    await vault.person(pauseAgents);
    await expect(pass('j1')).rejects.toThrow('paused');
  });

  it('answers one question, and not the next about the same job', async () => {
    const { vault, pass } = relaying();
    const { hash } = await plannedJob(vault, MEDIUM);
    await pass('j1', { hash });
    await vault.as('hermes')(claimJob);
    await vault.as('hermes')(failJob, { id: 'j1', error: 'No', next: 'Again' });
    await expect(pass('j1', { hash })).rejects.toMatchObject({ code: 'conflict' });
  });

  it('is void once the policy calls the job high-risk', async () => {
    const { vault, pass } = relaying();
    await plannedJob(vault, MEDIUM);
    expect((await pass('j1')).status).toBe('queued');
    vault.write('routes.json', { ...MAP, policy: { actions: { write_files: 'high' } } });
    expect((await vault.person(showJob, { id: 'j1' })).status).toBe('waiting_approval');
  });
});
