import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { en } from '../src/locales/en';
import { catalogueFor } from '../src/locales/for-language';
import { openVault, type VaultOptions } from '../test/browser/chromium';
import { causeAccident, makeAccidentVault, makeWiki, SHOWPIECE } from './demo/accident';
import { makeDemo, REPOSITORY } from './demo/make-demo';

/** Nothing on the page says when the plugin's debounced reading is over. */
const SETTLE_MS = 800;
const DESKTOP = { sidebar: 300, viewport: { width: 1280, height: 750 } };

export async function inVault(browser: Browser, options: VaultOptions, work: (page: Page) => Promise<void>) {
  const opened = await openVault(browser, { deviceScaleFactor: 2, ...options });
  try {
    await work(opened.page);
    if (opened.errors.length > 0) throw new Error(opened.errors.join('\n'));
  } finally {
    await opened.close();
  }
}

async function shoot(page: Page, name: string, selector = 'body', height?: number): Promise<void> {
  await page.addStyleTag({ content: '.notice { display: none }' });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  const box = await page.locator(selector).first().boundingBox();
  if (!box) throw new Error(`${selector} is not on the screen.`);
  const clip = { ...box, height: Math.min(box.height, height ?? Infinity) };
  await page.screenshot({ path: join(REPOSITORY, 'docs/images', `${name}.png`), clip });
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click();
const run = (page: Page, id: string) => page.evaluate(`host.runCommand('${id}')`);

async function openShowpiece(page: Page, t = en): Promise<void> {
  await page.getByRole('tab', { name: t.dashboard.tabs.changes }).click();
  await press(page, t.reviewTab.review);
  await page.getByText(t.reviewTab.sameChange(11)).waitFor();
  await page.locator('.signoff-review-row', { hasText: 'Spaced repetition' }).click();
  await page.locator('.signoff-review ins').first().waitFor();
}

/** The pictures of the READMEs and the guides. */
export async function shootManual(browser: Browser, scratch: string): Promise<void> {
  let count = 0;
  const scene = async (
    make: (root: string) => Promise<void> | void,
    options: Omit<VaultOptions, 'vault'>,
    work: (page: Page, vault: string) => Promise<void>,
  ) => {
    const vault = join(scratch, `manual-${++count}`);
    await make(vault);
    await inVault(browser, { vault, ...options }, (page) => work(page, vault));
  };

  await scene(makeAccidentVault, { ...DESKTOP, language: 'zh' }, async (page) => {
    await openShowpiece(page, catalogueFor('zh'));
    await shoot(page, 'review-zh');
  });
  await scene(makeAccidentVault, DESKTOP, async (page) => {
    await openShowpiece(page);
    await shoot(page, 'review');
  });
  // A phone knows only the changes that it has seen happen.
  await scene(makeWiki, { mobile: true, deviceScaleFactor: 1 }, async (page, vault) => {
    await run(page, 'open-changes');
    await page.getByText(en.reviewTab.empty).waitFor();
    causeAccident(vault);
    await page
      .getByText(/deleted/)
      .first()
      .waitFor();
    await openShowpiece(page);
    await shoot(page, 'phone');
  });
  await scene(makeAccidentVault, { ...DESKTOP, sidebar: 400, deviceScaleFactor: 1 }, async (page) => {
    await page.evaluate(`host.openNote(${JSON.stringify(SHOWPIECE)}, 'live-preview')`);
    await run(page, 'show-history');
    await page.locator('.signoff-review-row').nth(1).click();
    await shoot(page, 'history', '.signoff-review', 520);
  });
  // What is new shows only after an earlier look.
  await scene(makeWiki, { ...DESKTOP, sidebar: 400, deviceScaleFactor: 1 }, async (page, vault) => {
    await run(page, 'check-health');
    await page.waitForTimeout(SETTLE_MS);
    await run(page, 'open-changes');
    await page.waitForTimeout(SETTLE_MS);
    causeAccident(vault);
    await page
      .getByText(/deleted/)
      .first()
      .waitFor();
    await run(page, 'check-health');
    await page
      .getByText(/Leitner system/)
      .first()
      .waitFor();
    await shoot(page, 'health', '.signoff-dashboard', 560);
  });
  await scene(
    makeDemo,
    { ...DESKTOP, viewport: { width: 1280, height: 1100 }, deviceScaleFactor: 1 },
    async (page) => {
      await press(page, en.proposals.review);
      await shoot(page, 'proposal', '.modal');
      await page.keyboard.press('Escape');
      await page
        .locator('.signoff-item', { hasText: `${en.review.kinds.handoff} ·` })
        .getByRole('button', { name: en.review.verbs.approve })
        .first()
        .click();
      await shoot(page, 'handoff', '.modal');
      await page.keyboard.press('Escape');
      await press(page, en.overview.command);
      await page.getByRole('tab', { name: en.overview.tabs.timeline }).click();
      await press(page, en.overview.timeline.ranges.week);
      await page.locator('.signoff-overview').getByRole('group').getByRole('button').nth(5).waitFor();
      await shoot(page, 'timeline', '.signoff-overview', 380);
    },
  );
  const ownVault = (root: string) => {
    for (const folder of ['Clippings', 'Daily', 'Projects', 'Templates']) {
      mkdirSync(join(root, folder), { recursive: true });
      writeFileSync(join(root, folder, 'Note.md'), 'Text\n');
    }
  };
  await scene(ownVault, { ...DESKTOP, deviceScaleFactor: 1 }, async (page) => {
    await run(page, 'set-up');
    await shoot(page, 'set-up', '.modal');
  });
}
