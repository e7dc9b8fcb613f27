import { describe, expect, it } from 'vitest';
import { keepChanges, restoreVersion } from '../../../src/core/app/changes/decisions';
import { forgetFile, listVersions } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { writeNote } from '../../../src/core/app/write';
import { DAY, HOUR } from '../../../src/core/base/time-units';
import { ABSENT } from '../../../src/core/history/change';
import { groupChanges } from '../../../src/core/history/sets/group-changes';
import { retainedChanges } from '../../../src/core/history/store/retention';
import { makeVault, NOW } from '../../support/vault';
import { copyOf, mapWith, noise, recorded, withHistory } from './store-vault';

async function save(vault, path, content) {
  vault.write(path, content);
  return vault.record();
}

describe('forgetting', () => {
  it('leaves the text in no file of any replica, and keeps the other notes', async () => {
    const first = await recorded({ ...mapWith({}), 'Free/a.md': 'SECRET one\n', 'b.md': 'b' });
    await save(first, 'b.md', 'b2');
    const vault = await copyOf(first, { device: 'device02' });
    await vault.record();
    await vault.move('Free/a.md', 'Free/moved.md');
    await vault.record();
    await vault.as('codex')(writeNote, { target: 'Free/moved.md', mode: 'append', text: 'SECRET two' });
    vault.write('Free/moved.md', 'Harmless');
    expect(await vault.call(forgetFile, { path: 'Free/moved.md' })).toMatchObject({
      removed: 3,
      existing: ['Free/moved.md'],
    });
    expect(await vault.stored()).not.toContain('SECRET');
    expect([await vault.listed(), await vault.texts('b.md'), await vault.texts('Free/moved.md')]).toEqual([
      [['edited b.md']],
      ['b2', 'b'],
      ['Harmless'],
    ]);
  });

  it('a folder keeps a text that another note has too, under that name', async () => {
    const vault = await recorded({ 'Diary/a.md': 'Same', 'z.md': 'Same' });
    vault.remove('Diary');
    await vault.call(forgetFile, { path: 'Diary' });
    expect(await vault.stored()).not.toContain('a.md');
    expect(await vault.texts('z.md')).toEqual(['Same']);
  });
});

describe('an excluded folder', () => {
  const FILES = { 'Private/Diagnosis.md': 'SECRET', 'a.md': 'a' };
  const exclude = (vault, folders) =>
    vault.write('routes.json', mapWith({ exclude: folders })['routes.json']);

  it('leaves neither a text nor a name', async () => {
    const vault = await recorded({ ...mapWith({ exclude: ['Private'] }), ...FILES });
    await save(vault, 'Private/Diagnosis 2.md', 'SECRET');
    expect([await vault.stored(), await vault.listed()]).toEqual([
      expect.not.stringMatching(/SECRET|Diagnosis/),
      [],
    ]);
  });

  it('loses its copies when it is excluded later', async () => {
    const vault = await recorded({ ...mapWith({}), ...FILES });
    await save(vault, 'Private/Diagnosis.md', 'SECRET 2');
    await save(vault, 'a.md', 'a2');
    exclude(vault, ['Private']);
    await vault.record();
    expect(await vault.stored()).not.toMatch(/SECRET|Diagnosis/);
    expect(await vault.texts('a.md')).toEqual(['a2', 'a']);
  });

  it.each([
    ['missing', (vault) => vault.remove('routes.json')],
    ['broken', (vault) => vault.write('routes.json', '{"exclude": [')],
    ['loosened by nobody known', (vault) => exclude(vault, [])],
  ])('stays out while the map is %s', async (_, harm) => {
    const vault = await recorded({ ...mapWith({ exclude: ['Private'] }), ...FILES });
    harm(vault);
    await vault.record();
    await save(vault, 'a.md', 'a2');
    expect(await vault.stored()).not.toMatch(/SECRET|Diagnosis/);
    expect((await vault.listed())[0]).toEqual(['edited a.md']);
  });

  it('stays out if the map is broken from the start, and mending the map makes no note new', async () => {
    const vault = await recorded({ ...mapWith({}), 'routes.json': '{"exclude": [', ...FILES });
    vault.wait(HOUR);
    vault.write('a.md', 'a2');
    exclude(vault, ['Private']);
    expect([await vault.listed(), await vault.stored()]).toEqual([
      [['edited routes.json']],
      expect.not.stringMatching(/SECRET|Diagnosis/),
    ]);
  });

  it('brings no new note when it is no longer excluded, and hides none', async () => {
    const vault = await recorded({ ...mapWith({ exclude: ['Private'] }), ...FILES });
    exclude(vault, []);
    await vault.call(keepChanges, { id: await vault.record() });
    vault.wait(HOUR);
    vault.write('Private/Diagnosis.md', 'Edited');
    vault.write('Copied.md', 'With an old time', '2020-01-01');
    expect(await vault.listed()).toEqual([['created Copied.md'], ['edited routes.json']]);
    expect(await vault.texts('Private/Diagnosis.md')).toEqual(['Edited']);
  });
});

describe('an attachment', () => {
  const huge = (more = 1) => Buffer.alloc(10 * 2 ** 20 + more);

  it('over 10 MB is listed as not kept, and no undo or restore destroys it', async () => {
    const vault = await recorded({ 'gone.mov': huge(), 'grown.png': '\0small', 'a.md': 'a' });
    vault.remove('gone.mov');
    for (const [path, content] of Object.entries({ 'new.pdf': huge(2), 'grown.png': huge(3), 'a.md': 'b' }))
      vault.write(path, content);
    const [{ id, files }] = await vault.sets();
    const notKept = ['gone.mov', 'grown.png', 'new.pdf'];
    expect(files.flatMap(({ path, kept }) => (kept ? [] : path)).sort()).toEqual(notKept);
    expect((await vault.undo(id, { keep: 'earlier' })).skipped.map(({ path }) => path).sort()).toEqual(
      notKept,
    );
    const { versions } = await vault.call(listVersions, { path: 'grown.png' });
    await expect(
      vault.call(restoreVersion, { path: 'grown.png', to: versions[1].hash }),
    ).rejects.toMatchObject({ code: 'refused' });
    expect([
      (await vault.files.listRoot()).sort(),
      vault.read('a.md'),
      (await vault.files.stat('grown.png')).size,
    ]).toEqual([['a.md', 'grown.png', 'new.pdf'], 'a', huge(3).length]);
  });

  it('that is not kept can still be moved back', async () => {
    const vault = await recorded({ 'a.mov': huge() });
    await vault.move('a.mov', 'F/b.mov');
    await vault.undo(await vault.record());
    expect(vault.paths()).toEqual(['a.mov']);
  });

  it('is not kept beyond 200 MB in all, nor on a phone', async () => {
    const vault = withHistory(makeVault({ 'a.png': '\0a', 'b.png': '\0b', 'c.png': '\0c' }));
    const phone = await copyOf(vault);
    for (let at = 0; at < 20; at++) vault.write(`${at}.png`, '\0');
    const scan = async () => {
      const { files, folders } = await vault.files.scan();
      return {
        folders,
        files: new Map([...files].map(([path, file]) => [path, { ...file, size: 10 * 2 ** 20 }])),
      };
    };
    await vault.call(snapshot, {}, { files: { ...vault.files, scan } });
    await phone.call(snapshot, {}, { isPhone: true });
    const kept = async (each) =>
      [...(await each.history()).files.values()].filter(([, hash]) => !hash.startsWith('size:')).length;
    expect([await kept(vault), await kept(phone)]).toEqual([20, 0]);
  });
});

describe('old versions', () => {
  /** Two readings of the clock that bear each other out, each with something to save. */
  async function comeBackAfter(vault, ms) {
    for (const wait of [ms, 2 * HOUR]) {
      vault.wait(wait);
      await save(vault, 'clock.md', String(Math.random()));
    }
  }

  it.each([
    [undefined, 30],
    [90, 90],
  ])('go after their days (%s), but not the present one or what the Inbox needs', async (days, kept) => {
    const vault = await recorded({
      ...mapWith({ policy: { history: { days } } }),
      'a.md': 'FIRST',
      'gone.md': 'gone',
    });
    await save(vault, 'a.md', 'second');
    vault.remove('gone.md');
    const id = await vault.record();
    await comeBackAfter(vault, (kept - 1) * DAY);
    expect(await vault.texts('a.md')).toEqual(['second', 'FIRST']);
    await comeBackAfter(vault, 2 * DAY);
    expect([await vault.texts('a.md'), await vault.stored()]).toEqual([
      ['second'],
      expect.not.stringContaining('FIRST'),
    ]);
    await vault.undo(id);
    expect(vault.read('gone.md')).toBe('gone');
  });

  it.each([
    ['ahead', 400 * DAY],
    ['behind', -400 * DAY],
  ])('stay when the clock is once far %s', async (_, error) => {
    for (const earlier of [[], ['1']]) {
      const vault = await recorded({ 'a.md': '0' });
      for (const text of earlier) await save(vault, 'a.md', text);
      vault.wait(2 * HOUR + error);
      await save(vault, 'a.md', '2');
      await vault.compact();
      vault.wait(-error);
      await comeBackAfter(vault, 2 * DAY);
      await vault.compact();
      expect(await vault.texts('a.md')).toEqual(['2', ...earlier, '0']);
    }
  });

  it('go, the oldest first, beyond the size, but not what the Inbox needs', async () => {
    const vault = await recorded({
      ...mapWith({ policy: { history: { megabytes: 1 } } }),
      'gone.png': noise(100_000),
    });
    vault.remove('gone.png');
    const id = await vault.record();
    for (let at = 0; at < 12; at++) await save(vault, 'a.png', noise(200_000));
    let bytes = 0;
    for (const path of await vault.storeFiles()) bytes += (await vault.files.readHidden(path)).length;
    expect(bytes).toBeLessThan(1.15 * 2 ** 20);
    expect((await vault.texts('a.png')).map(Boolean)).toEqual([true, true, true, true]);
    expect((await vault.undo(id)).undone).toMatchObject([{ path: 'gone.png' }]);
  });

  it('are still kept when the present ones alone exceed the size', async () => {
    const vault = await recorded({
      ...mapWith({ policy: { history: { megabytes: 1 } } }),
      'a.png': noise(1_200_000),
      'a.md': '1',
    });
    await save(vault, 'a.md', '2');
    await vault.compact();
    expect(await vault.texts('a.md')).toEqual(['2', '1']);
  });

  it('lie in a bounded number of files', async () => {
    const vault = await recorded({});
    let most = 0;
    for (let at = 0; at < 80; at++) {
      vault.wait(DAY / 2);
      await save(vault, 'a.md', `Version ${at}`);
      most = Math.max(most, vault.paths('.signoff').length);
    }
    expect(most).toBeLessThan(55);
    expect((await vault.texts('a.md')).slice(0, 60)).toEqual(
      Array.from({ length: 60 }, (_, at) => `Version ${79 - at}`),
    );
  });
});

it('a set that was ended stays ended when the change that marks its end is thinned out', async () => {
  const vault = await recorded({ 'a.md': '1' });
  const history = await vault.history();
  const change = (id, path, more) => ({
    id,
    path,
    before: ABSENT,
    after: id,
    at: Date.parse(NOW),
    seenAt: Date.parse(NOW),
    ...more,
  });
  const own = { isOwn: true, actor: { by: 'hermes', basis: 'logged' }, endsBurst: true };
  history.apply({ past: [change('1', 'x.md'), change('2', 'Signoff/jobs/j.md', own), change('3', 'y.md')] });
  const kept = retainedChanges(history, {}, Date.parse(NOW), new Set());
  expect(groupChanges(kept).map((group) => group.map(({ id }) => id))).toEqual([['1'], ['3']]);
});
