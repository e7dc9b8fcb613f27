import { describe, expect, it } from 'vitest';
import { writeHealthReport } from '../../../src/core/app/health/health-report';
import { showHealth } from '../../../src/core/app/health/show-health';
import { applySetup } from '../../../src/core/app/setup/operations';
import { writeNote } from '../../../src/core/app/write';
import { addRecipe } from '../../../src/core/assistant/routines/add-recipe';
import { RECIPE_NAMES } from '../../../src/core/assistant/routines/recipes';
import { firstHermesHit } from '../../../src/core/health/instruction-risks';
import { checkSchedules } from '../../../src/core/monitoring/schedules/status/check-schedules';
import { makeVault } from '../../support/vault';
import { dailyVault } from './daily/days';

async function starter(preset = 'assistant') {
  const vault = makeVault();
  await vault.person(applySetup, { preset });
  vault.edit('routes.json', (text) =>
    text.replace('"policy": {}', '"policy": {"timezone": "Asia/Shanghai"}'),
  );
  const hermes = vault.as('hermes');
  const findings = async () => (await hermes(showHealth)).findings.map(({ rule, path }) => `${rule} ${path}`);
  return { vault, hermes, findings };
}

describe('recipes', () => {
  it.each(['assistant', 'numbered'])('all fit the %s starter, and raise no finding', async (preset) => {
    const { vault, findings } = await starter(preset);
    for (const recipe of RECIPE_NAMES) {
      const added = await vault.as('unknown')(addRecipe, { recipe, machineZone: 'UTC' });
      expect(added).toMatchObject({
        name: recipe,
        owner: 'hermes',
        state: 'new',
        timezone: 'Asia/Shanghai',
        closedRoutes: [],
      });
      expect(added.prompt).toContain('as quiet');
      expect(firstHermesHit(added.prompt)).toBeUndefined();
    }
    const context = await vault.context();
    const { statuses } = await checkSchedules(context);
    expect(statuses).toHaveLength(9);
    expect(await findings()).toEqual([]);
  });

  it('take what is given in place of their defaults, and hold a run to their surface', async () => {
    const { hermes } = await starter();
    const added = await hermes(addRecipe, {
      recipe: 'news-digest',
      name: 'Rust news',
      topic: 'Rust',
      every: '6h',
    });
    expect(added).toMatchObject({
      cron: undefined,
      duty: 'follow the news: Rust',
      writes: ['daily', 'digests'],
      expects: ['digests'],
    });
    expect(added.prompt).toContain('Your subject: Rust');
    await expect(
      hermes(writeNote, { target: 'work:A.md', mode: 'create', text: 'x', run: added.id }),
    ).rejects.toMatchObject({ code: 'refused' });
  });

  it('add a missing route, and say where the owner may not write', async () => {
    expect((await dailyVault().hermes(addRecipe, { recipe: 'weekly-review' })).closedRoutes).toEqual([
      'reports',
    ]);
    const { hermes } = await starter();
    expect((await hermes(addRecipe, { recipe: 'weekly-review', owner: 'codex' })).closedRoutes).toEqual([
      'daily',
      'reports',
    ]);
  });
});

describe('the health report', () => {
  it('changes no finding, also once the notes that it names are gone', async () => {
    const { vault, hermes, findings } = await starter();
    vault.write('Work/Lone (1) 计划.md', '![[nowhere.png]]\n');
    const before = await findings();
    expect(before).toHaveLength(2);
    const { path, counts, changes } = await hermes(writeHealthReport);
    expect([path, counts, changes]).toEqual([
      'Reports/Health 2026-12-25.md',
      { 'broken-link': 1, orphan: 1 },
      null,
    ]);
    expect(vault.read(path)).toContain('file=Work%2FLone%20%281%29');
    expect(await findings()).toEqual(before);
    vault.remove('Work/Lone (1) 计划.md');
    expect(await findings()).toEqual([]);
  });

  it('gives the change since the last one, and lists ten findings of a rule', async () => {
    const { vault, hermes } = await starter();
    vault.edit('Home.md', (text) => `${text}[[Nowhere]]\n`);
    await hermes(writeHealthReport);
    vault.edit('Home.md', (text) => text.replace('[[Nowhere]]', ''));
    for (let at = 0; at < 12; at++) vault.write(`Personal/${at}.md`, `[[${at}/Call of 2026-01-01]]`);
    vault.setNow('2027-01-01T10:00:00Z');
    const { path, changes } = await hermes(writeHealthReport);
    expect(changes).toEqual({ orphan: 12, 'broken-link': 11 });
    expect(vault.read(path)).toContain(
      '| broken-link | 12 | +11 |\n| orphan | 12 | +12 |\n| **All** | 24 | +23 |',
    );
    expect(vault.read(path)).toContain('counted but not listed: 12.');
    expect(vault.read(path).match(/^- \[Personal/gm)).toHaveLength(10);
  });

  it("is one note a day, which keeps the person's remarks", async () => {
    const { vault, hermes } = await starter();
    const { path } = await hermes(writeHealthReport);
    const before = vault.snapshot();
    expect((await hermes(writeHealthReport)).id).toBeNull();
    expect(vault.snapshot()).toEqual(before);

    vault.edit(path, (text) => `${text}\nLooks fine.\n`);
    vault.write('Personal/Lone.md', 'x');
    expect(await hermes(writeHealthReport)).toMatchObject({
      outcome: 'written',
      path,
      changes: { orphan: 1 },
    });
    expect(vault.paths('Reports')).toEqual([path]);
    expect(vault.read(path)).toContain('Looks fine.\n\n## Checked at 18:00');
    expect(vault.read('Daily/2026-12-25.md').match(/\[\[/g)).toHaveLength(1);
  });

  it('is not linked while it is only proposed, but by the next run once it is there', async () => {
    const { vault, hermes, findings } = await starter();
    expect((await vault.as('codex')(writeHealthReport)).outcome).toBe('proposed');
    expect(vault.paths('Daily')).toEqual([]);
    vault.write('Reports/Health 2026-12-18.md', 'Approved later.\n');
    expect((await hermes(writeHealthReport)).counts).toEqual({});
    expect(await findings()).toEqual([]);
  });
});
