import { afterAll, beforeAll, expect, it } from 'vitest';
import { builtSignoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';
import { launchChromium } from './chromium';
import { button, pageOn, settled } from './sign-off';

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

it('leads with what an agent broke since the last look, and takes a repair back', async () => {
  const links = '[[wiki/Plan]] [[wiki/Ada]] [[Idea]]\n';
  const vault = makeVault({
    'routes.json': { routes: { work: { path: 'Work', write: 'free' } } },
    'AGENTS.md': '---\nroute_map: routes.json\n---\n',
    'Home.md': links,
    'Work/Plan.md': '## Steps\n',
    'Work/Ada.md': 'Ada\n',
  });
  const page = await pageOn(browser, { vault: vault.root });
  const dashboard = page.locator('.signoff-dashboard');
  const open = async (name) => {
    await dashboard.getByRole('tab', { name }).click();
    await settled(page);
  };
  await open('Health');
  await dashboard.getByText('Broken links whose file is in another folder.').waitFor();
  expect(await dashboard.getByText('New since you last looked').count()).toBe(0);

  await open('Log');
  await builtSignoffIn(vault.root)('write work:Ada.md --mode append --text [[Plan#Budget]] --agent codex');
  await settled(page);
  await open('Health');
  await dashboard.getByText('New since you last looked').waitFor();
  await dashboard.getByText(/Caused by this change: codex/i).waitFor();

  await button(dashboard, 'Repair 2 links').first().click();
  await expect.poll(() => vault.read('Home.md')).toBe('[[Plan]] [[Ada]] [[Idea]]\n');
  await open('Changes');
  await dashboard.getByText('Mine too').click();
  await button(dashboard.locator('.signoff-set', { hasText: 'Repaired 2 links' }), 'You').click();
  await button(page.locator('.signoff-review'), 'Undo all').click();
  await page.locator('.modal').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => vault.read('Home.md')).toBe(links);
});
