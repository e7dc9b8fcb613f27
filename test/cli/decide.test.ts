import { describe, expect, it } from 'vitest';
import { runCommand } from '../../pkg/cli/commands/registry';
import { openReview } from '../../src/core/app/views/operations';
import { withHunkText } from '../../src/core/base/patch/patch';
import { cancelJob, failJob, listJobs, retryJob } from '../../src/core/review/jobs/operations';
import { decideOn, plannedJob, runningJob } from '../support/records';
import { fakeTerminal, signoffIn } from '../support/signoff';
import { makeVault, scratchFolder } from '../support/vault';
import { writable } from '../support/writes';

async function twoJobs() {
  const vault = makeVault({ '.obsidian/': '' });
  for (const jobId of ['j1', 'j2']) await plannedJob(vault, { jobId });
  return vault;
}

describe('a key that is typed ahead', () => {
  it.each([
    ['approve j1', 'y\n', ['\n'], 0],
    ['approve j1', 'y', ['\n'], 0],
    ['approve j1', 'n\n', ['y\n'], 1],
    ['approve j1', '\x03', ['y\n'], 0],
    ['review', '1\n1\n', ['\n', '\n'], 0],
    ['review', '', ['1\n1\n', '\n'], 1],
    ['review', '', ['1\n1', '\n'], 1],
    ['review', '', ['1\n', '1\n'], 2],
  ])('decides nothing: %s, with %j ahead and then %j', async (command, ahead, answers, approved) => {
    const vault = await twoJobs();
    const terminal = fakeTerminal(command.split(' '), {
      cwd: vault.root,
      env: { HOME: scratchFolder() },
      isTTY: true,
    });
    terminal.stdin.write(ahead);
    terminal.stderr.on('data', (shown) => /[\]:] $/.test(shown) && terminal.stdin.write(answers.shift()));
    await runCommand(terminal);
    const { jobs } = await vault.person(listJobs);
    expect(jobs.filter(({ status }) => status === 'queued')).toHaveLength(approved);
  });
});

describe('a job', () => {
  it('that is rejected is called so, and keeps the status cancelled', async () => {
    const signoff = signoffIn((await twoJobs()).root);
    const { stdout, stderr } = await signoff('reject j1', { input: 'y\n', terminal: true });
    expect([stderr, stdout]).toEqual([
      expect.stringContaining('This makes it rejected.'),
      'j1 is rejected.\n',
    ]);
    expect((await signoff('review', { input: '2\n\n', terminal: true })).stdout).toContain('j2 is rejected.');
    expect((await signoff('job show j1')).stdout).toContain('job j1: cancelled (rejected)');
    expect((await signoff('job show j1 --json')).json.status).toBe('cancelled');
  });

  it('that is cancelled is not called rejected', async () => {
    const vault = await twoJobs();
    await vault.as('hermes')(cancelJob, { id: 'j1' });
    await decideOn(vault, 'j2', 'cancel');
    for (const id of ['j1', 'j2'])
      expect((await vault.person(openReview, { id })).row.label).toBe('cancelled');
  });

  it('that an agent retries does not look new', async () => {
    const vault = makeVault();
    await runningJob(vault);
    await vault.as('codex')(failJob, { id: 'j1', error: 'No network', next: 'Try later' });
    await vault.as('hermes')(retryJob, { id: 'j1' });
    expect((await vault.person(openReview, { id: 'j1' })).row).toMatchObject({
      status: 'waiting_approval',
      remark: expect.stringMatching(/^Tried before, and failed: No network/),
    });
  });
});

it.each([true, false])('an approval is marked as edited only if it was: %s', async (isEdited) => {
  const { vault, write } = writable({ 'Propose/a.md': 'a\n' });
  const signoff = signoffIn(vault.root);
  vault.setNow(new Date().toISOString());
  const { id } = await write('Propose/a.md', 'append', 'theirs');
  const { base, patch } = (await vault.person(openReview, { id })).preview;
  const edited = isEdited ? { base, patch: withHunkText(patch, 0, 'mine') } : undefined;
  await decideOn(vault, id, 'approve', { edited, reason: 'Thanks' });

  const { entries } = (await signoff('log --json')).json;
  expect(entries.filter(({ amended }) => amended === true).map(({ action }) => action)).toEqual(
    isEdited ? ['proposal.approve', 'write'] : [],
  );
  for (const command of ['log', `proposal show ${id}`, 'context --agent codex']) {
    const { stdout } = await signoff(command);
    expect([command, stdout.includes('with edits'), stdout.includes('Thanks')]).toEqual([
      command,
      isEdited,
      true,
    ]);
  }
});
