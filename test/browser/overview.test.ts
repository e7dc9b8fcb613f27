import { afterAll, beforeAll, expect, it } from 'vitest';
import { makeDemo } from '../../scripts/demo/make-demo';
import { scratchFolder } from '../support/vault';
import { launchChromium } from './chromium';
import { button, pageOn } from './sign-off';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

it('the timeline’s labels start where their slots do, and a board breaks no word of a heading', async () => {
  const vault = scratchFolder();
  await makeDemo(vault);
  const page = await pageOn(browser, { vault, viewport: { width: 1500, height: 860 } });
  await button(page, 'Open overview').click();
  const heightOf = async (name) =>
    (await page.locator('.signoff-column-head', { hasText: name }).boundingBox()).height;
  expect(await heightOf('Accepted')).toBe(await heightOf('Deferred'));

  await page.getByRole('tab', { name: 'Timeline' }).click();
  const startsIn = (row) =>
    row.evaluate(({ children }) => [...children].map((el) => Math.round(el.getBoundingClientRect().left)));
  expect(await startsIn(page.locator('.signoff-axis'))).toEqual(
    await startsIn(page.locator('.signoff-track .signoff-slots').first()),
  );
});
