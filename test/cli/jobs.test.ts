import { describe, expect, it } from 'vitest';
import { decideOn, plannedJob } from '../support/records';
import { builtSignoffIn, signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';
import { MAP, writable } from '../support/writes';

describe('the command', () => {
  it('gives each queued job to exactly one of many racing claims', async () => {
    const { vault } = writable();
    for (const jobId of ['a', 'b']) await plannedJob(vault, { jobId, allowedActions: ['read_files'] });
    const signoff = builtSignoffIn(vault.root);
    const claims = await Promise.all(
      Array.from({ length: 10 }, (_, at) => signoff(`job claim --agent worker${at} --json`)),
    );
    expect(claims.flatMap(({ json }) => json.jobId ?? []).sort()).toEqual(['a', 'b']);
    expect(claims.map(({ code }) => code).sort()).toEqual([0, 0, 1, 1, 1, 1, 1, 1, 1, 1]);
  });

  it('waits for a job to change, and no longer than it was told', async () => {
    const { vault } = writable();
    await plannedJob(vault);
    const signoff = signoffIn(vault.root);
    expect(await signoff('job show j1 --wait 0.2 --json')).toMatchObject({
      code: 1,
      json: { status: 'waiting_approval', timedOut: true },
    });
    const waiting = signoff('job show j1 --wait --while waiting_approval --json');
    await signoff('job show j1');
    await decideOn(vault, 'j1', 'approve');
    expect(await waiting).toMatchObject({ code: 0, json: { status: 'queued', timedOut: false } });
    expect((await signoff('job show j1 --wait soon')).stderr).toContain('"wait" must be a number');
  });

  it('pauses for anyone, and resumes only for the person who says yes', async () => {
    const signoff = signoffIn(writable().vault.root);
    const write = async () => (await signoff('write Free/a --mode append --text x --agent codex')).code;
    expect([(await signoff('pause --agent hermes')).code, await write()]).toEqual([0, 3]);
    expect((await signoff('resume', { input: 'y\n' })).code).toBe(3);
    expect([(await signoff('resume', { input: 'n\n', terminal: true })).code, await write()]).toEqual([1, 3]);
    expect([(await signoff('resume', { input: 'y\n', terminal: true })).code, await write()]).toEqual([0, 0]);
  });

  it('relays a decision by the hash that show gives', async () => {
    const { vault, write } = writable({
      'routes.json': { ...MAP, policy: { relay: { hermes: ['proposal'] } } },
    });
    const { id } = await write('Propose/a', 'create', 'a');
    const signoff = signoffIn(vault.root);
    const [, hash] = /Hash: (\w+)/.exec((await signoff(`proposal show ${id}`)).stdout);
    expect((await signoff(`relay approve ${id} --hash ${hash} --agent codex`)).code).toBe(3);
    expect((await signoff(`relay approve ${id} --hash ${hash} --agent hermes --json`)).json.status).toBe(
      'applied',
    );
  });
});

it.each(['job', 'handoff', 'proposal'])('%s list names a record that it cannot read', async (kind) => {
  const path = `Signoff/${kind}s/broken.md`;
  const vault = makeVault({ '.obsidian/': '', [path]: `---\nsignoff: ${kind}\nsignoff_id: broken\n---\n` });
  const signoff = signoffIn(vault.root);
  expect((await signoff(`${kind} list`)).stdout).toContain(`Could not be read: ${path}`);
  expect((await signoff(`${kind} list --json`)).json.unreadable).toMatchObject([{ path }]);
});
