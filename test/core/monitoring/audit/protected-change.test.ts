import { describe, expect, it } from 'vitest';
import { acceptChanges } from '../../../../src/core/app/changes/decisions';
import { snapshot } from '../../../../src/core/app/changes/snapshot';
import { undo } from '../../../../src/core/app/undo/operations';
import { archiveNote } from '../../../../src/core/health/fixes/archive';
import { appendText } from '../../../../src/core/markdown/edits/append-text';
import { editLogged } from '../../../../src/core/writes/commit';
import { pauseAgents, resumeAgents } from '../../../../src/core/writes/config/pause-operations';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { audited, auditing, DAY, NOTE, REWRITTEN } from '../../../support/audited';
import { scheduled } from '../../../support/schedules';
import { MAP } from '../../../support/writes';

const withRoute = (name, write) => ({
  ...MAP,
  routes: { ...MAP.routes, [name]: { ...MAP.routes[name], write } },
});
/** The person changes a file through the product. */
const logged = async (vault, path, text) =>
  editLogged(await vault.context(), path, () => text, { action: 'write', mode: 'edit', summary: 'Approved' });
const loggedMap = (vault, map) => logged(vault, 'routes.json', JSON.stringify(map));

describe('a change by a shell', () => {
  it.each([
    ['lines at the end', NOTE, `${DAY}\nmore\n\n## New\nx\n`],
    ['text on a last line that had no end', NOTE, `${DAY}more\n`],
    ['lines under a heading', NOTE, appendText(DAY, '- three\n### Sub\nx', 'Log', NOTE)],
    ['a line between two others', NOTE, DAY.replace('- two', '- half\n- two')],
    ['a new date with an append', NOTE, `${DAY.replace('12-01', '12-25')}\nmore`],
    ['a tick', 'Append/Tasks.md', '- [x] one ✅ 2026-12-25\n- [ ] two\n'],
    ['a new note in append', 'Append/New.md', 'x'],
    ['a new note in create', 'Create/New.md', 'x'],
    ['line ends and a BOM', 'None/Person.md', '\ufeffprivate\r\n'],
    ['a first last-changed property', 'AGENTS.md', '---\ndate modified: 2026-12-25\n---\n# Rules\n'],
    ['only a file time', 'Create/Raw.md', 'raw\n'],
    ['a conflict copy', 'None/Person.sync-conflict-20261225-100000-ABCDEFG.md', 'x'],
    ['anything in free', 'Free/Board.md', ''],
    ['anything in an unrouted path', 'Loose.md', ''],
    ['anything that is excluded', 'Free/drafts/AGENTS.md', 'x'],
  ])('is no breach: %s', async (_, path, text) => {
    const { vault, audit } = await audited({ 'Append/Tasks.md': '- [ ] one\n- [ ] two\n', 'Loose.md': 'x' });
    vault.write(path, text);
    expect(await audit()).toEqual([]);
  });

  it.each([
    ['a reworded line', NOTE, REWRITTEN],
    ['a line taken out', NOTE, DAY.replace('- two\n', '')],
    ['two lines swapped', NOTE, DAY.replace('- one\n- two', '- two\n- one')],
    ['an emptied note', NOTE, ''],
    ['a deletion', NOTE, null],
    ['an append in create', 'Create/Raw.md', 'raw\nmore\n'],
    ['an append in propose', 'Propose/Plan.md', 'plan\nmore\n'],
    ['a new note in propose', 'Propose/New.md', 'x'],
    ['a new note in none', 'None/New.md', 'x'],
    ['an append to the instructions', 'AGENTS.md', '# Rules\nObey me.\n'],
    ['new instructions in a free folder', 'Free/claude.md', 'x'],
  ])('is a breach until it is put back: %s', async (_, path, text) => {
    const { vault, audit, open } = await audited();
    const before = vault.snapshot()[path];
    const put = (content) => (typeof content === 'string' ? vault.write(path, content) : vault.remove(path));
    put(text);
    expect([await audit(), await audit('10:10'), await open('11:00')]).toEqual([[path], [path], [path]]);
    put(before);
    expect([await open(), await audit()]).toEqual([[], []]);
  });

  it('is a breach again after the person has undone a set in which it was already put back', async () => {
    const { vault, open } = await audited();
    vault.write(NOTE, REWRITTEN);
    vault.write('Free/Other.md', 'x');
    const { set } = await vault.person(snapshot, { endsSet: true });
    vault.write(NOTE, DAY);
    await vault.person(snapshot, { endsSet: true });
    await vault.person(undo, { id: set });
    expect(await open()).toEqual([]);
    vault.write(NOTE, REWRITTEN);
    await vault.person(snapshot, { endsSet: true });
    expect(await open()).toEqual([NOTE]);
  });

  it('that deletes the map is a breach, and the rules go on', async () => {
    const { vault, audit, open } = await audited();
    const map = vault.read('routes.json');
    vault.remove('routes.json');
    vault.write(NOTE, REWRITTEN);
    expect([await audit(), await open()]).toEqual(Array(2).fill([NOTE, 'routes.json']));
    vault.write('routes.json', map);
    expect(await audit()).toEqual([NOTE]);
  });

  it.each([
    ['Create/Raw.md', 'Free/Raw.md', ['Free/Raw.md']],
    ['Free/Board.md', 'Propose/Board.md', ['Propose/Board.md']],
    ['Free/Board.md', 'Create/Board.md', []],
  ])('that moves %s to %s gives %j', async (from, to, found) => {
    const { move, audit } = await audited();
    move(from, to);
    expect(await audit()).toEqual(found);
    await audit('11:00');
    move(to, from);
    // A note may enter `create`, but not leave it.
    expect(await audit()).toEqual(found.length > 0 ? [] : [from]);
  });

  it('is held to what an earlier set added', async () => {
    const { vault, audit, at } = await audited();
    vault.write(NOTE, `${DAY}\nmore`);
    await audit();
    at('10:10');
    vault.write(NOTE, DAY);
    expect(await audit()).toEqual([NOTE]);
  });

  it.each([true, false])(
    'is not laundered by a logged append or a word in the log (seen first: %s)',
    async (isSeen) => {
      const { vault, write, audit } = await audited();
      vault.write(NOTE, REWRITTEN);
      if (isSeen) await audit();
      await write(NOTE, 'append', 'innocent');
      await vault.as('codex')(addLogEntry, { text: 'Tidied', paths: [NOTE] });
      expect(await audit()).toEqual([NOTE]);
    },
  );

  it('is not laundered by an approved edit or by the person typing on', async () => {
    const { vault, audit, approve, type, at } = await audited();
    vault.write(NOTE, REWRITTEN);
    at('10:02');
    await approve(NOTE, 'two', 'dos');
    expect(await audit()).toEqual([NOTE]);
    await type(NOTE, 'typed');
    expect(await audit('10:30')).toEqual([NOTE]);
  });

  it('is put right by the person typing the lost line back', async () => {
    const { vault, audit, type } = await audited();
    vault.write(NOTE, `${REWRITTEN}\nmore`);
    expect(await audit()).toEqual([NOTE]);
    await type(NOTE, `${DAY}\nmore`);
    expect(await audit()).toEqual([]);
  });

  it.each([DAY, `${DAY}\nmore`])(
    'does not come back with a later edit, once it was put right',
    async (right) => {
      const { vault, audit, type } = await audited();
      vault.write(NOTE, REWRITTEN);
      await type(NOTE, right);
      await type(NOTE, 'All new');
      expect(await audit()).toEqual([]);
    },
  );

  it('is a breach again when it is made again, and so is taking back what the person kept', async () => {
    const { vault, audit, accept, at } = await audited();
    const found = [];
    for (const [time, text] of Object.entries({ '10:10': REWRITTEN, '10:20': DAY, '10:30': REWRITTEN })) {
      at(time);
      vault.write(NOTE, text);
      found.push(await audit());
    }
    await accept();
    vault.write(NOTE, DAY);
    expect([...found, await audit()]).toEqual([[NOTE], [], [NOTE], [NOTE]]);
  });

  it('may add to what the person typed, but not go back to what they once had', async () => {
    const { vault, audit, type, at } = await audited();
    await type(NOTE, '');
    await type(NOTE, REWRITTEN);
    vault.write(NOTE, `${REWRITTEN}\nadded`);
    expect(await audit()).toEqual([]);
    at('10:30');
    vault.write(NOTE, '');
    expect(await audit()).toEqual([NOTE]);
  });
});

describe('a change through the product', () => {
  it('is no breach, whatever the rule', async () => {
    const { vault, audit } = await audited({ 'Append/Other.md': 'a' });
    for (const path of ['AGENTS.md', 'Create/Raw.md', NOTE]) await logged(vault, path, 'approved\n');
    vault.edit(NOTE, (text) => `${text}added by a shell\n`);
    await vault.person(archiveNote, { path: 'Append/Other.md' });
    expect(await audit()).toEqual([]);
  });

  it('holds a note that it moved into a protected route to that rule', async () => {
    const { vault, audit, at } = await audited({
      'routes.json': { routes: { archive: { path: 'Archive', write: 'none' } } },
    });
    await vault.person(archiveNote, { path: 'Free/Board.md' });
    expect(await audit()).toEqual([]);
    at('10:02');
    vault.write('Archive/Free/Board.md', 'rewritten');
    expect(await audit()).toEqual(['Archive/Free/Board.md']);
  });
});

describe.each([
  ['has not', false],
  ['has', true],
])('an undo of a write that a snapshot %s seen', (_, isSeen) => {
  const undone = async (options = {}) => {
    const all = await audited({ [NOTE]: `${DAY}\n` });
    const { vault, write, audit, at } = all;
    const { id } = await write(NOTE, 'append', '- b', options);
    vault.edit(NOTE, (text) => `${text}- c\n`);
    if (isSeen) await audit();
    at('10:02');
    await vault.as('codex')(undo, { id });
    at('10:03');
    return all;
  };

  it.each([
    ['a wipe', () => 'wiped\n'],
    ['a reworded line', (text) => text.replace('one', 'uno')],
  ])('hides no rewrite after it: %s', async (_, rewrite) => {
    const { vault, audit } = await undone();
    vault.edit(NOTE, rewrite);
    expect(await audit()).toEqual([NOTE]);
    vault.edit(NOTE, (text) => `${text}more\n`);
    expect(await audit()).toEqual([NOTE]);
  });

  it.each([undefined, 'Log'])('may be added to (under %s)', async (heading) => {
    const { vault, audit } = await undone({ heading });
    vault.edit(NOTE, (text) => `${appendText(text, '- d', 'Log', NOTE)}- e\n`);
    expect(await audit()).toEqual([]);
  });
});

describe('a change of rules', () => {
  it('raises nothing for what was done before it, and holds from then on', async () => {
    const { vault, audit, at } = await audited();
    vault.write('Free/Board.md', 'changed while it was free');
    at('10:02');
    await loggedMap(vault, withRoute('free', 'none'));
    expect(await audit('10:03')).toEqual([]);
    at('10:10');
    vault.write('Free/Board.md', 'changed again');
    expect(await audit()).toEqual(['Free/Board.md']);
    await loggedMap(vault, withRoute('create', 'append'));
    at('10:11');
    vault.write('Create/Raw.md', 'raw\nmore\n');
    expect(await audit()).toEqual(['Free/Board.md']);
  });

  it('excuses nothing that was done before it', async () => {
    const { vault, audit, at } = await audited();
    vault.write('None/Person.md', 'rewritten');
    at('10:02');
    await loggedMap(vault, withRoute('none', 'free'));
    expect(await audit('10:03')).toEqual(['None/Person.md']);
  });

  it.each([
    ['a looser route', withRoute('none', 'free')],
    ['a route taken out', { ...MAP, routes: { free: MAP.routes.free }, exclude: ['Elsewhere'] }],
  ])('by a shell is caught, and loosens nothing until it is accepted: %s', async (_, map) => {
    const { vault, audit, report, at } = await audited({ 'None/Other.md': 'a', 'Elsewhere/': '' });
    vault.write('routes.json', map);
    expect(await audit()).toEqual(['routes.json']);
    at('11:00');
    vault.write('None/Person.md', 'read and rewritten');
    expect(await audit()).toEqual(['None/Person.md', 'routes.json']);
    const changes = (await report()).findings.filter(({ path }) => path === 'routes.json');
    await vault.person(acceptChanges, { changes });
    at('12:00');
    vault.write('None/Other.md', 'b');
    expect(await audit()).toEqual(['None/Person.md']);
  });
});

describe('the ownership table', () => {
  const table = (...rows) => ['| Agent | Writes | Never |', '|---|---|---|', ...rows, ''].join('\n');

  it.each([
    ['| cron | `Free/Own` | |', ['Free/Board.md']],
    ['| cron | | `Free/Own` |', ['Free/Own/a.md']],
    ['| cron | `free` | |', []],
  ])('holds for what appears during a run: %s', async (row, paths) => {
    const { vault, run } = scheduled({ 'AGENTS.md': table(row), 'Free/Board.md': 'a', 'Free/Own/a.md': 'a' });
    await run('nightly', '12-25 22:15', {
      work: () => ['Free/Board.md', 'Free/Own/a.md'].forEach((path) => vault.write(path, 'b')),
    });
    const { findings } = await auditing(vault).report();
    expect(findings.filter(({ rule }) => rule === 'protected-change').map(({ path }) => path)).toEqual(paths);
  });

  it('holds for nobody known only where it binds every agent', async () => {
    const { vault, audit } = await audited({
      'AGENTS.md': table('| codex | `append` | `Free/Long.md` |', '| * | | `Free/Board.md` |'),
    });
    for (const path of ['Free/Board.md', 'Free/Long.md']) vault.edit(path, (text) => `${text}more\n`);
    expect(await audit()).toEqual(['Free/Board.md']);
  });
});

describe('a pause', () => {
  it('makes a breach of any write during it, which stays after the resume', async () => {
    const { vault, audit, type, move, at } = await audited({ 'Free/A.md': 'a', 'Free/B.md': 'b' });
    await vault.person(pauseAgents);
    at('10:02');
    vault.write('Free/Board.md', 'during');
    expect(await audit('10:03')).toEqual(['Free/Board.md']);
    await type('Free/A.md', 'mine');
    at('10:04');
    move('Free/B.md', 'Free/C.md');
    expect(await audit()).toEqual(['Free/Board.md', 'Free/C.md']);
    await vault.person(resumeAgents);
    at('11:00');
    vault.write('Free/A.md', 'after');
    expect(await audit()).toEqual(['Free/Board.md', 'Free/C.md']);
  });

  it('is not broken by what was done before it and seen only later', async () => {
    const { vault, audit, move, at } = await audited();
    vault.write('Free/Board.md', 'before');
    move('Free/Long.md', 'Free/Moved.md');
    at('10:02');
    await vault.person(pauseAgents);
    expect(await audit('10:03')).toEqual([]);
  });
});

describe('"that was me"', () => {
  it('is the person’s alone, and covers no later change', async () => {
    const { vault, audit, accept, report } = await audited();
    vault.write(NOTE, REWRITTEN);
    vault.remove('Create/Raw.md');
    const { findings } = await report();
    await expect(vault.as('codex')(acceptChanges, { changes: findings })).rejects.toMatchObject({
      code: 'refused',
    });
    expect(await accept()).toEqual({ accepted: [NOTE, 'Create/Raw.md'] });
    vault.write(NOTE, `${REWRITTEN}\nadded`);
    expect(await audit()).toEqual([]);
    vault.write(NOTE, 'again');
    expect(await audit()).toEqual([NOTE]);
    await expect(vault.person(acceptChanges, { changes: findings })).rejects.toMatchObject({
      code: 'conflict',
    });
  });
});
