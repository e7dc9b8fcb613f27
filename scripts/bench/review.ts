import { appears, comesToRest, QUIET_MS, timeSteps } from './plugin-steps';

const FILES = 2000;
/** What one file call is taken to cost on a phone, in milliseconds. */
const PHONE_FILE_CALL_MS = 2;
const ROWS_OPENED = 5;

/** A Markdown table of the plugin alone, from its first snapshot to the undo of a set of 2,000 files. */
export function benchReview(vault: string, isPhone: boolean): Promise<string> {
  const options = isPhone ? { vault, mobile: true, fileCallDelay: PHONE_FILE_CALL_MS } : { vault };
  return timeSteps(options, async (page, step) => {
    const press = (name: string, within: string) =>
      page.locator(within).getByRole('button', { name }).first().dispatchEvent('click');
    await step('Enable, and the first snapshot', async () => {
      await page.evaluate('enablePlugin().then(() => host.runCommand("open-changes"))');
      await comesToRest(page);
    });
    await step('Idle', () => page.waitForTimeout(QUIET_MS));

    const paths = await page.evaluate<string[]>(
      `host.app.vault.getFiles().map(({ path }) => path).slice(0, ${FILES})`,
    );
    await step(`${FILES} notes change, each in its own way`, async () => {
      for (let at = 0; at < FILES; at += 100)
        await page.evaluate(
          `for (const path of ${JSON.stringify(paths.slice(at, at + 100))}) host.disk.append(path, '\\nAbout ' + path); host.settle()`,
        );
      await comesToRest(page);
      await page.getByText(/^Edited 2,?000 files/).waitFor();
    });
    await step('Open the review', () =>
      press('Outside Obsidian', '.signoff-set').then(() => appears(page, '.signoff-review-row')),
    );
    await step('It looks for like changes', () => comesToRest(page));
    let row = 0;
    await step(
      'Open a file',
      async () => {
        const item = page.locator('.signoff-review-row').nth(++row);
        await item.dispatchEvent('click');
        await page.waitForTimeout(100);
        await appears(page, '.signoff-review ins');
        if (isPhone) await page.locator('.signoff-review-back').dispatchEvent('click');
      },
      ROWS_OPENED,
    );
    await step('Ask to undo all', async () => {
      await press('Undo all', '.signoff-review');
      await appears(page, '.signoff-undo-files');
    });
    await step('Confirm it', async () => {
      await press('Undo', '.modal');
      await page.locator('.signoff-review').getByRole('status').getByText('Undone').waitFor();
    });
  });
}
