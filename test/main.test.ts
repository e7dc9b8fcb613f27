// @vitest-environment jsdom
import { describe, expect, it, vi } from 'vitest';
import { click, eventually, pluginOn, shows, textOf } from './support/plugin';
import { HANDOFF, plannedJob } from './support/records';
import { makeVault } from './support/vault';

const DASHBOARD = '.signoff-dashboard';
const DATA = '.obsidian/plugins/vault-signoff/data.json';

describe('the plugin', () => {
  it('reads nothing until the layout is ready, and fills a restored dashboard when it is revealed', async () => {
    const vault = makeVault();
    await plannedJob(vault);
    const restoredLeaves = [{ type: 'vault-signoff-dashboard', state: { tab: 'jobs' } }];
    const host = await pluginOn(vault, { userEnabled: false, coldStart: true, restoredLeaves });
    expect(textOf('.signoff-status-bar')).toBe('Nothing needs you');
    await host.finishStartup();
    await shows('.signoff-status-bar', '1 needs you');
    await host.runCommand('open-dashboard');
    await shows('.signoff-panel', 'Jobs1');
    expect(host.app.workspace.getLeavesOfType('vault-signoff-dashboard')).toHaveLength(1);
  });

  it('holds orphans back while Obsidian is indexing', async () => {
    const vault = makeVault({ 'Home.md': '[[Plan]]', 'Plan.md': 'Launch' });
    const host = await pluginOn(vault, {
      userEnabled: false,
      coldStart: true,
      indexedBefore: false,
      indexDelay: 600_000,
    });
    await host.finishStartup();
    await host.runCommand('check-health');
    await shows('.signoff-panel', 'still indexing');
    expect(textOf('.signoff-panel')).not.toContain('Orphans');
    await host.settle();
    await shows('.signoff-panel', 'No findings');
  });

  it('writes nothing by being enabled, or when notes arrive', async () => {
    const vault = makeVault({ 'Home.md': '' });
    await (await pluginOn(vault)).runCommand('check-health');
    await shows('.signoff-panel', 'No findings');
    vault.write('Synced.md', '![[x.png]]');
    await shows('.signoff-panel', 'Synced');
    expect(vault.paths()).toEqual(['Home.md', 'Synced.md']);
  });

  it('does not take in a note while the person is writing it', async () => {
    const path = 'Signoff/jobs/Mine.md';
    const vault = makeVault({ [path]: '', 'Home.md': '' });
    const host = await pluginOn(vault);
    await host.openNote(path);
    vault.write(path, '## Intent\nTidy the', new Date(0));
    await shows(DASHBOARD, 'Tidy the');
    vault.write(path, '## Intent\nTidy the board', new Date(0));
    await shows(DASHBOARD, 'Tidy the board');
    await host.openNote('Home.md');
    await eventually(() =>
      expect(vault.paths('Signoff/jobs')).toEqual([path, expect.stringMatching(/Tidy the board.*\.md$/)]),
    );
  });

  it('falls back setting by setting, and keeps keys that it does not know', async () => {
    const vault = makeVault({
      [DATA]: { takeInDrops: false, snoozeDays: -3, later: 1 },
      'Signoff/handoffs/a.json': HANDOFF,
    });
    const host = await pluginOn(vault);
    await shows('.signoff-status-bar', '1 needs you');
    host.openSettings().querySelector('.checkbox-container').click();
    await eventually(() => expect(document.querySelector('.signoff-status-bar').style.display).toBe('none'));
    expect(JSON.parse(vault.read(DATA))).toEqual({
      announceArrivals: true,
      markUnreviewed: true,
      showStatusBar: false,
      takeInDrops: false,
      snoozeDays: 30,
      later: 1,
    });
    expect(vault.paths()).toEqual(['Signoff/handoffs/a.json']);
  });

  it('shows the command that connects agents, ready to copy', async () => {
    const field = (await pluginOn(makeVault())).openSettings().querySelector('input[readonly]');
    field.focus();
    expect(field.value.slice(field.selectionStart, field.selectionEnd)).toBe('signoff install');
  });

  it('leaves no dialog open and reads no more once it is switched off', async () => {
    const vault = makeVault();
    await plannedJob(vault);
    const host = await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await shows('.modal', 'Upload');
    await host.unloadPlugin();
    const reads = vi.spyOn(host.app.vault, 'readBinary');
    await plannedJob(vault, { jobId: 'j2' });
    await host.settle();
    expect([document.querySelector('.modal, .signoff, .signoff-status-bar'), reads.mock.calls]).toEqual([
      null,
      [],
    ]);
  });
});
