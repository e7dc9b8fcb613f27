import { afterAll, beforeAll, expect, it } from 'vitest';
import { en } from '../../src/locales/en';
import { expectedSlots, HOUR, playPlantedMonth } from '../support/planted-month';
import { scheduled } from '../support/schedules';
import { launchChromium } from './chromium';
import { button, pageOn, settled } from './sign-off';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function pageAt(vault, time) {
  const page = await pageOn(browser, {
    vault: vault.root,
    enable: false,
    viewport: { width: 1500, height: 900 },
  });
  await page.clock.setSystemTime(time);
  await page.evaluate('window.enablePlugin()');
  return page;
}

/** Reads a label such as "Missed, 9 Nov, 06:00, 2 runs, 4 missed" back. */
function slotOf(label) {
  const state = Object.entries(en.scheduleView.states).find(([, word]) => label?.startsWith(`${word},`))?.[0];
  const [, count, missed] = /(?:, (\d+) runs?)?(?:, (\d+) missed)?$/.exec(label ?? '');
  const isAlone = state !== undefined && !count && !missed;
  return {
    state: state === 'unchecked' ? 'ok' : state,
    count: Number(count ?? (isAlone && state !== 'missed')),
    missed: Number(missed ?? (isAlone && state === 'missed')),
  };
}

it('the timeline shows what happened in the simulation', { timeout: 600_000 }, async () => {
  const { vault, jobs, outage, end } = await playPlantedMonth({ seed: 20_261, days: 9 });
  const page = await pageAt(vault, end);
  await button(page, 'Open overview').click();
  await page.getByRole('tab', { name: 'Timeline' }).click();
  for (const [range, hours, past] of [
    ['24 hours', 1, 24],
    ['7 days', 6, 28],
  ]) {
    await button(page, range).click();
    const present = await page.evaluate((hours) => {
      const now = new Date();
      return now.setHours(now.getHours() - (now.getHours() % hours), 0, 0, 0);
    }, hours);
    const starts = Array.from({ length: past + 5 }, (_, at) => present + (at - past) * hours * HOUR);
    for (const job of jobs) {
      const labels = () =>
        page
          .getByRole('group', { name: job.name, exact: true })
          .evaluate(({ children }) => [...children].map((slot) => slot.querySelector('button')?.ariaLabel));
      await expect
        .poll(async () => (await labels()).map(slotOf), { message: `${job.name} in ${range}` })
        .toMatchObject(expectedSlots(job, starts, hours * HOUR, outage));
    }
  }
});

it('a failure shows its lines and leads to its changes, and an idle job takes a hint in one click', async () => {
  const { vault, add, run } = scheduled();
  await add('sync');
  await add('journal', { cron: '15 22 * * *', prompt: 'Add the day’s news to the daily note.' });
  const lines = [
    ...Array.from({ length: 40 }, (_, at) => `Fetching page ${at}`),
    'Traceback (most recent call last):',
    '  File "sync.py", line 9',
    "KeyError: 'token'",
  ];
  const summary = ['Exit code 1.', ...lines].join('\n');
  await run('sync', '12-25 22:15', {
    status: 'failed',
    summary,
    work: () => vault.write('Free/Half.md', 'Half'),
  });
  await run('journal', '12-25 22:16');
  const page = await pageAt(vault, Date.parse('2026-12-25T23:00+08:00'));
  const dashboard = page.locator('.signoff-dashboard');
  await dashboard.getByText("Failed: Exit code 1. KeyError: 'token'").waitFor();
  await button(dashboard, 'Show run').click();
  expect((await page.locator('.signoff-output').innerText()).split('\n').slice(-3)).toEqual(lines.slice(-3));
  await button(page, 'Show its changes').click();
  await page.locator('.signoff-review').getByText('Half').first().waitFor();

  await dashboard.getByRole('tab', { name: 'Schedules' }).click();
  await dashboard.getByText('Not checked').waitFor();
  await settled(page);
  await button(dashboard, 'Expect it to change the daily note').click();
  await dashboard.getByText('Said ok, but did not change daily.').waitFor();
});
