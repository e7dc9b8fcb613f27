import { afterAll, beforeAll, expect, it } from 'vitest';
import { applySetup } from '../../src/core/app/setup/operations';
import { makeVault } from '../support/vault';
import { launchChromium } from './chromium';
import { button, pageOn } from './sign-off';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

it('the route dialog takes no folder by its name, and says why it keeps the home', async () => {
  const vault = makeVault({ 'routes.json': { routes: { signoff: 'System/Signoff' } }, 'Jobs/Acme.md': '' });
  await vault.person(applySetup);
  const map = vault.read('routes.json');
  const page = await pageOn(browser, { vault: vault.root });
  const dialog = page.locator('.modal');
  await button(page, 'Open overview').click();
  await page.getByRole('tab', { name: 'Routes' }).click();

  await button(page, 'Add a route for Jobs').click();
  expect(await dialog.getByLabel('Name').inputValue()).toBe('jobs_notes');
  await dialog.getByLabel('Name').fill('jobs');
  await button(dialog, 'Save').click();
  await dialog.getByText('would take this folder over').waitFor();
  await button(dialog, 'Cancel').click();

  await button(page, 'Edit the route signoff').click();
  await dialog.getByLabel('Folder or note').fill('Jobs');
  await button(dialog, 'Save').click();
  await dialog.getByText('The records and the log are in System/Signoff').waitFor();
  expect(vault.read('routes.json')).toBe(map);
});
