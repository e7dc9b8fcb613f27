import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium } from '../browser/chromium';
import { pageOn, setUpAndSignOff } from '../browser/sign-off';
import { builtSignoffIn } from '../support/signoff';
import { unpack, VAULTS } from './unpack';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

it('garden is set up, and a job and a dropped handoff are signed off', async () => {
  await setUpAndSignOff(browser, unpack('garden'));
});

it("the links of tasks-demo equal the real Obsidian's", async () => {
  const vault = unpack('tasks-demo');
  expect((await builtSignoffIn(vault.root)('links --json')).json).toEqual({
    resolved: JSON.parse(vault.read('../resolvedLinks.json')),
    unresolved: JSON.parse(vault.read('../unresolvedLinks.json')),
  });
});

describe.each(VAULTS)('in %s', (name) => {
  it('plugin and command report the same findings, before and after set-up', async () => {
    const vault = unpack(name);
    const signoff = builtSignoffIn(vault.root);
    const page = await pageOn(browser, { vault: vault.root });
    await page.getByRole('tab', { name: 'Health' }).click();
    await page.getByRole('button', { name: 'Scan all notes for secrets' }).click();
    // The tab draws a page at a time, so the whole list is taken from what it draws from.
    const inPlugin = () =>
      page.evaluate(() => {
        const [{ view }] = window.host.app.workspace.getLeavesOfType('vault-signoff-dashboard');
        const { notes, findings = [] } = view.ui.monitor.snapshot.health ?? {};
        return { notes, findings: findings.map(({ fixes, ...finding }) => finding) };
      });
    for (const command of ['status', 'init']) {
      await signoff(command);
      const { notes, findings } = (await signoff('health --json')).json;
      // The plugin leaves out the ids of memory entries, which only agents need.
      for (const finding of findings) finding.message = finding.message.replace(/" \([\da-f]{8}\)/g, '"');
      expect(findings.length).toBeGreaterThan(0);
      await expect.poll(inPlugin, { timeout: 30_000, interval: 500 }).toEqual({ notes, findings });
    }
  });

  it('set-up changes no note, breaks no route, and does nothing the second time', async () => {
    const vault = unpack(name);
    const signoff = builtSignoffIn(vault.root);
    const before = vault.snapshot();
    await signoff('init');
    const after = vault.snapshot();
    expect(Object.keys(before).filter((path) => after[path] !== before[path])).toEqual([]);
    const rules = (await signoff('health --json')).json.findings.map(({ rule }) => rule);
    expect(rules.filter((rule) => ['broken-route', 'stale-instruction'].includes(rule))).toEqual([]);
    expect((await signoff('init --json')).json.changes).toEqual([]);
  });
});
