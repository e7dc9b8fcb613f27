import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { gitDiff } from '../../../pkg/cli/commands/git-diff';
import { Dice } from '../../../scripts/bench/dice';
import { showDiff } from '../../../src/core/app/changes/operations';
import { rounds } from '../../support/rounds';
import { makeVault } from '../../support/vault';
import { recorded } from './store-vault';

const NAMES = [
  'a.md',
  'A.md',
  'b.md',
  'x',
  'x/a.md',
  'x/y/b.md',
  'X/a.md',
  'a.md/c.md',
  '笔记 "一".md',
  'Ghi chú.md',
  'p.png',
];
const seeds = (all) => Array.from({ length: rounds(all) }, (_, at) => (at + 1) * 7919);

/** Changes a tree at random. A tree has each file's bytes as a character each. */
function player(dice) {
  let count = 0;
  const line = () => `${dice.pick(['Line', '这是一行', 'Dòng chữ', '-- a/b', '\\ x'])} ${count++}`;
  const utf8 = (text) => Buffer.from(text).toString('latin1');
  const lines = (end) => dice.several(1, 9, line).join(end);
  const contents = [
    () => utf8(`${lines('\n')}\n`),
    () => utf8(`${lines('\n')}\n`),
    () => utf8(`${lines('\r\n')}\r\n`),
    () => utf8(`\ufeff${lines('\n')}`),
    () => utf8(lines('\r')),
    () => `caf\xe9 ${count++}\n`,
    () => `\x89PNG\0${count++}`,
    () => '',
  ];
  const content = () => contents[dice.below(contents.length)]();
  const edited = (text) => {
    const all = text.split('\n');
    all.splice(dice.below(all.length + 1), dice.below(3), ...dice.several(0, 2, () => utf8(line())));
    return all.join('\n');
  };
  return (given) => {
    const tree = { ...given };
    const put = (path, text) => {
      for (const other of Object.keys(tree))
        if (other.startsWith(`${path}/`) || path.startsWith(`${other}/`)) delete tree[other];
      tree[path] = text;
    };
    for (let left = 1 + dice.below(4); left > 0; left--) {
      const [one, other, name] = [
        dice.pick(Object.keys(tree)),
        dice.pick(Object.keys(tree)),
        dice.pick(NAMES),
      ];
      const [kind, text] = [one ? dice.below(8) : 0, tree[one]];
      if (kind < 2) put(name, content());
      else if (kind < 4) tree[one] = edited(text);
      else if (kind === 4) [tree[one], tree[other]] = [tree[other], text];
      else delete tree[one];
      if (kind > 5) put(name, kind === 6 ? text : edited(text));
    }
    return tree;
  };
}

async function writeTree(vault, before, after) {
  for (const path of Object.keys(before)) if (!(path in after)) vault.remove(path);
  for (const folder of ['x/y', 'x', 'X', 'a.md']) await vault.files.removeIfEmpty(folder);
  for (const [path, text] of Object.entries(after))
    if (text !== before[path]) vault.write(path, Buffer.from(text, 'latin1'));
}

const differing = (a, b) =>
  Object.keys({ ...a, ...b })
    .filter((path) => a[path] !== b[path])
    .sort();

describe('random changes', { tags: 'sampled' }, () => {
  it.each(seeds(40))('are listed exactly, and undone in reverse byte for byte (seed %i)', async (seed) => {
    const dice = new Dice(seed);
    const [vault, next] = [await recorded({}), player(dice)];
    const sets = [];
    let tree = {};
    for (let step = 0; step < 14; step++) {
      const before = tree;
      // A set may take several snapshots, which makes chains of moves.
      for (let parts = 1 + dice.below(3); parts > 0; parts--) {
        await writeTree(vault, tree, (tree = next(tree)));
        if (parts > 1) await vault.sets();
      }
      const id = await vault.record();
      const { files = [] } = (await vault.sets()).find((set) => set.id === id) ?? {};
      expect(files.flatMap(({ path, from }) => [path, from ?? []].flat()).sort(), `step ${step}`).toEqual(
        differing(before, tree),
      );
      if (files.length > 0) sets.push({ id, before });
      if (dice.percent(15)) await vault.compact();
    }
    for (const { id, before } of sets.reverse()) {
      expect((await vault.undo(id)).skipped).toEqual([]);
      expect(await vault.bytes()).toEqual(before);
    }
  });

  it.each(seeds(5))('give a patch that git applies (seed %i)', async (seed) => {
    const [vault, next] = [await recorded({}), player(new Dice(seed))];
    const patched = makeVault();
    const git = (args, input) =>
      execFileSync('git', args, { cwd: patched.root, input, stdio: 'pipe', env: { PATH: process.env.PATH } });
    git(['init', '--quiet']);
    const texts = (tree) =>
      Object.fromEntries(Object.entries(tree).filter(([, text]) => !/PNG|caf/.test(text)));
    for (let [step, tree] = [0, {}]; step < 20; step++) {
      await writeTree(vault, tree, (tree = texts(next(tree))));
      const id = await vault.record();
      if (id) git(['apply'], gitDiff((await vault.call(showDiff, { id })).files));
      expect(patched.snapshot()).toEqual(vault.snapshot());
    }
  });

  it.each(seeds(20))('are undone without the loss of what was typed later (seed %i)', async (seed) => {
    const dice = new Dice(seed);
    const [vault, next] = [await recorded({}), player(dice)];
    const [ids, typed] = [[], []];
    let tree = {};
    for (let step = 0; step < 8; step++) {
      await writeTree(vault, tree, (tree = next(tree)));
      ids.push(await vault.record());
    }
    for (const id of ids.reverse().filter(Boolean)) {
      const [path, word] = [dice.pick(vault.paths()), `typed${typed.length}here`];
      if (path) {
        const lines = (await vault.bytes())[path].split('\n');
        const at = dice.below(lines.length);
        lines.splice(at, 1, ...(dice.percent(50) ? [lines[at], word] : [`${lines[at]} ${word}`]));
        vault.write(path, Buffer.from(lines.join('\n'), 'latin1'));
        typed.push(word);
      }
      await vault.undo(id, { keep: 'later' }).catch((error) => expect(error.message).toContain('already'));
      expect(
        Object.values(await vault.bytes())
          .join()
          .match(/typed\dhere/g)
          ?.sort() ?? [],
      ).toEqual(typed);
    }
  });
});
