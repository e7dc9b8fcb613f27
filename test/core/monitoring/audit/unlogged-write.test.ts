import { describe, expect, it } from 'vitest';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { auditing } from '../../../support/audited';
import { NIGHTLY, withHermes } from '../../../support/hermes';
import { scheduled } from '../../../support/schedules';

const BOUNDED = { cron: '15 22 * * *', writes: ['Free/Board.md'] };
const found = async ({ report }) =>
  (await report()).findings.map(({ severity, path }) => `${severity} ${path}`);

async function nightly() {
  const all = scheduled({ 'Free/Board.md': 'a', 'Free/Old.md': 'a' });
  await all.add('nightly', BOUNDED);
  return { ...all, device: auditing(all.vault) };
}

describe('a change during a run', () => {
  it('is a warning outside the surface and info within it, unless it is logged or ignored', async () => {
    const { vault, run, write, device } = await nightly();
    await run('nightly', '12-25 22:15', {
      work: async () => {
        for (const path of ['Free/Board.md', 'export.csv', 'Free/drafts/a.md']) vault.write(path, 'b');
        vault.remove('Free/Old.md');
        await write('Free/Logged', 'create', 'x');
      },
    });
    expect((await found(device)).sort()).toEqual([
      'info Free/Board.md',
      'warning Free/Old.md',
      'warning export.csv',
    ]);
    expect((await device.open()).sort()).toEqual(['Free/Old.md', 'export.csv']);
    await device.accept();
    expect(await found(device)).toEqual([]);
    await run('nightly', '12-26 22:15', { work: () => vault.write('export.csv', 'c') });
    expect(await found(device)).toEqual(['warning export.csv']);
  });

  it('is not the run’s if the person typed it', async () => {
    const { run, device } = await nightly();
    await run('nightly', '12-25 22:15', { work: () => device.type('Free/Old.md', 'typed') });
    expect(await found(device)).toEqual([]);
  });

  it('is a warning although a job without a surface was running', async () => {
    const { vault, run, start, at, device } = await nightly();
    at('12-25 22:10');
    await start('backup');
    await run('nightly', '12-25 22:15', { work: () => vault.remove('Free/Old.md') });
    expect(await found(device)).toEqual(['warning Free/Old.md']);
  });

  it.each([
    ['cron', 'Free/Old.md', ['warning Free/Old.md']],
    ['cron', 'Free/Board.md', []],
    ['codex', 'Free/Old.md', []],
  ])('that %s only tells the log of, in %s, gives %j', async (agent, path, findings) => {
    const { vault, run, device } = await nightly();
    await run('nightly', '12-25 22:15', {
      work: () => (vault.write(path, 'b'), vault.as(agent)(addLogEntry, { text: 'tidy', paths: [path] })),
    });
    expect(await found(device)).toEqual(findings);
  });

  it('is not excused by the word of an imported job either', async () => {
    const { vault, at, hermes, importHermes } = withHermes();
    await importHermes();
    vault.edit('Signoff/schedules/nightly.md', (text) => text.replace('writes: []', 'writes: [daily]'));
    hermes.run(NIGHTLY.id, '12-25 22:15');
    at('12-25 22:15:30');
    vault.write('Free/Old.md', 'b');
    await vault.as('hermes')(addLogEntry, { text: 'tidy', paths: ['Free/Old.md'] });
    await importHermes('12-25 22:20');
    expect(await found(auditing(vault))).toEqual(['warning Free/Old.md']);
  });

  it('is no warning when it is within the surface of another job that was running', async () => {
    const { vault, add, run, start, device } = await nightly();
    await add('other', { ...BOUNDED, writes: ['Free/Old.md'] });
    await run('nightly', '12-25 22:15', {
      work: async () => (await start('other'), vault.write('Free/Old.md', 'b')),
    });
    expect(await found(device)).toEqual(['info Free/Old.md']);
  });
});

describe('the changes during a run from before the history began', () => {
  it('are the notes with a file time in its window that nothing logged', async () => {
    const { vault, write, at, hermes, importHermes, show } = withHermes({}, { 'Free/Early.md': 'a' });
    await write('Free/Touched', 'create', 'logged long before');
    hermes.run(NIGHTLY.id, '12-25 22:15');
    at('12-25 22:15:20');
    await write('Free/Logged', 'create', 'b');
    await write('Free/Rewritten', 'create', 'b');
    await vault.as('codex')(addLogEntry, { text: 'Wrote it', paths: ['Free/Told.md'] });
    for (const name of ['Logged', 'Touched']) vault.edit(`Free/${name}.md`, (same) => same);
    for (const name of ['Rewritten', 'Told', 'drafts/Excluded']) vault.write(`Free/${name}.md`, 'c');
    at('12-25 22:19');
    vault.write('Free/Late.md', 'd');
    await importHermes('12-25 22:20');
    expect((await show('nightly')).runs).toMatchObject([{ unlogged: [{ path: 'Free/Rewritten.md' }] }]);
  });
});
