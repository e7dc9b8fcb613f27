import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CDPSession, Page } from 'playwright-core';
import { launchChromium, openVault } from '../../test/browser/chromium';
import { markdownTable, median } from './compare';
import { startProfile, timeInPlugin, type LongTask } from './plugin-profile';

interface Counts {
  readonly reads: string[];
  readonly writes: number;
  readonly redraws: number;
  readonly longTasks: LongTask[];
  readonly sawProgress: boolean;
}

const MAIN_JS = join(__dirname, '../../main.js');
const ORDINARY = /^(?!00 System\/|AGENTS\.md|routes\.json|CANONICAL_STATE\.md|log\.md)/;
/** Longer than any delay with which the plugin answers a change. */
const QUIET_MS = 4000;
const EDITS = 10;

/** A Markdown table of what the built plugin does, step by step, in the stand-in with a copy of the vault. */
export async function benchPlugin(vault: string): Promise<string> {
  const browser = await launchChromium();
  try {
    const { page, errors, close } = await openVault(browser, { vault, enable: false, copy: true });
    page.setDefaultTimeout(300_000);
    await page.evaluate(readFileSync(join(__dirname, 'plugin-probe.js'), 'utf8'));
    const rows = await takeSteps(page, await page.context().newCDPSession(page)).finally(close);
    if (errors[0]) throw new Error(errors[0]);
    const head = [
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
    return markdownTable(head, rows);
  } finally {
    await browser.close();
  }
}

/** The median time that Chromium takes to parse `main.js` and run its top level, each time in a new page. */
export async function timeEvaluation(vault: string, rounds: number): Promise<number> {
  const source = `(function (module, exports, require) {${readFileSync(MAIN_JS, 'utf8')}\n})`;
  // The page has parsed its own copy already, so this one is evaluated from text.
  const timed = `((source, start = performance.now()) => {
    served.evaluate = window.eval(source);
    evaluatePlugin();
    return performance.now() - start;
  })(${JSON.stringify(source)})`;
  const browser = await launchChromium();
  try {
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const { page, close } = await openVault(browser, { vault, enable: false, copy: true });
      times.push(await page.evaluate<number>(timed).finally(close));
    }
    return median(times);
  } finally {
    await browser.close();
  }
}

async function takeSteps(page: Page, cdp: CDPSession): Promise<string[][]> {
  const rows: string[][] = [];
  const step = async (name: string, work: () => Promise<unknown>, times = 1) => {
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
  const showTab = (name: string) => page.getByRole('tab', { name }).dispatchEvent('click');
  const appears = (selector: string) =>
    page.waitForFunction(`document.querySelector('${selector}') !== null`, null, { polling: 20 });
  const outside = async (writing: string) => {
    await page.evaluate(`${writing}; host.settle()`);
    await page.waitForTimeout(QUIET_MS / 2);
  };

  await step('Evaluate `main.js`', () => page.evaluate('void (window.Plugin = evaluatePlugin())'));
  await step('Enable, until the Inbox shows', async () => {
    await page.evaluate('host.loadPlugin(Plugin, served.manifest, { userEnabled: true }).then(() => 0)');
    await appears('.signoff-footnote');
  });
  await step("The audit's first baseline", () => page.waitForTimeout(3 * QUIET_MS));
  await step('First health scan', () => showTab('Health').then(() => appears('.signoff-filters')));
  await step('Idle', () => page.waitForTimeout(QUIET_MS));

  const [, edited] = await page.evaluate<string[]>(
    'host.app.vault.getFiles().map(({ path }) => path).filter((path) => /^(?!0|Drafts).*\\//.test(path))',
  );
  const append = (text: string) => `host.disk.append(${JSON.stringify(edited)}, ${text})`;
  await step('One note edited', () => outside(append('"More words. "')), EDITS);
  await step('One note gets a broken link', () => outside(append('`[[Gone ${Math.random()}]]`')), EDITS);
  await step('An agent logs a line', () =>
    outside(
      `host.disk.append(host.app.vault.getFiles().map(({ path }) => path).filter((path) => path.includes('/logs/')).sort().pop(), '\\n')`,
    ).then(() => page.waitForTimeout(QUIET_MS)),
  );
  await step('1,000 notes arrive', async () => {
    for (let batch = 0; batch < 10; batch++) {
      const note = `\`Synced/${batch} \${at}.md\`, Array.from({ length: 20 }, (_, link) => \`[[Unwritten \${link}]]\`).join()`;
      await page.evaluate(`for (let at = 0; at < 100; at++) probe.write(${note}); host.settle()`);
    }
    await page.waitForTimeout(2 * QUIET_MS);
  });
  const group = page.locator('.signoff-group-head', { hasText: 'Broken links' });
  const scroll = async () => {
    await page.evaluate('document.querySelector(".signoff-panel").scrollTop += 30000');
    await page.waitForTimeout(300);
  };
  await step(`Open ${await group.locator('.signoff-count').innerText()} findings`, () =>
    group.dispatchEvent('click').then(scroll),
  );
  await step('Open the log', () => showTab('Log').then(() => appears('.signoff-entry')));
  await step('Scroll it by 30,000 px', scroll, EDITS);
  return rows;
}
