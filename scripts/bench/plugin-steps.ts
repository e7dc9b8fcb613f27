import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium, openVault, type VaultOptions } from '../../test/browser/chromium';
import { markdownTable } from './compare';
import { startProfile, timeInPlugin, type LongTask } from './plugin-profile';

interface Counts {
  readonly reads: string[];
  readonly writes: number;
  readonly redraws: number;
  readonly longTasks: LongTask[];
  readonly sawProgress: boolean;
}

/** Does some work a number of times, and adds a row with what each time cost. */
export type Step = (name: string, work: () => Promise<unknown>, times?: number) => Promise<void>;

const ORDINARY = /^(?!00 System\/|AGENTS\.md|routes\.json|CANONICAL_STATE\.md|log\.md)/;
/** Longer than any delay with which the plugin answers a change. */
export const QUIET_MS = 4000;
const HEAD = [
  'Step',
  'Wall ms',
  'Our ms',
  'Ours in the worst long task',
  'Notes read',
  'Writes',
  'Redraws',
  'Progress',
  'Rows in DOM',
];

/** A Markdown table of some steps of the built plugin, in the stand-in with a copy of the vault. */
export async function timeSteps(
  options: VaultOptions,
  take: (page: Page, step: Step) => Promise<void>,
): Promise<string> {
  const browser = await launchChromium();
  try {
    const { page, errors, close } = await openVault(browser, { ...options, enable: false, copy: true });
    page.setDefaultTimeout(120_000);
    await page.evaluate(readFileSync(join(__dirname, 'plugin-probe.js'), 'utf8'));
    const rows: string[][] = [];
    await take(page, await stepOn(page, rows)).finally(close);
    if (errors[0]) throw new Error(errors[0]);
    return markdownTable(HEAD, rows);
  } finally {
    await browser.close();
  }
}

export function appears(page: Page, selector: string): Promise<unknown> {
  return page.waitForFunction(`document.querySelector('${selector}') !== null`, null, { polling: 20 });
}

/** Waits until the plugin has left the disk alone for `QUIET_MS`. */
export async function comesToRest(page: Page): Promise<void> {
  await page.waitForTimeout(QUIET_MS);
  await page.waitForFunction(`probe.quietFor() > ${QUIET_MS}`, null, { polling: 200 });
}

async function stepOn(page: Page, rows: string[][]): Promise<Step> {
  const cdp = await page.context().newCDPSession(page);
  return async (name, work, times = 1) => {
    await startProfile(cdp);
    await page.waitForTimeout(200);
    await page.evaluate('probe.take()');
    const start = performance.now();
    for (let round = 0; round < times; round++) await work();
    const wallMs = performance.now() - start;
    // A long task is reported only after it has ended.
    await page.waitForTimeout(100);
    const { reads, writes, redraws, longTasks, sawProgress } = await page.evaluate<Counts>('probe.take()');
    const { ourMs, worstMs } = await timeInPlugin(cdp, longTasks);
    const figures = [wallMs / times, ourMs / times].map((ms) => ms.toFixed(ms < 10 ? 1 : 0));
    const counts = [new Set(reads.filter((path) => ORDINARY.test(path))).size, writes, redraws / times];
    const shown = await page.locator('.signoff-row').count();
    rows.push([
      name,
      ...figures,
      longTasks.length > 0 ? worstMs.toFixed(0) : 'none',
      ...counts.map(String),
      sawProgress ? 'shown' : '',
      String(shown),
    ]);
  };
}
