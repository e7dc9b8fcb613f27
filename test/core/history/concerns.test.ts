import { describe, expect, it } from 'vitest';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { perform } from '../../../src/core/app/perform';
import { applySetup } from '../../../src/core/app/setup/operations';
import { showStatus } from '../../../src/core/app/views/status';
import { archiveNote } from '../../../src/core/health/fixes/archive';
import { tidy } from '../../../src/core/review/tidy/operations';
import { fileFailure } from '../../../src/core/vault/ports';
import { pauseAgents, resumeAgents } from '../../../src/core/writes/config/pause-operations';
import { audited, auditing, LONG } from '../../support/audited';
import { decideOn, plannedJob } from '../../support/records';
import { makeVault } from '../../support/vault';
import { TOKEN } from '../../support/writes';
import { HOT, memoryVault } from '../assistant/memory/memory-vault';

const PATH = 'Free/a.md';
const PROPERTIES = '---\ntags: [a]\n---\n# A\n\nText\n';
const SCRIPT = '```dataviewjs\ndv.list([])\n```\n';
const CANVAS = '{"nodes":[],"edges":[]}';

describe('a shell’s change to a free file', () => {
  const concernsOf = async (path, before, after) => {
    const { vault, concerns } = await audited(before === null ? {} : { [path]: before });
    if (after === null) vault.remove(path);
    else vault.write(path, after);
    return concerns();
  };

  it.each([
    ['deleted', 'a note', PATH, 'a', null],
    ['deleted', 'an attachment', 'Free/a.png', Uint8Array.of(0xff, 0), null],
    ['deleted', 'an unrouted note', 'Loose.md', 'a', null],
    ['shrunk', 'most of a note', PATH, LONG, LONG.slice(0, 250)],
    ['damaged', 'properties that do not parse', PATH, PROPERTIES, PROPERTIES.replace('[a]', '[a')],
    ['damaged', 'properties without their lines', PATH, PROPERTIES, PROPERTIES.replaceAll('---\n', '')],
    ['damaged', 'a canvas', 'Free/a.canvas', CANVAS, CANVAS.slice(0, -1)],
    ['damaged', 'line numbers', PATH, '# A\nb\nc\n', '     1→# A\n     2→b\n     3→c\n'],
    ['damaged', 'a placeholder', PATH, '# A\nb\nc\nd\n', '# A\nB\n[... rest of the note unchanged ...]\n'],
    ['secret', 'a token', PATH, 'a\n', `a\n${TOKEN}\n`],
    ['code', 'a script', PATH, null, SCRIPT],
  ])('is %s: %s', async (kind, _, path, before, after) => {
    expect(await concernsOf(path, before, after)).toEqual([`${kind} ${path}`]);
  });

  it.each([
    ['an editor’s backup that goes', 'Free/a.md.bak', 'a', null],
    ['a conflict copy that goes', 'Free/a (Conflicted copy phone 202612251000).md', 'a', null],
    [
      'a conflict copy of a note with a script',
      'Free/a (Conflicted copy phone 202612251000).md',
      null,
      SCRIPT,
    ],
    ['a short note that is emptied', PATH, 'A short note.\n', ''],
    ['a long note that loses a third', PATH, LONG, LONG.slice(300)],
    ['data that shrinks', 'Free/a.json', JSON.stringify(LONG), '""'],
    ['properties that are taken out whole', PATH, PROPERTIES, '# A\n\nText\n'],
    ['properties that were broken before', PATH, '---\na: [\n---\nx', '---\na: [\n---\ny'],
    ['a secret that was there', PATH, `${TOKEN}\n`, `a\n${TOKEN}\n`],
    ['a script that was there', PATH, SCRIPT, `a\n${SCRIPT}`],
    ['code that nothing runs', PATH, null, '```js\nrun()\n```\n'],
    ['a link to a note not yet written', PATH, 'See [[Board]].\n', 'See [[Board]] and [[Later]].\n'],
    ['a link that is taken out', PATH, 'See [[Board]].\n', 'See the board.\n'],
  ])('is no concern: %s', async (_, path, before, after) => {
    expect(await concernsOf(path, before, after)).toEqual([]);
  });

  it('is put right by a later edit', async () => {
    const { vault, sets, concerns, type } = await audited();
    vault.write(PATH, `a\n${TOKEN}\n`);
    vault.remove('Free/Board.md');
    expect(await concerns()).toEqual(['deleted Free/Board.md', `secret ${PATH}`]);
    await type(PATH, 'a\n');
    expect((await sets('11:00')).filter(({ needsPerson }) => needsPerson)).toHaveLength(1);
    vault.write('Free/Board.md', 'board\n');
    expect(await concerns()).toEqual([]);
  });

  it('is one item, which says the worst first, until it is kept', async () => {
    const { vault, sets, keep } = await audited({ 'Index.md': 'See [[Board]].' });
    vault.remove('Free/Board.md');
    vault.write('Free/Long.md', LONG.split('\n')[0] + '\n');
    const [{ id }] = await sets();
    const items = async () => (await vault.person(showStatus)).changes;
    expect(await items()).toMatchObject([
      { id, by: null, warnings: ['Deleted Board.md', 'Long.md lost 39 of 40 lines', 'Broke 1 link'] },
    ]);
    await keep();
    expect(await items()).toEqual([]);
  });
});

describe('links', () => {
  const LINKED = { 'Free/Index.md': 'See [[Board]], [[Later]] and [it](Long.md).\n' };

  it('break with a rename, and the concern goes when they are mended later in the set', async () => {
    const { vault, move, concerns } = await audited(LINKED);
    move('Free/Board.md', 'Free/Wall.md');
    expect(await concerns()).toEqual(['links-broken Free/Wall.md']);
    vault.edit('Free/Index.md', (text) => text.replace('Board', 'Wall'));
    expect(await concerns('10:02')).toEqual([]);
  });

  it('do not break with a move that they follow by name', async () => {
    const { move, concerns } = await audited(LINKED);
    move('Free/Board.md', 'Free/Sub/Board.md');
    expect(await concerns()).toEqual([]);
  });

  it('break when only their target is edited, until that note is written', async () => {
    const { vault, write, concerns } = await audited(LINKED);
    await write('Free/Index.md', 'edit', '[[Bored]]', { find: '[[Board]]' });
    expect(await concerns()).toEqual(['links-broken Free/Index.md']);
    vault.write('Free/Bored.md', 'x');
    expect(await concerns()).toEqual([]);
  });

  it('stay broken when the note that holds them moves', async () => {
    const { move, concerns, at } = await audited(LINKED);
    move('Free/Board.md', 'Free/Wall.md');
    await concerns();
    at('11:00');
    move('Free/Index.md', 'Free/Contents.md');
    expect(await concerns()).toEqual(['links-broken Free/Wall.md']);
  });

  it('stay broken when that note cannot be read for a moment', async () => {
    const { vault, move, concerns } = await audited(LINKED);
    move('Free/Board.md', 'Free/Wall.md');
    await concerns();
    vault.write('Free/New.md', 'x');
    const session = vault.session('person');
    const read = (path) =>
      path in LINKED ? Promise.reject(fileFailure(path, 'EIO')) : session.files.read(path);
    await perform({ ...session, files: { ...session.files, read } }, snapshot, {});
    expect(await concerns()).toEqual(['links-broken Free/Wall.md']);
  });
});

describe('a write that passed the check', () => {
  it('is a concern if it cuts most of a note, unless the person approved or typed that', async () => {
    const { write, approve, type, concerns } = await audited({
      'Propose/Long.md': LONG,
      'Free/Mine.md': LONG,
    });
    await approve('Propose/Long.md', LONG, 'Short\n');
    await type('Free/Mine.md', `${TOKEN}\n${SCRIPT}`);
    expect(await concerns()).toEqual([]);
    await write('Free/Long.md', 'edit', 'Short\n', { find: LONG });
    expect(await concerns()).toEqual(['shrunk Free/Long.md']);
  });
});

describe('what the product does to its own files is no change set', () => {
  it('in tidying', async () => {
    const { vault, approve, sets } = await audited();
    await approve('Propose/Plan.md', 'plan', 'approved');
    await plannedJob(vault);
    await sets();
    await decideOn(vault, 'j1', 'cancel');
    const before = (await sets()).map(({ id }) => id);
    vault.setNow('2027-01-25T10:00Z');
    expect(await vault.person(tidy, { archive: true })).toMatchObject({ rolled: 1, archived: 1 });
    expect((await sets()).filter(({ id }) => !before.includes(id))).toEqual([]);
  });

  it('in a pause and a resume', async () => {
    const { vault, sets } = await audited();
    await vault.as('codex')(pauseAgents);
    await sets('10:02');
    await vault.person(resumeAgents);
    expect(await sets()).toEqual([]);
  });

  it('but a shell’s deletion of a record is', async () => {
    const { vault, write, sets, concerns } = await audited();
    const { proposalPath } = await write('Propose/Plan.md', 'append', 'x');
    await sets();
    vault.remove(proposalPath);
    expect(await concerns()).toEqual([`deleted ${proposalPath}`]);
  });
});

describe('no concern is raised by', () => {
  it.each([true, false])('set-up (after a snapshot: %s)', async (isAfter) => {
    const { vault, sets, concerns, at } = auditing(
      makeVault({ 'AGENTS.md': '# Mine\n', 'Sources/a.md': 'a' }),
    );
    if (isAfter) await sets();
    at('10:01');
    vault.write('Sources/a.md', 'before there were rules');
    at('10:02');
    await vault.person(applySetup, { askFirst: true });
    expect(await concerns('10:03')).toEqual([]);
  });

  it('archiving a linked note', async () => {
    const { vault, concerns } = await audited({ 'None/Index.md': '[it](../Free/Board.md)' });
    await vault.person(archiveNote, { path: 'Free/Board.md' });
    expect(await concerns()).toEqual([]);
  });

  it('a promotion that empties the hot memory', async () => {
    const lessons = Array.from({ length: 20 }, (_, at) => `- 2026-01-01 (codex) A lesson, number ${at}\n`);
    const { vault, promote, idsOf } = memoryVault({ files: { [HOT]: lessons.join('') } });
    const { concerns } = auditing(vault);
    await concerns();
    await promote(await idsOf('lesson'));
    expect([vault.read(HOT), await concerns()]).toEqual(['', []]);
  });
});
