import { describe, expect, it } from 'vitest';
import { Dice } from '../../../scripts/bench/dice';
import { forgetFile } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { undo } from '../../../src/core/app/undo/operations';
import { DAY } from '../../../src/core/base/time-units';
import { History } from '../../../src/core/history/store/history';
import { readText } from '../../../src/core/history/store/packs';
import { fileFailure } from '../../../src/core/vault/ports';
import { rounds } from '../../support/rounds';
import { makeVault } from '../../support/vault';
import { copyOf, mapWith, noise, recorded, withHistory } from './store-vault';

const NEED_ROOM = ['create', 'createFolder', 'update', 'append', 'writeBytes', 'createHidden'];
const CHANGES = [...NEED_ROOM, 'move', 'remove', 'removeIfEmpty', 'moveHidden', 'removeHidden'];

/** Ports whose every file call first waits for `before`. */
function intercepted({ files }, before) {
  const wrap = ([name, call]) => [name, async (...args) => (await before(name, ...args), call(...args))];
  return { files: Object.fromEntries(Object.entries(files).map(wrap)) };
}

/** Does `act` on one copy of the vault after another, with the disk dead or full from one step later each time. */
async function atEveryStep(original, kind, act, check, stride = 1) {
  for (let [nth, isCut] = [1, true]; isCut; nth += stride) {
    const vault = await copyOf(original);
    let steps = 0;
    isCut = false;
    const ports = intercepted(vault, (name, path) => {
      if (!(kind === 'dead' ? CHANGES : NEED_ROOM).includes(name) || ++steps < nth) return;
      isCut = true;
      throw fileFailure(path, 'ENOSPC');
    });
    await act(vault, ports).catch((error) => expect(error.message).toContain('disk is full'));
    await check(vault, `step ${nth}`);
  }
}

const FILES = { 'a.md': 'a1', 'F/b.md': 'The text of b', 'c.md': 'c', x: 'Where a folder will be' };
const ACCIDENT = ['created new.md', 'deleted c.md', 'edited a.md', 'moved G/b.md', 'moved x/x'];

async function accident(vault) {
  vault.write('a.md', 'a2');
  await vault.move('F/b.md', 'G/b.md');
  vault.remove('x');
  vault.write('x/x', FILES.x);
  vault.remove('c.md');
  vault.write('new.md', 'new');
  return vault;
}

/** A vault with so many index files that the next snapshot to save one compacts them. */
async function nearCompaction() {
  const vault = await recorded({ ...FILES, 'n.md': '0' });
  const texts = ['0'];
  while ((await vault.history()).indexes.size < 24) {
    texts.unshift(String(texts.length));
    vault.write('n.md', texts[0]);
    await vault.record();
  }
  return { vault: await accident(vault), texts };
}

const unreadable = async (vault, ports) =>
  (await vault.call(snapshot, {}, ports)).unreadable.map(({ path }) => path);

describe.each(['dead', 'full'])('with the disk %s from each step on', (kind) => {
  it('a snapshot and its compaction lose nothing', { tags: 'sampled' }, async () => {
    const { vault: original, texts } = await nearCompaction();
    await atEveryStep(
      original,
      kind,
      (vault, ports) => vault.call(snapshot, {}, ports),
      async (vault, step) => {
        expect([await unreadable(vault), (await vault.listed())[0], await vault.texts('n.md')], step).toEqual(
          [[], ACCIDENT, texts],
        );
        await vault.undo((await vault.sets())[0].id);
        expect(vault.snapshot(), step).toEqual({ ...FILES, 'n.md': texts[0] });
        expect((await vault.storeFiles()).length, step).toBeLessThan(14);
      },
      kind === 'dead' ? 5 / rounds(5) : 1,
    );
  });

  it('an undo damages no note, and can be made again', async () => {
    const original = await accident(await recorded(FILES));
    const id = await original.record();
    await atEveryStep(
      original,
      kind,
      (vault, ports) => vault.call(undo, { id }, ports),
      async (vault, step) => {
        expect([...Object.values(FILES), 'a2', 'new'], step).toEqual(
          expect.arrayContaining(Object.values(vault.snapshot())),
        );
        const deleted = (await vault.sets()).flatMap(({ concerns }) => concerns.map(({ path }) => path));
        expect(deleted, step).toEqual(['c.md']);
        await vault.undo(id).catch((error) => expect(error.message, step).toContain('already'));
        expect(vault.snapshot(), step).toEqual(FILES);
        expect(
          (await vault.sets()).filter(({ needsPerson }) => needsPerson),
          step,
        ).toEqual([]);
      },
    );
  });

  it('what is excluded later is gone after the next snapshot', async () => {
    const original = await recorded({ ...mapWith({}), 'Private/a.md': 'SECRET', 'b.md': 'b' });
    original.write('routes.json', mapWith({ exclude: ['Private'] })['routes.json']);
    await atEveryStep(
      original,
      kind,
      (vault, ports) => vault.call(snapshot, {}, ports),
      async (vault, step) => {
        expect([await unreadable(vault), await vault.stored(), await vault.texts('b.md')], step).toEqual([
          [],
          expect.not.stringMatching(/SECRET|Private\//),
          ['b'],
        ]);
      },
    );
  });
});

it('a first snapshot that was interrupted goes on where it stopped', async () => {
  const vault = withHistory(makeVault({ 'a.png': Buffer.alloc(5 * 2 ** 20), 'b.md': 'b', 'c.md': 'c' }));
  const dying = intercepted(vault, (name, path) => {
    if (name === 'readBytes' && path === 'c.md') return new Promise(() => stopped());
  });
  let stopped;
  await new Promise((resolve) => ((stopped = resolve), void vault.call(snapshot, {}, dying)));
  const read = [];
  await vault.call(
    snapshot,
    {},
    intercepted(vault, (name, path) => name === 'readBytes' && read.push(path)),
  );
  expect([read, await vault.listed(), await vault.texts('c.md')]).toEqual([['b.md', 'c.md'], [], ['c']]);
});

describe('both programs at once', { tags: 'sampled' }, () => {
  /** Runs an operation on two devices, whose file calls take turns at random. */
  function race(vault, seed, ...calls) {
    const dice = new Dice(seed * 7919);
    const stall = async () => {
      for (let turns = dice.percent(10) ? dice.below(3000) : 0; turns > 0; turns--) await undefined;
    };
    return Promise.all(
      calls.map(([operation, input], at) => {
        const ids = { ...vault.session('').ids, device: () => `device0${at + 1}` };
        const { files } = intercepted(vault, stall);
        return vault.call(operation, input, { ids, files: { ...files, exclusive: (work) => work() } });
      }),
    );
  }

  /** The second device finds the first one's replica only on the disk where that began. */
  async function shared(original) {
    const vault = await copyOf(original);
    await vault.files.createHidden(
      `devices/device02.${(await vault.history()).replica.id}`,
      new Uint8Array(),
    );
    return vault;
  }

  it('record each change once, and compact without loss or alarm', async () => {
    const { vault: original, texts } = await nearCompaction();
    for (let seed = 1; seed <= rounds(20); seed++) {
      const vault = await shared(original);
      const results = await race(vault, seed, [snapshot, {}], [snapshot, {}]);
      expect(
        [...results.flatMap((result) => result.unreadable), ...(await unreadable(vault))],
        `seed ${seed}`,
      ).toEqual([]);
      const listed = await vault.listed();
      expect(
        [listed[0], listed.length, await vault.texts('n.md'), await vault.texts('a.md')],
        `seed ${seed}`,
      ).toEqual([ACCIDENT, texts.length, texts, ['a2', 'a1']]);
    }
  });

  it('list a change once that each has put into a checkpoint of its own, and a repeated one twice', () => {
    const history = new History({});
    for (const program of ['a', 'b']) {
      const past = ['12', '21', '12'].map(([before, after], at) => ({
        id: program + at,
        path: 'n.md',
        before,
        after,
        at,
        seenAt: at,
      }));
      history.apply({ header: { replaces: [] } });
      history.apply({ past });
    }
    expect([history.changes.map(({ id }) => id), history.change('b2').id]).toEqual([
      ['a0', 'a1', 'a2'],
      'a2',
    ]);
  });

  it('remove what is excluded, and nothing else', async () => {
    const original = await recorded({ ...mapWith({}), 'Private/a.md': 'SECRET', 'b.md': 'b1' });
    original.write('b.md', 'b2');
    await original.record();
    original.write('routes.json', mapWith({ exclude: ['Private'] })['routes.json']);
    for (let seed = 1; seed <= rounds(20); seed++) {
      const vault = await shared(original);
      await race(vault, seed, [snapshot, {}], [snapshot, {}]);
      expect(
        [await unreadable(vault), await vault.texts('b.md'), await vault.stored()],
        `seed ${seed}`,
      ).toEqual([[], ['b2', 'b1'], expect.not.stringContaining('SECRET')]);
    }
  });

  it('undo while the other records and compacts', async () => {
    const { vault: original, texts } = await nearCompaction();
    const id = await original.record();
    for (let seed = 1; seed <= rounds(20); seed++) {
      const vault = await shared(original);
      const [{ skipped }] = await race(vault, seed, [undo, { id }], [forgetFile, { path: 'n.md' }]);
      expect([skipped, vault.snapshot(), await unreadable(vault)], `seed ${seed}`).toEqual([
        [],
        { ...FILES, 'n.md': texts[0] },
        [],
      ]);
      expect(
        (await vault.sets()).filter(({ needsPerson }) => needsPerson),
        `seed ${seed}`,
      ).toEqual([]);
    }
  });

  it('find a copy that the other has just repacked', async () => {
    const vault = await recorded({ 'a.md': 'a' });
    const history = await vault.history();
    await vault.compact();
    expect([await readText(vault.session(''), history, history.hashAt('a.md')), history.damaged]).toEqual([
      'a',
      new Set(),
    ]);
  });
});

describe('a file of the store', () => {
  const HARMS = {
    damaged: (bytes) => bytes.map((byte, at) => (at === bytes.length >> 1 ? ~byte : byte)),
    truncated: (bytes) => bytes.subarray(0, bytes.length >> 1),
    missing: undefined,
  };

  it.each(Object.keys(HARMS))('that is %s costs no more than what it held', async (harm) => {
    const original = await recorded({ 'a.md': 'a0', 'b.md': 'b0', 'c.md': 'c0', 'd.md': 'd0' });
    for (const name of 'abc') {
      original.write(`${name}.md`, `${name}1`);
      await original.record();
      if (name === 'a') await original.compact();
    }
    const [notes, paths] = [original.snapshot(), await original.storeFiles()];
    expect(paths).toHaveLength(7);
    for (const path of paths) {
      const vault = await copyOf(original, { takes: (each) => each !== `.signoff/${path}` });
      if (HARMS[harm]) vault.write(`.signoff/${path}`, HARMS[harm](await original.files.readHidden(path)));
      await vault.record();
      await vault.compact();
      await vault.record();
      expect([(await vault.listed()).flat().sort(), await unreadable(vault)], path).toEqual([
        ['edited a.md', 'edited b.md', 'edited c.md'],
        [],
      ]);
      const isFirstPack =
        path ===
        paths.find((each) => each.endsWith('.zip.gz') && original.read(`.signoff/${each}`).length > 250);
      expect(await vault.texts('b.md'), path).toEqual(['b1', isFirstPack ? null : 'b0']);
      for (const name of Object.keys(notes)) vault.remove(name);
      await vault.undo(await vault.record());
      expect(vault.snapshot(), path).toEqual(notes);
    }
  });

  it('that is lost is named once, and its copies count again when it comes back', async () => {
    const vault = await recorded({ 'a.md': 'a0' });
    const [pack] = (await vault.storeFiles()).filter((path) => path.endsWith('.zip.gz'));
    const bytes = await vault.files.readHidden(pack);
    vault.write('a.md', 'a1');
    await vault.files.removeHidden(pack);
    expect([await unreadable(vault), await unreadable(vault), await vault.texts('a.md')]).toEqual([
      [`.signoff/${pack}`],
      [],
      ['a1', null],
    ]);
    await vault.files.createHidden(pack, bytes);
    await vault.compact();
    expect(await vault.texts('a.md')).toEqual(['a1', 'a0']);
  });

  it('that a kill left half written is removed in the end', async () => {
    const vault = await recorded({ 'a.md': 'a' });
    const part = `${(await vault.storeFiles())[0]}.abc.part`;
    await vault.files.createHidden(part, noise(10));
    vault.wait(2 * DAY);
    await vault.compact();
    expect(await vault.storeFiles()).not.toContain(part);
  });
});

describe('a vault on another disk', () => {
  it.each([
    ['the same', 'device01'],
    ['a new', 'device02'],
  ])('keeps its history on %s computer', async (_, device) => {
    const original = await accident(await recorded(FILES));
    const id = await original.record();
    const vault = await copyOf(original, { device });
    expect(await vault.listed()).toEqual([ACCIDENT]);
    await vault.undo(id);
    expect(vault.snapshot()).toEqual(FILES);
  });

  it.each([
    ['no notes', {}],
    ['earlier notes', FILES],
  ])('raises nothing while the store is there and %s are', async (_, notes) => {
    const original = await accident(await recorded(FILES));
    await original.record();
    const vault = await copyOf(original, { device: 'device02', takes: (path) => path.startsWith('.') });
    for (const [path, text] of Object.entries(notes)) vault.write(path, text);
    expect(await vault.listed()).toEqual([ACCIDENT]);
    for (const path of Object.keys(notes)) if (path !== 'a.md') vault.remove(path);
    expect(await vault.listed()).toEqual([ACCIDENT]);
    for (const [path, text] of Object.entries(original.snapshot())) {
      vault.write(path, text);
      expect(await vault.listed(), path).toEqual([ACCIDENT]);
    }
    vault.remove('new.md');
    expect((await vault.listed())[0]).toEqual(['deleted new.md']);
  });

  it('does without the packs that have not come yet', async () => {
    const vault = await copyOf(await recorded(FILES), {
      device: 'device02',
      takes: (path) => !path.endsWith('.zip.gz'),
    });
    expect([await unreadable(vault), await vault.listed(), await vault.texts('a.md')]).toEqual([
      [],
      [],
      ['a1'],
    ]);
  });
});

describe('a note that cannot be read', () => {
  const locking = (vault) =>
    intercepted(vault, (name, path) => {
      if (name === 'readBytes' && path === 'a.md') throw fileFailure(path, 'EBUSY');
    });

  it('is named, is not deleted, and shows its change later', async () => {
    const vault = await recorded(FILES);
    vault.write('a.md', 'a2');
    expect([await unreadable(vault, locking(vault)), (await vault.history()).changes]).toEqual([
      ['a.md'],
      [],
    ]);
    expect(await vault.listed()).toEqual([['edited a.md']]);
  });

  it('at the first snapshot is not new afterwards', async () => {
    const vault = withHistory(makeVault(FILES));
    for (let times = 0; times < 2; times++) expect(await unreadable(vault, locking(vault))).toEqual(['a.md']);
    expect([await vault.listed(), await vault.texts('a.md')]).toEqual([[], ['a1']]);
  });
});

describe('old files of the history that another program has open', () => {
  const holding = (vault) =>
    intercepted(vault, (name, path) => {
      if (name === 'removeHidden') throw fileFailure(path, 'EBUSY');
    });

  it('stop no snapshot and no undo, and go once they are free', async () => {
    const vault = await recorded(FILES);
    let id;
    for (let n = 0; n < 26; n++) {
      vault.write('a.md', `v${n}`);
      id = (await vault.call(snapshot, { endsSet: true }, holding(vault))).set;
    }
    expect((await vault.history()).leftovers.size).toBeGreaterThan(24);
    await vault.call(undo, { id }, holding(vault));
    expect(vault.read('a.md')).toBe('v24');
    await vault.record();
    const { leftovers, damaged } = await vault.history();
    expect([leftovers.size, damaged.size, (await vault.texts('a.md')).at(-1)]).toEqual([0, 0, 'a1']);
  });

  it('do not pass for forgotten', async () => {
    const vault = await recorded(FILES);
    await expect(vault.call(forgetFile, { path: 'F/b.md' }, holding(vault))).rejects.toThrow('EBUSY');
  });
});
