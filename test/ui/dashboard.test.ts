// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { showHealth } from '../../src/core/app/health/show-health';
import { listJobs } from '../../src/core/review/jobs/operations';
import { addLogEntry } from '../../src/core/writes/log/operations';
import { press, textsOf } from '../host/fixture';
import { click, closes, eventually, fill, pluginOn, shows, textOf } from '../support/plugin';
import { HANDOFF, plannedJob } from '../support/records';
import { makeVault } from '../support/vault';

const DASHBOARD = '.signoff-dashboard';
const PANEL = '.signoff-panel';

describe('the dashboard', () => {
  it('leads through set-up, and shows the result first', async () => {
    const vault = makeVault({ '01 Daily/2026-12-01.md': '', '项目/a.md': '' });
    await pluginOn(vault);
    await click(DASHBOARD, 'Set up this vault');
    await shows('.modal', 'May add lines');
    await click('.modal', 'Ask me first');
    await eventually(() => expect(textOf('.modal')).not.toContain('May add lines'));
    expect(vault.paths()).toHaveLength(2);
    await click('.modal', 'Set up');
    await eventually(() => expect(textOf(DASHBOARD)).not.toContain('Set up this vault'));
    expect(JSON.parse(vault.read('routes.json')).routes.项目.write).toBe('propose');
  });

  it('follows what agents write to the disk, in the status bar too', async () => {
    const vault = makeVault();
    await pluginOn(vault);
    await shows(DASHBOARD, 'Nothing needs you');
    await plannedJob(vault);
    vault.write('Signoff/handoffs/a.json', HANDOFF);
    await shows('.signoff-status-bar', '2 need you');
    await eventually(() => expect(vault.paths('Signoff/handoffs')).toHaveLength(2));
    await shows(DASHBOARD, 'Logged today: codex 1, hermes 1');
  });

  it('reloads the policy when the route map changes, and lets a broken one be mended', async () => {
    const vault = makeVault({ 'routes.json': '{}' });
    await plannedJob(vault, { allowedActions: ['run_tests'] });
    await pluginOn(vault);
    await shows(DASHBOARD, 'Nothing needs you');
    vault.write('routes.json', '{"policy": {"actions" {}}}');
    await shows(DASHBOARD, 'line 1, column 23: A colon is missing.');
    await click(DASHBOARD, 'Open routes.json');
    await fill('.modal textarea', '{"policy": {"actions": {"run_tests": "high"}}}');
    await click('.modal', 'Save');
    await shows(DASHBOARD, 'needs a new approval');
  });

  it('moves between tabs with the arrow keys', async () => {
    await pluginOn(makeVault());
    await shows(DASHBOARD, 'Nothing needs you');
    document.querySelector('[role=tab]').focus();
    press('ArrowLeft');
    await shows(PANEL, 'The log is empty');
    expect(document.activeElement.textContent).toBe('Log');
  });
});

describe('the Health tab', () => {
  const STALE = '---\n# mine\nstatus: active\nupdated: 2020-01-01\n---\n[[Home]]';
  const files = {
    'routes.json': { archive: 'Archive' },
    'Home.md': '[[Plan]] [[Blank]]',
    'Work/Plan.md': STALE,
    'Blank.md': '',
    'Lost.md': 'x',
  };
  const findingsOf = async (vault) => (await vault.person(showHealth)).findings.map(({ rule }) => rule);
  async function open(vault) {
    const host = await pluginOn(vault, { userEnabled: false });
    await host.runCommand('check-health');
    return host;
  }

  it('marks a note as still valid, and touches nothing else in it', async () => {
    const vault = makeVault(files);
    await open(vault);
    await click(PANEL, 'Still valid');
    await shows(PANEL, '1 finding in');
    expect(vault.read('Work/Plan.md').replace(/last_verified: [\d-]{10}\n/, '')).toBe(STALE);
  });

  it.each(['Snooze for 30 days', 'Ignore'])(
    'keeps "%s" in the vault, for the command too',
    async (choice) => {
      const vault = makeVault(files);
      await open(vault);
      await click(PANEL, 'Next steps');
      await click('.menu', choice);
      await click(PANEL, 'Snoozed and ignored');
      expect(await findingsOf(vault)).toEqual(['empty-note', 'orphan']);
      await click(PANEL, 'Show again');
      await shows(PANEL, '2 findings in');
    },
  );

  it('archives after asking, and the Log tab restores', async () => {
    const vault = makeVault(files);
    const host = await open(vault);
    await host.settle();
    await click(PANEL, 'Next steps');
    await click('.menu', 'Archive');
    await shows('.modal', 'Work/Plan.md moves into Archive');
    expect(vault.paths('Archive')).toEqual([]);
    await click('.modal', 'Archive');
    await closes();
    expect([vault.paths('Archive'), await findingsOf(vault)]).toEqual([
      ['Archive/Work/Plan.md'],
      ['empty-note', 'orphan'],
    ]);
    await click(DASHBOARD, 'Log');
    // A note is not moved while Obsidian is indexing.
    await host.settle();
    await click(PANEL, 'Restore');
    await eventually(() => expect(vault.read('Work/Plan.md')).toBe(STALE));
  });

  it('counts and filters many findings, and draws only a screenful', async () => {
    await open(
      makeVault(
        Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`Note ${at}.md`, `[[#Call ${at}]]`])),
      ),
    );
    await shows(PANEL, '300 findings in 300 notes');
    await click(PANEL, 'Broken links to headings300');
    await shows(PANEL, 'Note 100');
    expect(textsOf('.signoff-item-title').length).toBeLessThan(30);
    await fill(`${PANEL} input`, 'note 299 call');
    expect(textsOf('.signoff-item-title')).toEqual(['Note 299']);
  });

  it('filters by a rule’s name as it is shown, and without accents', async () => {
    await open(makeVault({ 'Đà Nẵng.md': 'x', 'Home.md': '[[Gone]] [[Home 2]]', 'Home 2.md': '[[Home]]' }));
    for (const [typed, title] of [
      ['da NANG', 'Đà Nẵng'],
      ['broken links', 'Home'],
    ]) {
      await fill(`${PANEL} input`, typed);
      await eventually(() => expect(textsOf('.signoff-item-title')).toEqual([title]));
    }
  });

  it('names a note whose properties are invalid, which the cache does not', async () => {
    await open(makeVault({ 'Home.md': '---\na: [\n---\n', 'Map.canvas': '{' }));
    await shows(PANEL, 'Unreadable files2');
  });
});

describe('the Log tab', () => {
  it('filters by agent, path and day, and opens a path', async () => {
    const vault = makeVault({ 'Plan.md': '' });
    vault.setNow('2026-06-01T12:00:00Z');
    await vault.as('codex')(addLogEntry, { text: 'One', paths: ['Plan.md'] });
    vault.setNow('2026-06-03T12:00:00Z');
    await vault.as('hermes')(addLogEntry, { text: 'Two' });
    const host = await pluginOn(vault);
    await click(DASHBOARD, 'Log');
    const filtered = async (selector, value, expected) => {
      await fill(`${PANEL} ${selector}`, value);
      await eventually(() => expect(textsOf('.signoff-entry .signoff-item-text')).toEqual(expected));
    };
    await filtered('select', 'hermes', ['Two']);
    await filtered('[type=search]', 'plan', []);
    await click(PANEL, 'Clear filters');
    await filtered('[type=date]', '2026-06-01', ['One']);
    await click(PANEL, 'Plan.md');
    await eventually(() => expect(host.app.workspace.getActiveFile()?.path).toBe('Plan.md'));
  });
});

describe('the palette', () => {
  it('makes a job and opens its note', async () => {
    const vault = makeVault();
    await (await pluginOn(vault)).runCommand('new-job');
    await fill('.modal textarea', 'Dọn dẹp ghi chú');
    await click('.modal', 'Write files');
    await click('.modal', 'Create job');
    await shows('.signoff-bar', 'Draft');
    expect((await vault.person(listJobs)).jobs).toMatchObject([
      { intent: 'Dọn dẹp ghi chú', allowedActions: ['read_files'] },
    ]);
  });

  it('adds a log entry about the open note', async () => {
    const vault = makeVault({ 'Plan.md': '' });
    const host = await pluginOn(vault);
    await host.openNote('Plan.md');
    await host.runCommand('add-log-entry');
    await fill('.modal textarea', 'Reread it');
    await click('.modal .modal-button-container', 'Add');
    await closes();
    expect(vault.read(vault.paths('Signoff')[0])).toContain('Reread it · by `person` · path `Plan.md`');
  });

  it('finds a route without its accents', async () => {
    const host = await pluginOn(makeVault({ 'routes.json': { work: 'Dự án', misc: 'Misc' } }));
    await shows(DASHBOARD, 'Nothing needs you');
    await host.runCommand('go-to-route');
    await fill('.prompt input', 'du an');
    await eventually(() => expect(textsOf('.suggestion-item')).toEqual(['work: Dự án']));
  });

  it("goes to a route, and through a folder's notes", async () => {
    const host = await pluginOn(makeVault({ 'routes.json': { work: 'Work' }, 'Work/Plan.md': '' }));
    await shows(DASHBOARD, 'Nothing needs you');
    await host.runCommand('go-to-route');
    for (const option of ['work: Work', 'Plan']) {
      await eventually(() => expect(textsOf('.suggestion-item')).toEqual([option]));
      press('Enter');
    }
    await eventually(() => expect(host.app.workspace.getActiveFile()?.path).toBe('Work/Plan.md'));
  });
});
