import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { damageDemo } from '../../scripts/demo/damage';
import { makeDemo } from '../../scripts/demo/make-demo';
import { plannedJob } from '../support/records';
import { builtSignoffIn } from '../support/signoff';
import { makeVault, scratchFolder } from '../support/vault';
import { writable } from '../support/writes';
import { launchChromium } from './chromium';
import { button, pageOn, setUpAndSignOff } from './sign-off';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

describe('the built plugin', () => {
  it('sets a vault up, and signs off on what agents hand in', async () => {
    await setUpAndSignOff(browser, makeVault({ 'Notes/Plan.md': '' }));
  });

  it('keeps scroll position and focus when an agent writes', async () => {
    const vault = makeVault();
    for (let at = 0; at < 15; at++) await plannedJob(vault, { jobId: `j${at}`, intent: `Job ${at}` });
    const page = await pageOn(browser, { vault: vault.root });
    const approve = button(page.locator('li', { has: button(page, 'Job 12') }), 'Approve');
    await button(page, 'Job 0').waitFor();
    await page.locator('.signoff-panel').evaluate((el) => el.scrollTo(0, 900));
    await approve.focus();
    const scrolled = () => page.locator('.signoff-panel').evaluate((el) => el.scrollTop);
    const before = await scrolled();
    await plannedJob(vault, { jobId: 'late' });
    await page.locator('.signoff-summary', { hasText: '16 need you' }).waitFor();
    expect([before > 0, await scrolled(), await approve.evaluate((el) => el.matches(':focus'))]).toEqual([
      true,
      before,
      true,
    ]);
  });

  it('can be used by touch on a phone', async () => {
    const vault = makeVault({ '.obsidian/': '' });
    await plannedJob(vault);
    const page = await pageOn(browser, { vault: vault.root, mobile: true });
    await button(page.locator('.signoff-dashboard'), 'Approve').tap();
    await button(page.locator('.modal'), 'Approve').tap();
    await page.locator('.signoff-summary', { hasText: 'Nothing needs you' }).waitFor();
    expect((await builtSignoffIn(vault.root)('job claim j1 --agent codex')).code).toBe(0);
  });

  it('finds a proposal made while it was off, and applies it at phone width', async () => {
    const { vault } = writable({ 'Propose/计划.md': '周五发布。\n' });
    const signoff = builtSignoffIn(vault.root);
    const page = await pageOn(browser, { vault: vault.root, mobile: true, enable: false });
    const { code, json } = await signoff(
      'write Propose/计划.md --mode edit --find 周五 --text 周一 --agent hermes --json',
    );
    expect([code, await page.locator('.signoff').count()]).toEqual([5, 0]);

    await page.evaluate('window.enablePlugin()');
    await button(page.locator('.signoff-dashboard'), 'Review').tap();
    const dialog = page.locator('.modal');
    expect([await dialog.locator('del').textContent(), await dialog.locator('ins').textContent()]).toEqual([
      '周五',
      '周一',
    ]);
    expect(await dialog.evaluate((el) => el.scrollWidth - el.clientWidth)).toBe(0);
    await button(dialog, 'Approve').tap();
    await dialog.waitFor({ state: 'detached' });
    expect([
      vault.read('Propose/计划.md'),
      (await signoff(`proposal show ${json.id} --json`)).json.status,
    ]).toEqual(['周一发布。\n', 'applied']);
  });

  it('overflows nowhere at 250 px, in a damaged vault with long names', async () => {
    const root = scratchFolder();
    await makeDemo(root);
    damageDemo(root, { routeMap: false });
    await builtSignoffIn(root)('job create --file - --agent hermes', {
      input: { intent: 'x'.repeat(200), plan: ['y'] },
    });
    const page = await pageOn(browser, { vault: root, sidebar: 250 });
    for (const tab of ['Inbox', 'Jobs', 'Schedules', 'Health', 'Log']) {
      await page.getByRole('tab', { name: tab }).click();
      await page.locator('.signoff-item').first().waitFor();
      const excess = await page
        .locator('.signoff-panel, .signoff-tabs')
        .evaluateAll((els) => els.map((el) => el.scrollWidth - el.clientWidth));
      expect([tab, excess]).toEqual([tab, [0, 0]]);
    }
  });
});
