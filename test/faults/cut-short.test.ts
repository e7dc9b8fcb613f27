import { cpSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { damageIn, hashesIn } from '../../scripts/faults/damage';
import { killRepeatedly } from '../../scripts/faults/kill';
import { furnish, SCENES } from '../../scripts/faults/scenes';
import { perform } from '../../src/core/app/perform';
import { openReview } from '../../src/core/app/views/operations';
import { writeNote } from '../../src/core/app/write';
import { hashOf } from '../../src/core/base/hash';
import { makePatch } from '../../src/core/base/patch/make-patch';
import { decide } from '../../src/core/review/decisions/operations';
import { showProposal } from '../../src/core/review/proposals/operations';
import { fileFailure } from '../../src/core/vault/ports';
import { PENDING, startTask } from '../../src/core/writes/journal/pending';
import { addLogEntry } from '../../src/core/writes/log/operations';
import { CHANGING_CALLS, isIdle } from '../support/changing-calls';
import { makeVault, NOW, QUICK_DISK, scratchFolder, vaultAt } from '../support/vault';

/** From its nth change on, a `dead` disk does nothing, as after a kill. A `full` one still moves and removes. */
function failingFrom(nth, kind, ports) {
  const state = { changes: 0 };
  const failing = CHANGING_CALLS.map((name) => [
    name,
    async (path, ...rest) => {
      if (await isIdle(ports.files, name, path)) return;
      const needsRoom = kind === 'dead' || !/^(?:re)?move/.test(name);
      if (++state.changes >= nth && needsRoom) throw fileFailure(path, 'ENOSPC: no space left on device');
      return ports.files[name](path, ...rest);
    },
  ]);
  return { state, ports: { ...ports, files: { ...ports.files, ...Object.fromEntries(failing) } } };
}

async function staged(name) {
  const vault = makeVault();
  furnish(vault.root);
  const ports = vault.session('');
  return { vault, ports, act: await SCENES[name](ports), before: await hashesIn(ports) };
}

function copyOf(original) {
  const vault = vaultAt(scratchFolder(QUICK_DISK));
  cpSync(original.root, vault.root, { recursive: true, preserveTimestamps: true });
  vault.setNow(original.session('').clock.now().toISOString());
  return vault;
}

describe.each(['dead', 'full'])('with the disk %s from each step on', (kind) => {
  it.each(Object.keys(SCENES))('%s is whole or not made, once another change has followed', async (name) => {
    const outcomes = new Set();
    const { vault: original, act, before } = await staged(name);
    for (let nth = 1; ; nth++) {
      const vault = copyOf(original);
      const ports = vault.session('');
      const failing = failingFrom(nth, kind, ports);
      const error = await act.run(failing.ports).then(
        () => undefined,
        (failure) => failure,
      );
      await vault.as('hermes')(addLogEntry, { text: 'Next' });
      expect(await damageIn(vault.root, ports, before), `step ${nth}`).toEqual([]);

      const isMade = [...(await hashesIn(ports))].some(([path, hash]) => before.get(path) !== hash);
      if (error) expect(error.message).toContain('The disk is full');
      // An error must not hide a change, or it would be sent again.
      expect(!error || /was changed, but/.test(error.message), `step ${nth}`).toBe(isMade);
      outcomes.add(isMade);
      if (failing.state.changes < nth) break;
    }
    expect(outcomes).toEqual(new Set([false, true]));
  });
});

describe('an approval that was cut short', () => {
  it("is finished with the person's edit and comment", async () => {
    const vault = makeVault({ 'Plan.md': 'One\n' });
    const { id } = await vault.as('codex')(writeNote, { target: 'Plan.md', mode: 'append', text: 'Two' });
    const { shown } = await vault.person(openReview, { id });
    const edited = { base: hashOf('One\n'), patch: makePatch('One\n', 'One\nThree\n') };
    const { ports } = failingFrom(4, 'dead', vault.session('person'));
    await expect(
      perform(ports, decide, { id, decision: 'approve', shown, edited, reason: 'Better' }),
    ).rejects.toThrow('Plan.md was changed');

    await vault.as('hermes')(addLogEntry, { text: 'Next' });
    const proposal = await vault.person(showProposal, { id });
    expect(proposal).toMatchObject({ status: 'applied', amended: true, comment: 'Better' });
    expect([proposal.trail.at(-1).by, vault.read('Plan.md')]).toEqual(['person', 'One\nThree\n']);
  });

  it('grants nothing without its write', async () => {
    const vault = makeVault({ 'Plan.md': 'One\n' });
    const { id } = await vault.as('codex')(writeNote, { target: 'Plan.md', mode: 'append', text: 'Two' });
    const { hash } = (await vault.person(openReview, { id })).shown;
    const { files } = vault.session('codex');
    await startTask(files, 'approval-a', { proposal: id, hash, at: NOW, device: 'device01' });
    await vault.as('codex')(addLogEntry, { text: 'Next' });
    expect([(await vault.person(showProposal, { id })).status, vault.read('Plan.md')]).toEqual([
      'pending',
      'One\n',
    ]);
    expect(await files.listHidden(PENDING)).toEqual([]);
  });
});

it('the check for damage sees a torn note', async () => {
  const { vault, ports, act, before } = await staged('write');
  await act.run(ports);
  vault.edit('Free/Note.md', (text) => text.slice(0, 4096));
  expect(await damageIn(vault.root, ports, before)).toEqual(['Free/Note.md is not as the log says']);
});

// `npm run faults` does this 500 times.
it('the built command leaves no damage when it is killed', { tags: 'soak' }, async () => {
  const tallies = [...(await killRepeatedly(scratchFolder(), 14, 1)).values()];
  expect(tallies.flatMap(({ damage }) => damage)).toEqual([]);
  expect(tallies.some(({ kills }) => kills > 0)).toBe(true);
});
