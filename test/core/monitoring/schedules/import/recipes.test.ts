import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../../../src/core/app/health/show-health';
import { addRecipe } from '../../../../../src/core/assistant/routines/add-recipe';
import { NIGHTLY, stripOf, withHermes } from '../../../../support/hermes';

describe('a recipe that is registered with Hermes and imported', () => {
  it('stays one schedule with its surface, and each firing one run', async () => {
    const { vault, write, at, start, finish, hermes, importHermes, list } = withHermes(
      {
        name: 'morning-note',
      },
      {},
      'hermes',
    );
    await vault.as('hermes')(addRecipe, { recipe: 'morning-note' });
    await importHermes('12-25 19:00');
    const fire = async (day, work, ending) => {
      at(`${day} 22:15:10`);
      await work((await start('morning-note')).id);
      hermes.run(NIGHTLY.id, `${day} 22:15`, ending);
      await importHermes(`${day} 22:20`);
    };
    await fire('12-25', (run) => write('daily', 'append', 'x', { run }).then(() => finish('morning-note')));
    await fire('12-26', () => finish('morning-note', { status: 'quiet' }));
    await fire('12-27', () => undefined, { error: 'Out of credit' });
    const { schedules } = await list();
    expect(schedules).toMatchObject([{ name: 'morning-note', scheduler: 'hermes', expects: ['daily'] }]);
    expect(stripOf(schedules[0])).toEqual(['ok', 'quiet', 'failed']);
  });
});

it("an import records how full Hermes's memory is, and none of its text", async () => {
  const { vault, disk, importHermes } = withHermes();
  disk.write('.hermes/memories/MEMORY.md', '私'.repeat(2000));
  await importHermes();
  expect((await vault.person(showHealth, { rule: 'hot-memory-full' })).findings).toMatchObject([
    { subject: 'hermes:memory' },
  ]);
  expect(JSON.stringify(vault.snapshot())).not.toContain('私');
});
