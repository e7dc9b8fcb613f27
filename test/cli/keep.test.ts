import { expect, it } from 'vitest';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';

async function afterDeletions() {
  const vault = makeVault({ '.obsidian/': '', 'Aa.md': 'First\n', 'Bb.md': 'Second\n' });
  const signoff = signoffIn(vault.root);
  await signoff('snapshot');
  const ids = [];
  for (const path of ['Aa.md', 'Bb.md']) {
    vault.remove(path);
    ids.push((await signoff('snapshot --json')).json.set);
  }
  const open = async () =>
    (await signoff('changes --json')).json.sets.flatMap((set) => (set.needsPerson ? set.id : []));
  return { vault, signoff, ids, open };
}

it('only the person keeps a set, and only after saying yes', async () => {
  const { signoff, ids, open } = await afterDeletions();
  expect((await signoff(['keep', ids[0]])).code).toBe(3);
  await signoff(['keep', ids[0]], { input: 'n\n', terminal: true });
  expect(await open()).toHaveLength(2);
  await signoff(['keep', ids[0]], { input: 'y\n', terminal: true });
  expect(await open()).toEqual([ids[1]]);
});

it('review shows a set’s diff, and keeps or undoes it', async () => {
  const { vault, signoff, ids, open } = await afterDeletions();
  const { stdout, stderr } = await signoff('review', { input: 'd\n1\n2\ny\n', terminal: true });
  expect(stderr).toContain('Second');
  expect(stdout).toContain(`${ids[1]} is kept.\n${ids[0]} is undone.`);
  expect([vault.paths(), await open()]).toEqual([['Aa.md'], []]);
});
