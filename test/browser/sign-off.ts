import { expect, onTestFinished } from 'vitest';
import { HANDOFF } from '../support/records';
import { builtSignoffIn } from '../support/signoff';
import { openVault } from './chromium';

/** A page that is closed when the test ends, and fails it if anything was thrown there. */
export async function pageOn(browser, options) {
  const { page, errors, close } = await openVault(browser, options);
  onTestFinished(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  return page;
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** A link that Health reports by default, in a row of its own: to a dated note, in a folder that is missing. */
export const deadLink = (folder) => `[[${folder}/Plan 2026-01-01]]`;

/** Waits until a press would have had its effect, and until what has just appeared may be decided. */
export async function settled(page) {
  // The first round waits for the write, and the second for the debounced reading that follows it.
  for (const pause of [100, 400]) {
    await page.waitForTimeout(pause);
    await page.evaluate('host.settle()');
  }
  await page.waitForFunction(() => !document.querySelector('.signoff [aria-disabled]'));
}

/** The whole round: set up, two agents hand something in, and the person signs off on both without a reload. */
export async function setUpAndSignOff(browser, vault) {
  const signoff = builtSignoffIn(vault.root);
  const page = await pageOn(browser, { vault: vault.root });
  const [dashboard, dialog] = [page.locator('.signoff-dashboard'), page.locator('.modal')];
  await button(dashboard, 'Set up this vault').click();
  await button(dialog, 'Set up').click();
  await dialog.waitFor({ state: 'detached' });

  const contract = { jobId: 'j1', intent: '整理收件箱', allowedActions: ['write_files'], plan: ['Sort'] };
  await signoff('job create --file - --agent hermes', { input: contract });
  vault.write('Signoff/handoffs/proxy.json', HANDOFF);
  await dashboard.getByText('2 need you').waitFor();

  await button(dashboard.locator('li', { hasText: contract.intent }), 'Approve').click();
  await button(dialog, 'Approve').click();
  await dashboard.getByText('1 needs you').waitFor();

  await button(dashboard, HANDOFF.summary).click();
  await button(page.locator('.signoff-bar'), 'Approve').click();
  await button(dialog, 'Approve').click();
  await page.locator('.signoff-bar').getByText('Accepted').waitFor();
  await dashboard.getByText('Nothing needs you').waitFor();

  await dashboard.getByRole('tab', { name: 'Log' }).click();
  const onScreen = async () => (await dashboard.locator('.signoff-entry-who').allTextContents()).slice(0, 5);
  await expect
    .poll(onScreen)
    .toEqual([
      'You approved',
      'You approved',
      'codex dropped a handoff',
      'signoff set up',
      'hermes created a job',
    ]);
  const { entries } = (await signoff('log --limit 5 --json')).json;
  expect(entries.map(({ action }) => action)).toEqual([
    'handoff.approve',
    'job.approve',
    'handoff.drop',
    'setup',
    'job.create',
  ]);
  const job = (await signoff('job show j1 --json')).json;
  expect([job.status, job.trail.at(-1).by]).toEqual(['queued', 'person']);
}
