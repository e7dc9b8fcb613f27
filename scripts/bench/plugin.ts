import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium, openVault } from '../../test/browser/chromium';
import { median } from './compare';
import { appears, comesToRest, QUIET_MS, timeSteps, type Step } from './plugin-steps';

const MAIN_JS = join(__dirname, '../../main.js');
const EDITS = 10;

/** A Markdown table of what the dashboard costs, from the start on. */
export function benchPlugin(vault: string): Promise<string> {
  return timeSteps({ vault }, takeSteps);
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

async function takeSteps(page: Page, step: Step): Promise<void> {
  const showTab = (name: string) => page.getByRole('tab', { name }).dispatchEvent('click');
  const outside = async (writing: string) => {
    await page.evaluate(`${writing}; host.settle()`);
    await page.waitForTimeout(QUIET_MS / 2);
  };

  await step('Evaluate `main.js`', () => page.evaluate('void (window.Plugin = evaluatePlugin())'));
  await step('Enable, until the Inbox shows', async () => {
    await page.evaluate('host.loadPlugin(Plugin, served.manifest, { userEnabled: true }).then(() => 0)');
    await appears(page, '.signoff-footnote');
  });
  await step('First snapshot', () => comesToRest(page));
  await step('First health scan', () => showTab('Health').then(() => appears(page, '.signoff-filters')));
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
  const group = page.locator('.signoff-group-head', { hasText: /Broken links\s*\d/ });
  const scroll = async () => {
    await page.evaluate('document.querySelector(".signoff-panel").scrollTop += 30000');
    await page.waitForTimeout(300);
  };
  await step(`Open ${await group.locator('.signoff-count').innerText()} findings`, () =>
    group.dispatchEvent('click').then(scroll),
  );
  await step('Open the log', () => showTab('Log').then(() => appears(page, '.signoff-entry')));
  await step('Scroll it by 30,000 px', scroll, EDITS);
}
