import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { listChanges } from '../../src/core/app/changes/operations';
import { applySetup } from '../../src/core/app/setup/operations';
import { CLOSED_FOLDERS, writable } from '../support/writes';
import { launchChromium, openVault } from './chromium';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

it(
  'what the keyboard and the mouse do is the person’s, and what an agent does meanwhile is not',
  { timeout: 180_000 },
  async () => {
    const { vault } = writable({
      ...CLOSED_FOLDERS,
      'None/Note.md': '---\nstatus: open\n---\nSee [[Old]].\n\n- [ ] mine\n\n![[List]]\n\nEnd',
      'Create/List.md': '- [ ] embedded',
      'Create/Old.md': 'Old',
      'Create/Raw.md': 'Raw',
      'Create/Source.md': 'Source',
      'Propose/Gone.md': 'Gone',
    });
    const { root } = vault;
    const now = () => vault.setNow(new Date().toISOString());
    now();
    await vault.person(applySetup, {});
    await vault.person(listChanges);
    const { page, errors, close } = await openVault(browser, {
      vault: root,
      note: 'None/Note.md',
      saveDelay: 50,
    });
    onTestFinished(close);
    // A slow machine must not outlast a gesture.
    await page.clock.setFixedTime(Date.now());
    const eventually = (read) => expect.poll(read, { timeout: 30_000 });
    const row = (path) => page.locator(`.tree-item-self[data-path="${path}"]`);

    await page.getByText('End', { exact: true }).click();
    await page.keyboard.type(' of it');
    vault.remove('Create/Source.md');
    await eventually(() => page.evaluate(`host.app.vault.getFileByPath('Create/Source.md') === null`)).toBe(
      true,
    );
    await page.getByLabel('status').fill('done');
    await page.keyboard.press('Enter');
    for (const box of await page.locator('.task-list-item-checkbox').all()) await box.click();
    vault.write('Create/Raw.md', 'Rewritten', Date.now());

    await page.keyboard.press('Control+Shift+E');
    await row('Create').click();
    await row('Create/Old.md').click({ button: 'right' });
    await page.locator('.menu-item', { hasText: 'Rename' }).click();
    await page.keyboard.type('New\n');
    await page.getByRole('button', { name: 'Just once' }).click();
    await row('Create/New.md').dragTo(row('None'));
    await row('Propose').click();
    await row('Propose/Gone.md').click({ button: 'right' });
    await page.locator('.menu-item', { hasText: 'Delete' }).click();
    await page.getByRole('button', { name: 'Delete', exact: true }).click();

    await page.evaluate(`void host.app.workspace.moveLeafToPopout(host.app.layout.frontNote.leaf)`);
    await page.frameLocator('.stand-in-popout').getByText('End of it').click();
    await page.keyboard.press('End');
    await page.keyboard.type(' all');
    await eventually(() => vault.read('None/Note.md')).toBe(
      '---\nstatus: done\n---\nSee [[New]].\n\n- [x] mine\n\n![[List]]\n\nEnd of it all',
    );
    await page.evaluate('host.settle().then(() => host.unloadPlugin())');

    const changes = async () => {
      const { sets } = await (now(), vault.person(listChanges));
      return sets
        .map(({ by, needsPerson, files }) => [by, needsPerson, files.map(({ path }) => path).sort()])
        .sort();
    };
    await eventually(changes).toEqual([
      [null, true, ['Create/Raw.md', 'Create/Source.md']],
      ['person', false, ['Create/List.md', 'None/New.md', 'None/Note.md', 'Propose/Gone.md']],
    ]);
    expect(errors).toEqual([]);
  },
);
