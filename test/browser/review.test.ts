import { afterAll, beforeAll, expect, it } from 'vitest';
import { makeAccidentVault, SHOWPIECE } from '../../scripts/demo/accident';
import { makeVault, scratchFolder, vaultAt } from '../support/vault';
import { launchChromium } from './chromium';
import { reviewAccident } from './review-accident';
import { button, pageOn, settled } from './sign-off';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function afterAccident() {
  const vault = vaultAt(scratchFolder());
  await makeAccidentVault(vault.root);
  const page = await pageOn(browser, { vault: vault.root });
  await page.locator('.signoff-set.is-open').waitFor();
  return { vault, page, review: page.locator('.signoff-review') };
}

it.each([{ mobile: false }, { mobile: true }])('an accident is put right: %j', (options) => {
  const names = Array.from({ length: 50 }, (_, at) => `Note ${at + 10}`);
  const textOf = (name) =>
    `---\ntags: [a]\n---\n${Array.from({ length: 14 }, (_, at) => `Line ${at} of ${name}.\n`).join('')}`;
  const vault = makeVault({
    'index.md': names.map((name) => `- [[${name}]], and what it is about\n`).join(''),
    ...Object.fromEntries(names.map((name) => [`Wiki/${name}.md`, textOf(name)])),
  });
  return reviewAccident(browser, vault, options);
});

it('a file is restored, a hunk undone and another kept, by keyboard alone', async () => {
  const { vault, page, review } = await afterAccident();
  const key = async (name) => {
    await settled(page);
    await page.keyboard.press(name);
  };
  const chosen = () => review.locator('.signoff-review-list [aria-current="true"]').textContent();
  await page.evaluate("host.runCommand('review-next')");
  await review.getByText('Same change in 11 files').waitFor();
  await key('u');
  await expect.poll(chosen).toContain('Worked examples');
  await key('a');
  await expect.poll(chosen).toContain('index');
  while (!(await chosen()).includes('Spaced repetition')) await page.keyboard.press('j');
  await review.locator('[data-hunk]', { hasText: 'reviewed' }).waitFor();
  for (const name of ['n', 'a', 'n', 'u']) await key(name);
  await review.locator('[data-hunk]', { hasText: 'Undone' }).waitFor();

  expect(vault.paths('Wiki')).toContain('Wiki/Memory palace.md');
  expect(vault.paths('Wiki')).not.toContain('Wiki/Worked examples.md');
  expect(vault.read(SHOWPIECE)).toMatch(/status: reviewed[^]*far longer than[^]*Testing effect/);
});

it('a mark in the margin stands beside each changed paragraph, opens its diff, and goes once it is kept', async () => {
  const { page, review } = await afterAccident();
  const openNote = () => page.evaluate((path) => window.host.openNote(path, 'live-preview'), SHOWPIECE);
  await openNote();
  const line = page.locator('.cm-line:visible', { hasText: 'Reviewing a fact' });
  const marks = page.locator('.signoff-mark:visible');
  await marks.first().waitFor();
  const { x, y, height } = await line.boundingBox();
  const boxes = await Promise.all((await marks.all()).map((mark) => mark.boundingBox()));
  const beside = boxes.find((box) => Math.abs(box.y - y) < 3);
  expect([beside.x < x, Math.round(beside.height)]).toEqual([true, Math.round(height)]);

  await page.mouse.click(beside.x + beside.width / 2, y + height / 2);
  await review.locator('.signoff-review-file-name', { hasText: 'Spaced repetition.md' }).waitFor();
  await button(review.locator('.signoff-review-file-head'), 'Keep').click();
  await review.locator('.signoff-review-row', { hasText: 'Kept' }).waitFor();
  await openNote();
  await line.first().waitFor();
  await settled(page);
  expect(await marks.count()).toBe(0);
});
