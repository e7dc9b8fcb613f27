import { expect, it, onTestFinished } from 'vitest';
import { CANONICAL, factVault } from '../support/facts';
import { HANDOFF } from '../support/records';
import { builtSignoffIn } from '../support/signoff';
import { launchChromium } from './chromium';
import { button, pageOn } from './sign-off';

it('a job goes from draft to done, and its dropped handoff to folded, as the gate goes from WARN to OK', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const vault = factVault(null);
  const signoff = builtSignoffIn(vault.root);
  await signoff('init');
  const page = await pageOn(browser, { vault: vault.root });
  const [dashboard, dialog] = [page.locator('.signoff-dashboard'), page.locator('.modal')];
  const as = async (agent, args, input) => (await signoff(`${args} --agent ${agent} --json`, { input })).json;
  const openTab = (name) => dashboard.getByRole('tab', { name }).click();
  const decide = async (label) => {
    await button(dashboard, label).click();
    await button(dialog, label).click();
  };
  const gateIs = async (status, label) => {
    await openTab('Health');
    const group = dashboard.locator('.signoff-group-head', { hasText: 'Freshness' });
    await dashboard.locator('.signoff-group-head').first().waitFor();
    if ((await group.getAttribute('aria-expanded')) === 'false') await group.click();
    await dashboard.locator('.signoff-domain').getByText(label, { exact: true }).waitFor();
    expect((await as('hermes', 'gate nginx')).domains).toMatchObject([{ domain: 'nginx', status }]);
    await openTab('Inbox');
  };

  const contract = {
    jobId: 'j1',
    intent: 'Move the blog',
    allowedActions: ['write_files'],
    workspace: 'work',
    domains: ['nginx'],
  };
  expect((await as('hermes', 'job create --file -', contract)).status).toBe('draft');
  await as('claude', 'job plan j1 --file -', { plan: ['Note the port'] });
  await decide('Approve');
  await dashboard.getByText('Nothing needs you').waitFor();
  await as('codex', 'job claim');
  expect((await as('codex', 'write work:Proxy --mode append --text Moved. --job j1')).outcome).toBe(
    'written',
  );
  await as('codex', 'job report j1 --file -', {
    summary: 'Moved',
    changedFiles: ['Work/Proxy.md'],
    checks: ['nginx -t'],
  });
  await decide('Accept');
  await dashboard.getByText('Nothing needs you').waitFor();
  expect((await as('codex', 'job show j1')).status).toBe('done');

  const facts = [{ key: 'blog.port', value: '8443', source_path: 'Work/Proxy.md' }];
  vault.write(
    'Signoff/handoffs/proxy.json',
    { ...HANDOFF, job: 'j1', domains: ['nginx'], facts },
    new Date(),
  );
  await dashboard.getByText('1 needs you').waitFor();
  await gateIs('WARN', 'Warning');
  await decide('Approve');
  await dialog.locator('.signoff-diff').getByText('blog.port').first().waitFor();
  expect(vault.paths()).not.toContain(CANONICAL);
  await button(dialog, 'Apply').click();
  await dashboard.getByText('Nothing needs you').waitFor();
  await gateIs('OK', 'OK');
  expect((await as('hermes', 'handoff list --status folded')).handoffs).toHaveLength(1);
  expect(vault.read(CANONICAL)).toMatch(/\| blog\.port \| 8443 \| nginx \|/);
});
