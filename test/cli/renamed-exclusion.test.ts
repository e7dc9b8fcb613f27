import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { signoffIn } from '../support/signoff';
import { scratchFolder, vaultAt } from '../support/vault';

/** A vault in which an agent has only searched. Its folders are made together, so they may share their birth time. */
async function searchedOnce() {
  const vault = vaultAt(scratchFolder());
  for (const folder of ['.obsidian/', 'Work/', 'Private/', 'Other/']) vault.write(folder, '');
  vault.write('routes.json', { routes: { work: 'Work' }, exclude: ['Private'] });
  vault.write('Private/Diary.md', 'zebra');
  const signoff = signoffIn(vault.root);
  const search = () => signoff('search zebra --agent claude');
  expect(await search()).toMatchObject({ code: 0, stdout: 'No notes found.\n' });
  // The system's clock must move on, or a new folder would be born at the same time as these.
  await setTimeout(20);
  return { signoff, search, at: (path) => join(vault.root, path) };
}

it.each([false, true])(
  'a renamed exclusion stops agents (a new folder takes its name: %s)',
  async (isRemade) => {
    const { signoff, search, at } = await searchedOnce();
    renameSync(at('Private'), at('Personal'));
    if (isRemade) mkdirSync(at('Private'));
    for (let turn = 0; turn < 2; turn++)
      expect(await search()).toMatchObject({
        code: 3,
        stdout: '',
        stderr: expect.stringContaining('has lost the place'),
      });

    await signoff('review', { input: '\n', terminal: true });
    expect((await search()).code).toBe(3);
    expect((await signoff('review', { input: '1\n', terminal: true })).stdout).toContain('Decided 1 of 1');
    expect((await search()).stdout).toContain('Personal/Diary.md');
  },
);

it('a folder that a checkout made anew raises nothing, and is known when it is renamed later', async () => {
  const { search, at } = await searchedOnce();
  const copy = join(scratchFolder(), 'Private');
  cpSync(at('Private'), copy, { recursive: true });
  for (let turn = 0; turn < 6; turn++) {
    rmSync(at('Private'), { recursive: true });
    cpSync(copy, at('Private'), { recursive: true });
    expect(await search()).toMatchObject({ code: 0, stdout: 'No notes found.\n' });
    await setTimeout(20);
  }
  renameSync(at('Private'), at('Work/Old'));
  mkdirSync(at('Private'));
  expect((await search()).code).toBe(3);
});
