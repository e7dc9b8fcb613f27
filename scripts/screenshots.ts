import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { launchChromium, openVault, type VaultOptions } from '../test/browser/chromium';
import { damageDemo } from './demo/damage';
import { makeDemo, REPOSITORY } from './demo/make-demo';

const OUT = join(REPOSITORY, 'screenshots');
const TABS = ['Inbox', 'Jobs', 'Health', 'Log'];
/** Nothing on the page says when the plugin's debounced reading is over. */
const SETTLE_MS = 500;

const VAULTS: Record<string, (root: string) => Promise<void>> = {
  empty: async (root) => void mkdirSync(root),
  busy: makeDemo,
  damaged: (root) => makeDemo(root).then(() => damageDemo(root, { routeMap: false })),
  blocked: (root) => makeDemo(root).then(() => damageDemo(root, { routeMap: true })),
};

async function inVault(browser: Browser, options: VaultOptions, work: (page: Page) => Promise<void>) {
  const opened = await openVault(browser, { deviceScaleFactor: 2, ...options });
  try {
    await work(opened.page);
    if (opened.errors.length > 0) throw new Error(opened.errors.join('\n'));
  } finally {
    await opened.close();
  }
}

async function shootTabs(page: Page, name: string): Promise<void> {
  for (const tab of TABS) {
    await page.getByRole('tab', { name: tab }).click();
    await page.mouse.move(0, 0);
    await page.waitForTimeout(SETTLE_MS);
    await page
      .locator('.signoff-dashboard')
      .screenshot({ path: join(OUT, `${name}-${tab.toLowerCase()}.png`) });
  }
}

/** Every tab of the dashboard in each kind of vault, theme and width, and the README's picture. */
async function main(scratch: string): Promise<void> {
  const browser = await launchChromium();
  try {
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
    const viewport = { width: 1100, height: 700 };
    await inVault(browser, { vault: join(scratch, 'busy'), sidebar: 330, viewport }, async (page) => {
      await page.getByRole('button', { name: 'Edit Now.md' }).click();
      await page.locator('.signoff-bar ins').first().waitFor();
      await page.mouse.move(0, 0);
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(OUT, 'dashboard.png') });
    });
  } finally {
    await browser.close();
    rmSync(scratch, { recursive: true });
  }
}

void main(mkdtempSync(join(tmpdir(), 'signoff-')));
