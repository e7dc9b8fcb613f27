import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { catalogueFor } from '../src/locales/for-language';
import { launchChromium } from '../test/browser/chromium';
import { visitScreens } from '../test/browser/screens';
import { makeAccidentVault } from './demo/accident';
import { damageDemo } from './demo/damage';
import { makeDemo, REPOSITORY } from './demo/make-demo';
import { troubleJobs } from './demo/troubled-jobs';
import { unsettleFacts } from './demo/unsettled-facts';
import { inVault, shootManual } from './manual-pictures';

const OUT = join(REPOSITORY, 'screenshots');
const WIDE = { width: 1500, height: 860 };

/** Nothing on the page says when the plugin's debounced reading is over. */
const SETTLE_MS = 500;

const VAULTS: Record<string, (root: string) => Promise<void>> = {
  empty: async (root) => void mkdirSync(root),
  busy: makeDemo,
  accident: makeAccidentVault,
  damaged: (root) => makeDemo(root).then(() => damageDemo(root, { routeMap: false })),
  blocked: (root) => makeDemo(root).then(() => damageDemo(root, { routeMap: true })),
};

async function shootTabs(page: Page, name: string): Promise<void> {
  await page.waitForTimeout(SETTLE_MS);
  for (const label of await page.getByRole('tab').allTextContents()) {
    const tab = label.replace(/\d+$/, '');
    await page.getByRole('tab', { name: tab }).click();
    await page.mouse.move(0, 0);
    await page.waitForTimeout(SETTLE_MS);
    await page
      .locator('.signoff-dashboard')
      .screenshot({ path: join(OUT, `${name}-${tab.toLowerCase()}.png`) });
  }
}

const press = (within: Locator, label: string) => within.getByRole('button', { name: label }).first().click();

function toolsFor(page: Page, name: string) {
  return {
    shoot: async (screen: string) => {
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(OUT, `${name}-${screen}.png`) });
    },
    item: (title: string) => page.locator('.signoff-item', { has: page.getByText(title, { exact: true }) }),
  };
}

/** The dialogs about jobs and runs that went wrong, the settings, and the Remember dialog. */
async function shootTroubles(page: Page, name: string): Promise<void> {
  const { shoot, item } = toolsFor(page, name);
  await shoot('inbox');
  for (const [screen, title, label] of [
    ['stuck', 'Summarise last week’s papers', 'Retry'],
    ['mismatch', 'Sort the reading notes', 'Accept'],
    ['override', 'Restart the proxy', 'Override'],
    ['covers', 'Merge the two roadmaps', 'Approve'],
    ['run', 'vault-nightly', 'Show run'],
  ] as const) {
    // Only the rows near the visible part of a list are drawn.
    for (const row of [page.locator('.signoff-item').last(), page.locator('.signoff-item').first()]) {
      if ((await item(title).count()) > 0) break;
      await row.scrollIntoViewIfNeeded();
      await page.waitForTimeout(SETTLE_MS);
    }
    await item(title).getByRole('button', { name: label, exact: true }).click();
    await shoot(screen);
    await page.keyboard.press('Escape');
  }
  await shoot('alarm');
  for (const tab of ['Schedules', 'Log']) {
    await page.getByRole('tab', { name: tab }).click();
    await shoot(tab.toLowerCase());
  }
  await page.evaluate('window.host.openSettings()');
  await shoot('settings');
  await page.locator('.setting-item:visible').last().scrollIntoViewIfNeeded();
  await shoot('settings-end');
  await page.keyboard.press('Escape');
  await page.evaluate("window.host.runCommand('remember')");
  await shoot('remember');
}

/** The dialogs on the way from a handoff to a fact. This changes the vault. */
async function shootDialogs(page: Page, name: string): Promise<void> {
  const dialog = page.locator('.modal');
  const { shoot, item } = toolsFor(page, name);
  for (const [screen, title, label] of [
    ['held-job', 'Rotate the backups', 'Approve'],
    ['mend', 'Renewed the certificates', 'Mend'],
    ['conflict', 'Compressed the images in the launch post', 'Approve'],
  ] as const) {
    await page.keyboard.press('Escape');
    await press(item(title), label);
    await shoot(screen);
  }
  await press(dialog, 'Approve');
  await dialog.locator('.signoff-diff').waitFor();
  await shoot('fold');
  await press(dialog, 'Reject');
  await item('Compressed the images in the launch post')
    .getByRole('button', { name: 'Fold' })
    .scrollIntoViewIfNeeded();
  await shoot('inbox');
  await page.getByRole('tab', { name: 'Health' }).click();
  await shoot('gate');
}

/** Every tab of the dashboard in each kind of vault, theme and width, the overview, the dialogs, and the manual's pictures. */
async function main(scratch: string): Promise<void> {
  const browser = await launchChromium();
  try {
    if (process.argv.includes('--manual')) return await shootManual(browser, scratch);
    for (const [name, make] of Object.entries(VAULTS)) {
      const vault = join(scratch, name);
      await make(vault);
      for (const theme of ['light', 'dark'] as const) {
        for (const sidebar of [250, 400]) {
          await inVault(browser, { vault, theme, sidebar }, (page) =>
            shootTabs(page, `${name}-${theme}-${sidebar}`),
          );
        }
      }
    }
    const screens = {
      light: { sidebar: 400 },
      dark: { theme: 'dark', sidebar: 250 },
      phone: { mobile: true },
    } as const;
    for (const [name, options] of Object.entries(screens)) {
      const vault = join(scratch, `facts-${name}`);
      await makeDemo(vault).then(() => unsettleFacts(vault));
      await inVault(browser, { vault, ...options }, (page) => shootDialogs(page, `facts-${name}`));
      const troubled = join(scratch, `jobs-${name}`);
      await makeDemo(troubled).then(() => troubleJobs(troubled));
      await inVault(browser, { vault: troubled, ...options }, (page) => shootTroubles(page, `jobs-${name}`));
    }
    for (const [name, options] of Object.entries({
      ...screens,
      wide: { viewport: WIDE },
      zh: { language: 'zh', viewport: WIDE },
    })) {
      await inVault(browser, { vault: join(scratch, 'busy'), ...options }, (page) =>
        visitScreens(
          page,
          catalogueFor(name),
          async (screen) => void (await page.screenshot({ path: join(OUT, `all-${name}-${screen}.png`) })),
        ),
      );
    }
    await shootManual(browser, scratch);
  } finally {
    await browser.close();
    rmSync(scratch, { recursive: true });
  }
}

void main(mkdtempSync(join(tmpdir(), 'signoff-')));
