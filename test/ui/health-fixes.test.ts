// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { showHealth } from '../../src/core/app/health/show-health';
import { click, closes, eventually, pluginOn, shows, textOf } from '../support/plugin';
import { DAILY_MAP, scheduled } from '../support/schedules';
import { makeVault } from '../support/vault';

const DASHBOARD = '.signoff-dashboard';

describe('fixes in the Health tab', () => {
  it('moves a stray file after asking, and back from the Log tab', async () => {
    const map = { ...DAILY_MAP, routes: { scratch: 'Scratch' } };
    const { vault } = scheduled({ 'routes.json': map, 'fix.py': 'print()' });
    await pluginOn(vault);
    await click(DASHBOARD, 'Health');
    await click(DASHBOARD, 'Minor findings');
    await click(DASHBOARD, 'Move to scratch');
    await click('.modal', 'Move');
    await closes();
    expect(vault.paths('Scratch')).toEqual(['Scratch/fix.py']);
    await click(DASHBOARD, 'Log');
    await click(DASHBOARD, 'Undo');
    await eventually(() => expect(vault.read('fix.py')).toBe('print()'));
  });

  it('shows one row for a cause, repairs it with one click, and keeps minor findings folded', async () => {
    const vault = makeVault({
      'Home.md': '[[my-plan]] [[a]]',
      'a.md': '[[MY_PLAN]] [[Idea]]',
      'My Plan.md': 'x',
    });
    await pluginOn(vault);
    await click(DASHBOARD, 'Health');
    await shows(DASHBOARD, 'nearly its name.2 findings in 2 files');
    expect(textOf(DASHBOARD)).not.toContain('Idea');
    await click(DASHBOARD, 'Repair 2 links');
    await shows(DASHBOARD, 'Nothing to act on');
    expect(vault.read('a.md')).toBe('[[My Plan|MY_PLAN]] [[Idea]]');
    await click(DASHBOARD, 'Minor findings');
    await shows(DASHBOARD, 'Idea');
  });

  it('bounds a schedule to what it has touched, and reports a schedule that cannot be read', async () => {
    const { vault, add, run, write, show } = scheduled({ 'Signoff/schedules/Bad.md': '---\ncron: [\n---\n' });
    await add('nightly');
    await run('nightly', '12-25 22:15', { work: (id) => write('Free/Board', 'create', 'x', { run: id }) });
    expect((await vault.person(showHealth, { rule: 'invalid-record' })).findings).toMatchObject([
      { path: 'Signoff/schedules/Bad.md', severity: 'error' },
    ]);
    await pluginOn(vault);
    await click(DASHBOARD, 'Health');
    await click(DASHBOARD, 'Limit it to these');
    await eventually(async () => expect((await show('nightly')).writes).toHaveLength(1));
  });
});
