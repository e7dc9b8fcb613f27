import { describe, expect, it } from 'vitest';
import { openReview } from '../../../src/core/app/views/operations';
import { writeNote } from '../../../src/core/app/write';
import { allowHere, allowMediumRisk, rateAction } from '../../../src/core/review/allow';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { createJob } from '../../../src/core/review/jobs/operations';
import { decideOn } from '../../support/records';
import { makeVault } from '../../support/vault';

const ROUTES = {
  daily: { path: 'Daily', write: 'propose' },
  work: { path: 'Work', write: 'propose' },
  free: { path: 'Free', write: 'free' },
  log: { path: 'log.md', write: 'append' },
};
const TABLE =
  '| Agent | Writes | Never |\r\n|---|---|---|\r\n| claude | `log` | |\r\n| codex, gemini | `log` | |\r\n';

function vaultWith(files = {}) {
  const notes = ['Work/a.md', 'Work/b.md', 'Free/a.md', 'log.md', 'Root.md'].map((path) => [path, 'one\n']);
  const vault = makeVault({ 'routes.json': { routes: ROUTES }, ...Object.fromEntries(notes), ...files });
  let count = 0;
  const write = (target, mode = 'append', agent = 'claude') =>
    vault.as(agent)(writeNote, {
      target,
      mode,
      text: `line ${++count}`,
      ...(mode === 'edit' && { find: 'one' }),
    });
  const offerFor = async ({ id }) => (await vault.person(openReview, { id })).allowance;
  const allow = async (proposal) =>
    vault.person(allowHere, { id: proposal.id, shown: await offerFor(proposal) });
  return { vault, write, offerFor, allow };
}

describe('"Always allow this here"', () => {
  it.each([
    ['Work/a.md', 'append', { path: 'Work/a.md', write: 'append' }],
    ['Work/a.md', 'edit', { path: 'Work/a.md', write: 'free' }],
    ['Work/New/c.md', 'append', { path: 'Work/New', write: 'append' }],
    ['New.md', 'append', { path: 'New.md', write: 'append' }],
    ['log.md', 'edit', { name: 'log', path: 'log.md', write: 'free' }],
    ['daily', 'append', { name: 'daily', path: 'Daily', write: 'append' }],
  ])('for %s in the mode %s opens %j, and nothing else', async (target, mode, route) => {
    const { write, offerFor, allow } = vaultWith();
    const proposal = await write(target, mode);
    expect(await offerFor(proposal)).toMatchObject({ route });
    await allow(proposal);
    expect((await write(target, mode)).outcome).toBe('written');
    expect([(await write('Work/b.md')).outcome, (await write('Root.md')).outcome]).toEqual([
      'proposed',
      'proposed',
    ]);
  });

  it.each([
    ['claude-code', '| claude | `log`, `Free/a.md` | |\r\n| codex'],
    ['codex', '| codex, gemini | `log` | |\r\n| codex | `Free/a.md` |  |\r\n'],
    ['hermes', '| hermes | `Free/a.md` |  |\r\n'],
  ])('adds to the ownership table for %s alone', async (agent, rows) => {
    const { vault, write, allow } = vaultWith({ 'AGENTS.md': TABLE });
    const map = vault.read('routes.json');
    await allow(await write('Free/a.md', 'append', agent));
    expect([vault.read('AGENTS.md'), vault.read('routes.json')]).toEqual([
      expect.stringContaining(rows),
      map,
    ]);
    expect((await write('Free/a.md', 'append', agent)).outcome).toBe('written');
    expect((await write('Free/a.md', 'append', 'gemini')).outcome).toBe('proposed');
  });

  it('is not offered for rules, for code, or where a new row would lift a prohibition', async () => {
    const { vault, write, offerFor } = vaultWith({ 'AGENTS.md': `${TABLE}| others | | \`work\` |\r\n` });
    const code = { target: 'log', mode: 'append', text: '```dataviewjs\nx()\n```' };
    const proposals = [
      await write('AGENTS.md'),
      await vault.as('claude')(writeNote, code),
      await write('Free/a.md', 'append', 'hermes'),
    ];
    for (const proposal of proposals)
      expect([proposal.outcome, await offerFor(proposal)]).toEqual(['proposed', undefined]);
  });

  it('for daily notes in the root does not open another route to the whole vault', async () => {
    const root = { path: '', write: 'propose' };
    const { write, allow } = vaultWith({ 'routes.json': { routes: { daily: root, vault: root } } });
    await allow(await write('daily'));
    expect([(await write('daily')).outcome, (await write('Work/a.md')).outcome]).toEqual([
      'written',
      'proposed',
    ]);
  });

  it('is suggested, for the folder, after three approvals in it', async () => {
    const { vault, write, offerFor } = vaultWith();
    for (const target of ['Work/a.md', 'Work/a.md', 'Work/b.md']) {
      const proposal = await write(target);
      expect((await offerFor(proposal)).approvals).toBeUndefined();
      await decideOn(vault, proposal.id, 'approve');
    }
    expect(await offerFor(await write('Work/a.md'))).toMatchObject({
      approvals: 3,
      route: { name: 'work', write: 'append' },
    });
  });

  it('makes only the change that was shown, and only for the person', async () => {
    const { vault, write, offerFor } = vaultWith();
    const { id } = await write('Work/a.md');
    const shown = await offerFor({ id });
    await expect(vault.as('claude')(allowHere, { id, shown })).rejects.toMatchObject({ code: 'refused' });
    vault.write('AGENTS.md', TABLE);
    await expect(vault.person(allowHere, { id, shown })).rejects.toMatchObject({ code: 'conflict' });
    expect(JSON.parse(vault.read('routes.json'))).toEqual({ routes: ROUTES });
  });
});

describe('a job that waits', () => {
  const send = (vault, fields) =>
    vault.as('hermes')(createJob, { contract: { intent: 'Do it', plan: ['Do'], ...fields } });

  it.each([
    [{ allowedActions: ['write_files'] }, 'policy.approval.medium'],
    [{ allowedActions: ['fetch_feed'] }, 'policy.actions'],
    [{}, 'lists its actions'],
    [{ allowedActions: ['deploy'] }, 'No setting'],
    [{ allowedActions: ['write_files'], requiresApproval: true }, 'Its sender asked'],
  ])('with %j names %s', async (fields, setting) => {
    const { vault } = vaultWith();
    const { id, waitsBecause } = await send(vault, fields);
    expect(waitsBecause).toContain(setting);
    await expect(vault.as('codex')(claimJob, { id })).rejects.toThrow(setting);
  });

  it('is the last of its kind to wait, once the person has changed those settings', async () => {
    const { vault } = vaultWith();
    const fields = { allowedActions: ['fetch_feed'] };
    await vault.person(rateAction, { action: 'fetch_feed', risk: 'medium' });
    expect((await send(vault, fields)).waitsBecause).toContain('policy.approval.medium');
    await vault.person(allowMediumRisk);
    expect(await send(vault, { ...fields, intent: 'Again' })).toMatchObject({
      status: 'queued',
      waitsBecause: null,
    });
  });
});
