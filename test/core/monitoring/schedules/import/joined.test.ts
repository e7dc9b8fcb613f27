import { describe, expect, it } from 'vitest';
import { runAudit } from '../../../../../src/core/app/changes/run-audit';
import { finishRun, startRun } from '../../../../../src/core/monitoring/schedules/runs/operations';
import { cron, NIGHTLY, stripOf, withHermes } from '../../../../support/hermes';

const { id } = NIGHTLY;
const operations = { start: startRun, finish: finishRun };

/** The job reports under its owner's name, which its imported runs have too. */
async function reporting(fields = {}) {
  const world = withHermes(fields);
  const { vault, at, show } = world;
  await world.importHermes('12-25 22:11');
  return {
    ...world,
    report: (verb, time, input = {}) => (
      at(`12-25 ${time}`),
      vault.as('hermes')(operations[verb], { name: 'nightly', ...input })
    ),
    strip: async () => stripOf(await show('nightly')),
  };
}

describe('a run that is both reported and imported', () => {
  describe.each(
    [
      ['start', 'finish'],
      ['finish'],
      ['start'],
      ['start', 'start', 'finish'],
      ['start', 'import', 'finish'],
      ['import', 'start', 'finish', 'import'],
      ['import', 'finish'],
    ].map((steps) => [steps]),
  )('after %j', (steps) => {
    it.each([
      [{}, 'ok'],
      [{ undelivered: 'Chat not found' }, 'failed'],
      [{ error: 'Out of credit' }, 'failed'],
    ])('counts once, and with %j is %s', async (ending, state) => {
      const { hermes, importHermes, report, strip } = await reporting();
      hermes.begin(id, '12-25 22:15');
      for (const [at, step] of steps.entries())
        await (step === 'import' ? importHermes(`12-25 22:15:1${at}`) : report(step, `22:15:1${at}`));
      if (steps.includes('import')) expect(await strip()).toEqual(['ok']);
      hermes.end(id, '12-25 22:16', ending);
      await importHermes('12-25 22:20');
      expect(await strip()).toEqual([state]);
    });
  });

  it('is stuck, and then failed, when its scheduler never ends it', async () => {
    const { hermes, importHermes, report, strip } = await reporting();
    hermes.begin(id, '12-25 22:15');
    await report('start', '22:15:10');
    await importHermes('12-25 22:15:20');
    expect(await strip()).toEqual(['running']);
    await report('finish', '22:15:30');
    await importHermes('12-26 08:00');
    expect(await strip()).toEqual(['stuck']);
    hermes.set(id, { fire_claim: null });
    await importHermes('12-26 08:05');
    expect(await strip()).toEqual(['failed']);
  });

  it('keeps the cause that the job gave for its failure', async () => {
    const { hermes, importHermes, report, show } = await reporting();
    await report('finish', '22:15:30', { status: 'failed', summary: 'No feed' });
    hermes.run(id, '12-25 22:15');
    await importHermes('12-25 22:20');
    expect((await show('nightly')).reason).toBe('Failed: No feed');
  });

  it('is told from its neighbours in a job of every five minutes', async () => {
    const { hermes, importHermes, report, strip } = await reporting(cron('*/5 * * * *'));
    for (const [minute, status, ending] of [
      [15, 'quiet'],
      [20, undefined, { error: 'x' }],
      [25, 'ok'],
      [30, 'ok', { undelivered: 'x' }],
    ]) {
      if (status) await report('start', `22:${minute}:10`);
      if (status) await report('finish', `22:${minute}:40`, { status });
      hermes.run(id, `12-25 22:${minute}`, ending);
    }
    await importHermes('12-25 22:32');
    expect(await strip()).toEqual(['quiet', 'failed', 'ok', 'failed']);
  });

  it('has each unlogged change once, also when it failed', async () => {
    const { vault, hermes, importHermes, report, show } = await reporting();
    await report('start', '22:15:10');
    vault.write('Free/Quietly.md', 'a');
    vault.write('export.csv', 'a');
    await report('finish', '22:15:30');
    hermes.run(id, '12-25 22:15', { error: 'x' });
    await importHermes('12-25 22:20');
    const paths = (changes) => changes.map(({ path }) => path).sort();
    expect([
      paths((await show('nightly')).runs.flatMap(({ unlogged }) => unlogged)),
      paths((await vault.as('cron')(runAudit)).findings),
    ]).toEqual(Array(2).fill(['Free/Quietly.md', 'export.csv']));
  });
});
