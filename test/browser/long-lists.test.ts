import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { formatLogEntry } from '../../src/core/writes/log/log-entry';
import { makeVault } from '../support/vault';
import { launchChromium, openVault } from './chromium';
import { deadLink } from './sign-off';

const COUNT = 20_000;
const range = (length) => Array.from({ length }, (_, at) => at);

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function open(files, tab) {
  const { page, errors, close } = await openVault(browser, { vault: makeVault(files).root, copy: true });
  onTestFinished(close);
  await page.getByRole('tab', { name: tab }).click();
  const panel = page.locator('.signoff-panel');
  const scrollTo = (share) => panel.evaluate((el, to) => el.scrollTo(0, el.scrollHeight * to), share);
  /** The text of the row at a height of the screen, which is empty where a gap shows. */
  const textAt = (y) =>
    panel.evaluate((el, at) => {
      const { left, top } = el.getBoundingClientRect();
      const row = document.elementFromPoint(left + 40, top + at).closest('.signoff-row');
      return row && !row.querySelector('.signoff-row') ? row.textContent : '';
    }, y);
  return { page, errors, scrollTo, textAt, rows: () => page.locator('.signoff-row').count() };
}

it('of 20,000 findings only those in sight are drawn, and they hold still through an update', async () => {
  const links = (note) => range(100).map((at) => deadLink(`Gone ${note} ${at}`));
  const notes = range(COUNT / 100).map((at) => [`Note ${String(at).padStart(3, '0')}.md`, links(at).join()]);
  const { page, errors, scrollTo, textAt, rows } = await open(Object.fromEntries(notes), 'Health');
  await page.getByRole('button', { name: /Broken links\s*20,000/ }).click();
  await scrollTo(0.5);
  await expect.poll(() => textAt(300)).toMatch(/Note (?:09|10)\d/);
  expect(await rows()).toBeLessThan(40);

  const before = await textAt(300);
  await page.evaluate('host.disk.write("Note 000.md", "x")');
  await expect
    .poll(() => page.locator('.signoff-group-head').first().textContent(), { timeout: 15_000 })
    .toContain('19,900');
  expect(await textAt(300)).toBe(before);
  expect(errors).toEqual([]);
});

it('Tab goes through a long list without skipping a row', async () => {
  const { page } = await open(
    {
      'Note.md': range(500)
        .map((at) => deadLink(`Gone ${at}`))
        .join(),
    },
    'Health',
  );
  await page.getByRole('button', { name: /Broken links/ }).click();
  const places = new Set();
  for (let press = 0; press < 90; press++) {
    await page.keyboard.press('Tab');
    places.add(
      await page.evaluate(() => Number(document.activeElement.closest('.signoff-row').ariaPosInSet)),
    );
  }
  expect(places.size).toBeGreaterThan(20);
  expect([...places]).toEqual(range(places.size).map((at) => at + 1));
});

it('of 20,000 log lines only those in sight are drawn, down to the oldest', async () => {
  const days = range(COUNT / 200).map((day) => {
    const start = Date.parse('2026-06-01T05:00:00Z') + day * 86_400_000;
    const lines = range(200).map((at) =>
      formatLogEntry({
        id: `${day}-${at}`,
        at: new Date(start + at * 1000).toISOString(),
        agent: 'codex',
        action: 'note',
        paths: [],
        summary: `Entry ${day * 200 + at}.`,
      }),
    );
    return [`Signoff/logs/${new Date(start).toISOString().slice(0, 10)} codex device01.md`, lines.join('\n')];
  });
  const { page, errors, scrollTo, textAt, rows } = await open(Object.fromEntries(days), 'Log');
  await page.getByText(`Entry ${COUNT - 1}.`).waitFor();
  const isAtOldest = async () => {
    await scrollTo(1);
    return page.getByText('Entry 0.').isVisible();
  };
  await expect.poll(isAtOldest, { timeout: 15_000 }).toBe(true);
  await scrollTo(0.5);
  await expect.poll(() => textAt(300), { timeout: 15_000 }).toContain('Entry');
  expect(await rows()).toBeLessThan(50);
  expect(errors).toEqual([]);
});
