// @vitest-environment jsdom
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { showStatus } from '../../src/core/app/views/status';
import { openDaily } from '../../src/core/assistant/daily/operations';
import { click, eventually, pluginOn, shows } from '../support/plugin';
import { makeVault } from '../support/vault';

const MAP = { routes: { daily: { path: 'Daily', write: 'append' }, work: 'Work' }, exclude: ['Private'] };
const vaultWithRules = () =>
  makeVault({ 'routes.json': MAP, 'Daily/2020-01-01.md': '', 'Private/Diary.md': 'mine' });

it('moves the rules along when the person renames their folders', async () => {
  const vault = vaultWithRules();
  const host = await pluginOn(vault);
  const { vault: files } = host.app;
  await shows('.signoff-summary', 'Nothing');
  await files.rename(files.getFolderByPath('Daily'), 'Journal');
  await files.rename(files.getFolderByPath('Private'), '私人');
  await eventually(() =>
    expect(JSON.parse(vault.read('routes.json'))).toEqual({
      routes: { daily: { path: 'Journal', write: 'append' }, work: 'Work' },
      exclude: ['私人'],
    }),
  );
  expect(await vault.as('codex')(openDaily)).toMatchObject({ path: expect.stringMatching(/^Journal\//) });
  expect((await vault.as('codex')(showStatus)).problem).toBeNull();
});

it('asks about a rule whose folder was renamed outside Obsidian, and stops agents until then', async () => {
  const vault = vaultWithRules();
  await pluginOn(vault);
  await eventually(async () =>
    expect(await vault.session('').files.listHidden('seen-rules')).toHaveLength(1),
  );
  renameSync(join(vault.root, 'Private'), join(vault.root, 'Personal'));
  await shows('.signoff-item', 'The exclude entry "Private" has lost the place');
  await shows('.signoff-summary', '1 needs you');
  await expect(vault.as('codex')(openDaily)).rejects.toMatchObject({ code: 'refused' });

  await click('.signoff-item', 'Keep the rule');
  await shows('.signoff-summary', 'Nothing');
  expect(await vault.as('codex')(openDaily)).toMatchObject({ outcome: 'written' });
});
