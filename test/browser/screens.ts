import type { Page } from 'playwright-core';
import type { Catalogue } from '../../src/locales/catalogue';

/** Nothing on the page says when the plugin's debounced reading is over. */
const SETTLE_MS = 300;
const CHANGED = '04 Knowledge/Reverse proxy.md';

/** Goes to every tab and each kind of dialog in the demo vault, and calls `look` with the element that holds it. */
export async function visitScreens(
  page: Page,
  t: Catalogue,
  look: (name: string, selector: string) => Promise<void>,
): Promise<void> {
  const arrive = async (
    name: string,
    selector: string,
    sign = '.signoff-item, .signoff-data, .signoff-group',
  ) => {
    await page.locator(selector).locator(sign).first().waitFor();
    await page.locator('.signoff-reading').first().waitFor({ state: 'detached' });
    await page.mouse.move(0, 0);
    await page.waitForTimeout(SETTLE_MS);
    await look(name, selector);
  };
  const inDialog = async (name: string, open: () => Promise<unknown>) => {
    await open();
    await arrive(name, '.modal', '.modal-button-container');
    await page.keyboard.press('Escape');
  };
  const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
  const fromMenu = async (path: string, title: string) => {
    await page.evaluate(`showFileMenu(${JSON.stringify(path)})`);
    await page.locator('.menu-item', { hasText: title }).click();
  };

  await arrive('first', '.signoff-dashboard');
  // A phone knows only the changes that it has seen happen, so its first snapshot must be over.
  await page.getByRole('tab', { name: t.dashboard.tabs.changes }).click();
  await page.getByText(t.reviewTab.empty).or(page.locator('.signoff-item')).first().waitFor();
  await page.getByRole('tab', { name: t.dashboard.tabs.inbox }).click();
  await page.evaluate(
    `host.app.vault.process(host.app.vault.getFileByPath('${CHANGED}'), (text) => text + 'More.')`,
  );
  await inDialog('approve', () => press(t.review.verbs.approve));
  // A list draws only the rows that are near the screen.
  const proposal = page.getByRole('button', { name: t.proposals.review, exact: true });
  for (let turn = 0; turn < 20 && (await proposal.count()) === 0; turn++) {
    await page.locator('.signoff-dashboard .signoff-item').last().scrollIntoViewIfNeeded();
    await page.waitForTimeout(SETTLE_MS);
  }
  await inDialog('proposal', () => press(t.proposals.review));
  for (const [tab, name] of Object.entries(t.dashboard.tabs)) {
    await page.getByRole('tab', { name }).click();
    await arrive(tab, '.signoff-dashboard');
  }
  await press(t.overview.command);
  for (const [tab, name] of Object.entries(t.overview.tabs)) {
    await page.getByRole('tab', { name }).click();
    await arrive(tab, '.signoff-overview');
    if (tab !== 'timeline') continue;
    await press(t.overview.timeline.ranges.week);
    await arrive('week', '.signoff-overview');
  }
  await inDialog('route', () => press(t.overview.routes.edit('work')));
  await inDialog('json', () => press(t.overview.routes.asJson));
  await fromMenu(CHANGED, t.overview.fileMenu.whoChanged);
  await arrive('history', '.signoff-review', '.signoff-review-row');
  await page.locator('.signoff-review-row').first().click();
  await press(t.reviewTab.wholeSet);
  await arrive('review', '.signoff-review', '.signoff-review-file-head [aria-keyshortcuts="u"]');
  await inDialog('what-may', () => fromMenu('02 Work', t.overview.fileMenu.whatMay));
  for (const id of ['set-up', 'new-job', 'remember', 'add-log-entry', 'tidy-up'])
    await inDialog(id, () => page.evaluate(`host.runCommand('${id}')`));
}
