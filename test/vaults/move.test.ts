import { describe, expect, it } from 'vitest';
import { Dice } from '../../scripts/bench/dice';
import { listChanges } from '../../src/core/app/changes/operations';
import { moveNote } from '../../src/core/app/move';
import { undo } from '../../src/core/app/undo/operations';
import { pathAfter } from '../../src/core/base/move';
import { extensionOf, parentOf, titleOf } from '../../src/core/base/paths';
import { showLinks } from '../../src/core/health/links/show-links';
import { unpack } from './unpack';

const MOVES = 12;
const isOurs = (path) => /^(?:Signoff\/|AGENTS\.md$|routes\.json$)/.test(path);

describe.each(['tasks-demo', 'garden'])('in %s', (name) => {
  it('moves of linked notes and folders keep every link, and their undo gives every byte back', async () => {
    const vault = unpack(name);
    const notes = () => Object.entries(vault.snapshot()).filter(([path]) => !isOurs(path));
    const links = async () =>
      Object.entries((await vault.person(showLinks)).resolved).filter(([path]) => !isOurs(path));
    const before = notes();
    // For tasks-demo this is Obsidian's own answer, with the paths changed as the files move.
    let expected =
      name === 'tasks-demo' ? Object.entries(JSON.parse(vault.read('../resolvedLinks.json'))) : await links();
    vault.write('routes.json', { all: { path: '', write: 'free' } });
    vault.write('AGENTS.md', '---\nroute_map: routes.json\n---\n');
    vault.setNow(new Date().toISOString());
    await vault.person(listChanges);

    const dice = new Dice(1);
    let relinked = 0;
    for (let made = 0; made < MOVES;) {
      const linked = expected.flatMap(([, row]) => Object.keys(row));
      const [file, other] = [dice.pick(linked), dice.pick(linked)];
      const [from, to] = [
        [file, `Moved ${made}/笔记 (${made}).${extensionOf(file)}`],
        // The name of another linked note, whose links must stay where they are.
        [file, `M${made}/${titleOf(other)}`],
        [parentOf(file), `Thư mục ${made}/Deep`],
      ][made % 3];
      const move = await vault
        .as('codex')(moveNote, { from, to, run: 'tidy' })
        .catch((error) => error);
      if (move.outcome !== 'written') continue;
      made++;
      relinked += move.relinked.length;
      const moved = (path) => pathAfter(move, path);
      expected = expected.map(([path, row]) => [
        moved(path),
        Object.fromEntries(Object.entries(row).map(([target, count]) => [moved(target), count])),
      ]);
      expect(Object.fromEntries(await links()), `${from} to ${to}`).toEqual(Object.fromEntries(expected));
    }
    expect(relinked).toBeGreaterThan(MOVES);
    expect((await vault.person(listChanges)).sets).toMatchObject([{ by: 'codex', concerns: [] }]);
    await vault.as('codex')(undo, { run: 'tidy' });
    expect(notes()).toEqual(before);
  });
});
