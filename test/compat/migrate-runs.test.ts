import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listLog } from '../../src/core/app/list-log';
import { DAY } from '../../src/core/base/time-units';
import { listSchedules, showSchedule } from '../../src/core/monitoring/schedules/operations';
import { migrateRuns } from '../../src/core/monitoring/schedules/runs/old-run-notes';
import { addLogEntry } from '../../src/core/writes/log/operations';
import { NIGHTLY, stripOf, withHermes } from '../support/hermes';
import { scheduled } from '../support/schedules';
import { makeVault, vaultAt } from '../support/vault';

const KEPT = 'test/compat/versions';
const all = () => true;
const none = () => false;

const migrate = async (vault, isOwnDevice = all) => migrateRuns(await vault.context(), isOwnDevice);
const oldNotes = (vault) => vault.paths().filter((path) => path.includes('/schedules/runs/'));
const copies = (vault) =>
  Object.values(vault.snapshot())
    .join()
    .match(/\*\*run\.record/g)?.length ?? 0;

describe.each(readdirSync(KEPT).filter((version) => version < '0.3'))(
  'the runs that %s stored',
  (version) => {
    const { now } = JSON.parse(readFileSync(join(KEPT, version, 'answers.json'), 'utf8'));
    const files = vaultAt(join(KEPT, version, 'vault')).snapshot();

    function open() {
      const vault = makeVault({}, { device: 'newhost1' });
      vault.setNow(now);
      for (const [path, text] of Object.entries(files)) vault.write(path, text);
      return vault;
    }

    async function answers(vault, time = now) {
      const ask = (operation, input) => (vault.setNow(time), vault.person(operation, input));
      const list = await ask(listSchedules);
      const shown = [];
      for (const { id } of list.schedules) shown.push(await ask(showSchedule, { name: id }));
      return { list, shown, log: await ask(listLog, { limit: 1000 }) };
    }

    it('give the same answers from one new log note, then and months later', async () => {
      const vault = open();
      const later = new Date(Date.parse(now) + 90 * DAY).toISOString();
      const before = [await answers(vault, later), await answers(vault)];
      expect(before[1].shown.filter(({ lastRun }) => lastRun)).toHaveLength(4);
      expect(await migrate(vault)).toHaveLength(4);
      expect([await answers(vault, later), await answers(vault)]).toEqual(before);
      const changed = Object.entries(vault.snapshot()).filter(([path, text]) => files[path] !== text);
      expect(changed.map(([path]) => path)).toEqual([
        expect.stringMatching(/logs\/.* signoff newhost1\.md$/),
      ]);
      expect(oldNotes(vault)).toEqual([]);

      const after = vault.snapshot();
      expect([await migrate(vault), vault.snapshot()]).toEqual([[], after]);
    });

    it('stay with another device until it has saved no run for 30 days', async () => {
      const vault = open();
      vault.setNow(new Date(Date.parse(now) + 29 * DAY).toISOString());
      expect([await migrate(vault, none), vault.snapshot()]).toEqual([[], files]);
      vault.setNow(new Date(Date.parse(now) + 31 * DAY).toISOString());
      expect(await migrate(vault, none)).toHaveLength(4);
    });

    it.each([0, 1, 2, 3, 4])('survive a kill at change %i, and are copied once', async (step) => {
      const [vault, whole] = [open(), open()];
      const before = await answers(vault);
      const context = await vault.context();
      let changes = 0;
      const dying =
        (name) =>
        async (path, ...rest) => {
          if (changes++ < step) return context.files[name](path, ...rest);
          if (name === 'create') await context.files.create(path, rest[0].slice(0, 2000));
          throw new Error('Killed');
        };
      const killed = { ...context.files, create: dying('create'), remove: dying('remove') };
      await expect(migrateRuns({ ...context, files: killed }, all)).rejects.toThrow('Killed');
      expect(await answers(vault)).toEqual(before);
      await migrate(vault);
      await migrate(whole);
      expect([await answers(vault), oldNotes(vault)]).toEqual([before, []]);
      // The line that the kill cut short is written again.
      expect(copies(vault)).toBe(copies(whole) + (step === 0 ? 1 : 0));
    });

    it('count once when two devices copied them', async () => {
      const vault = open();
      const before = await answers(vault);
      const other = open().onDevice('newhost2');
      await migrate(vault);
      await migrate(other);
      for (const [path, text] of Object.entries(other.snapshot())) vault.write(path, text);
      expect([await answers(vault), copies(vault)]).toEqual([before, 2 * copies(other)]);
    });
  },
);

describe('an old run note', () => {
  const NOTE = 'Signoff/schedules/runs/nightly/2026-12-25 0001 device01.md';
  const HEAD = '---\nsignoff: runs\nsignoff_version: 1\n---\n\n';
  const line = (day, outcome, id, more = '') =>
    `- ${day}T22:15:00.000+08:00 **${outcome}** · by \`cron\`${more} · timing \`earlier\` · id \`nightly.${id}\`\n`;

  async function withOpenRun() {
    const world = scheduled({ [NOTE]: HEAD + line('2026-12-25', 'started', 'a') });
    await world.add('nightly');
    world.at('12-25 22:20');
    return world;
  }

  it('stays if version 0.2.0 adds to it during the migration', async () => {
    const { vault, show } = await withOpenRun();
    const context = await vault.context();
    const create = (path, text) => {
      vault.edit(NOTE, (old) => old + line('2026-12-25', 'failed', 'a'));
      return context.files.create(path, text);
    };
    expect(await migrateRuns({ ...context, files: { ...context.files, create } }, all)).toEqual([]);
    expect(stripOf(await show('nightly'))).toEqual(['failed']);
    expect([await migrate(vault), stripOf(await show('nightly'))]).toEqual([[NOTE], ['failed']]);
  });

  it('does not undo the end that the log has for its run', async () => {
    const { vault, finish, show } = await withOpenRun();
    expect(await finish('nightly', { status: 'quiet' })).toMatchObject({ id: 'nightly.a' });
    await migrate(vault);
    expect([copies(vault), stripOf(await show('nightly'))]).toEqual([0, ['quiet']]);
  });

  it('stays if it cannot be read, or the person made it', async () => {
    const { vault } = await withOpenRun();
    vault.write('Signoff/schedules/runs/nightly/My thoughts.md', 'Mine');
    const context = await vault.context();
    const read = (path) => (path === NOTE ? Promise.reject(new Error('EIO')) : context.files.read(path));
    expect(await migrateRuns({ ...context, files: { ...context.files, read } }, all)).toEqual([]);
    expect(oldNotes(vault)).toHaveLength(2);
  });

  it('keeps a run that is months older than its imported schedule in sight', async () => {
    const { vault, importHermes, list, at } = withHermes({ state: 'paused' });
    at('11-20 10:00');
    await vault.as('claude')(addLogEntry, { text: 'Busy' });
    await importHermes('12-25 23:00');
    const note = NOTE.replace('nightly', `hermes-${NIGHTLY.id}`);
    vault.write(note, HEAD + line('2026-09-01', 'ok', 'a', ' · trace `1`'));
    expect(await migrate(vault)).toEqual([note]);
    expect((await list()).schedules[0].lastRun).toContain('2026-09-01');
  });
});
