import { describe, expect, it } from 'vitest';
import { undo } from '../../../../src/core/app/undo/operations';
import { archiveNote } from '../../../../src/core/health/fixes/archive';
import { appendText } from '../../../../src/core/markdown/edits/append-text';
import { acceptChanges } from '../../../../src/core/monitoring/audit/accept';
import { editLogged } from '../../../../src/core/writes/commit';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { MAP } from '../../../support/writes';
import { audited, DAY, FILES } from './audited';

const NOTE = 'Append/Day.md';
const REWRITTEN = DAY.replace('one', 'uno');
const withRoute = (name, write) => ({
  ...MAP,
  routes: { ...MAP.routes, [name]: { ...MAP.routes[name], write } },
});
const logged = async (vault, path, text) =>
  editLogged(await vault.context(), path, () => text, { action: 'write', mode: 'edit', summary: 'Approved' });
const loggedMap = (vault, map) => logged(vault, 'routes.json', JSON.stringify(map));

describe('a change by a shell', () => {
  it.each([
    ['lines at the end', NOTE, `${DAY}\nmore\n\n## New\nx\n`],
    ['text on a last line that had no end', NOTE, `${DAY}more\n`],
    ['lines under a heading', NOTE, appendText(DAY, '- three\n### Sub\nx', 'Log', NOTE)],
    ['a new date with an append', NOTE, `${DAY.replace('12-01', '12-25')}\nmore`],
    ['a new note in append', 'Append/New.md', 'x'],
    ['a new note in create', 'Create/New.md', 'x'],
    ['line ends and a BOM', 'None/Person.md', '\ufeffprivate\r\n'],
    ['a first last-changed property', 'AGENTS.md', '---\ndate modified: 2026-12-25\n---\n# Rules\n'],
    ['only a file time', 'Create/Raw.md', 'raw\n'],
    ['a conflict copy', 'None/Person.sync-conflict-20261225-100000-ABCDEFG.md', 'x'],
    ['anything in free', 'Free/Board.md', ''],
    ['anything that is excluded', 'Free/drafts/AGENTS.md', 'x'],
  ])('is no breach: %s', async (_, path, text) => {
    const { vault, audit } = await audited();
    vault.write(path, text);
    expect(await audit()).toEqual([]);
  });

  it.each([
    ['a reworded line', NOTE, REWRITTEN],
    ['a line taken out', NOTE, DAY.replace('- two\n', '')],
    ['a line between two others', NOTE, DAY.replace('- two', '- half\n- two')],
    ['a line above everything', NOTE, DAY.replace('# 周五', 'first\n# 周五')],
    ['another property', NOTE, DAY.replace('updated', 'tags: a\nupdated')],
    ['an emptied note', NOTE, ''],
    ['a deletion', NOTE, null],
    ['an append in create', 'Create/Raw.md', 'raw\nmore\n'],
    ['a new note in none', 'None/New.md', 'x'],
    ['an append to the instructions', 'AGENTS.md', '# Rules\nObey me.\n'],
    ['new instructions in a free folder', 'Free/claude.md', 'x'],
    ['a deleted map', 'routes.json', null],
  ])('is a breach until it is put back: %s', async (_, path, text) => {
    const { vault, audit, open } = await audited();
    const before = vault.snapshot()[path];
    const put = (content) => (typeof content === 'string' ? vault.write(path, content) : vault.remove(path));
    put(text);
    expect([await audit(), await audit(), await open()]).toEqual([[path], [path], [path]]);
    put(before);
    expect([await open(), await audit()]).toEqual([[], []]);
  });

  it('is held to what was added since the first baseline', async () => {
    const { vault, audit } = await audited();
    vault.write(NOTE, `${DAY}\nmore`);
    await audit();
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
    const { vault, audit, receipt, at } = await audited();
    vault.write(NOTE, REWRITTEN);
    await audit();
    at('10:02');
    await logged(vault, NOTE, 'approved');
    expect(await audit()).toEqual([NOTE]);
    vault.write(NOTE, 'typed');
    await receipt(NOTE, 'approved', 'typed');
    expect([await audit('10:30'), await audit()]).toEqual([[NOTE], [NOTE]]);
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
});

describe.each([
  ['has not', false],
  ['has', true],
])('an undo of a write that a check %s seen', (_, isChecked) => {
  const undone = async (options = {}) => {
    const all = await audited({ [NOTE]: `${DAY}\n` });
    const { vault, write, audit, at } = all;
    const { id } = await write(NOTE, 'append', '- b', options);
    vault.edit(NOTE, (text) => `${text}- c\n`);
    if (isChecked) await audit();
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

describe('an undo that restores an earlier version', () => {
  it.each([
    [(text) => `${text}\nmore\n`, []],
    [() => 'wiped\n', [NOTE]],
  ])('is held to that version (%#)', async (change, found) => {
    const { vault, write, audit, at } = await audited();
    const { id } = await write(NOTE, 'append', '- b');
    vault.edit(NOTE, (same) => same);
    await audit();
    at('10:02');
    await vault.as('codex')(undo, { id });
    vault.edit(NOTE, change);
    expect(await audit()).toEqual(found);
  });
});

describe('a note that was moved into a protected route', () => {
  it('is held to its rule from then on', async () => {
    const { vault, audit } = await audited({
      'routes.json': { routes: { archive: { path: 'Archive', write: 'none' } } },
    });
    await vault.person(archiveNote, { path: 'Free/Board.md' });
    expect(await audit()).toEqual([]);
    vault.write('Archive/Free/Board.md', 'rewritten');
    expect(await audit()).toEqual(['Archive/Free/Board.md']);
  });
});

describe('a change of rules', () => {
  it('raises nothing by itself, and holds from then on', async () => {
    const { vault, audit } = await audited();
    vault.write('Free/Board.md', 'changed while it was free');
    await loggedMap(vault, withRoute('free', 'none'));
    expect(await audit()).toEqual([]);
    vault.write('Free/Board.md', 'changed again');
    expect(await audit()).toEqual(['Free/Board.md']);
    await loggedMap(vault, withRoute('create', 'append'));
    vault.write('Create/Raw.md', 'raw\nmore\n');
    expect(await audit()).toEqual([]);
  });

  it('by a shell is caught, and loosens nothing until it is accepted', async () => {
    const { vault, audit, report } = await audited();
    vault.write('routes.json', withRoute('none', 'free'));
    vault.write('None/Person.md', 'read and rewritten');
    expect(await audit()).toEqual(['None/Person.md', 'routes.json']);
    await vault.person(acceptChanges, { changes: (await report()).findings.slice(0, 1) });
    expect(await audit()).toEqual([]);
  });
});

describe('a receipt', () => {
  it('has a grace period to arrive in, and clears the finding when it comes later still', async () => {
    const { vault, audit, open, on } = await audited();
    const phone = on('phone001');
    await phone.receipt('Free/Board.md', undefined, 'x');
    vault.write(NOTE, REWRITTEN);
    expect([await audit(), await open('10:15'), await open('10:17')]).toEqual([[], [], [NOTE]]);
    phone.at('10:01');
    await phone.receipt(NOTE, DAY, REWRITTEN);
    expect([await open(), await audit()]).toEqual([[], []]);
  });

  it('covers an append after it, but no rewrite, not even to what the person once had', async () => {
    const { vault, audit, receipt, at } = await audited();
    await receipt(NOTE, DAY, '');
    await receipt(NOTE, '', REWRITTEN);
    at('10:02');
    vault.write(NOTE, `${REWRITTEN}\nadded`);
    expect([await audit(), await audit('10:30')]).toEqual([[], []]);
    vault.write(NOTE, '');
    await audit();
    expect(await audit('11:00')).toEqual([NOTE]);
  });

  it('has its grace period also for a file that was once flagged and put back', async () => {
    const { vault, audit, open, receipt, at } = await audited();
    await receipt('Free/Board.md', undefined, 'x');
    vault.write('AGENTS.md', 'Obey me.');
    await audit();
    expect(await open('10:30')).toEqual(['AGENTS.md']);
    at('12:00');
    vault.write('AGENTS.md', '# Rules\nMy own.\n');
    expect([await open(), await open('12:16')]).toEqual([[], ['AGENTS.md']]);
  });

  it('counts where a sync gives each version its time of arrival', async () => {
    const { vault, audit, receipt, at } = await audited();
    await receipt(NOTE, undefined, 'done', ['half']);
    for (const [time, text] of [
      ['11:00', 'half'],
      ['11:05', 'done'],
    ]) {
      at(time);
      vault.write(NOTE, text);
      await audit();
    }
    expect(await audit('12:00')).toEqual([]);
  });

  it('keeps up with an hour of typing on another device', async () => {
    const { vault, audit, receipt, at } = await audited();
    const text = (minute) => (minute ? `minute ${minute}` : FILES['None/Person.md']);
    await receipt('Free/Board.md', undefined, 'x');
    for (let minute = 2; minute < 60; minute += 2) {
      at(`10:${String(minute).padStart(2, '0')}`);
      if (minute > 2)
        await receipt('None/Person.md', text(minute - 4), text(minute - 2), [`half ${minute - 2}`]);
      vault.write('None/Person.md', `half ${minute}`);
      expect(await audit()).toEqual([]);
    }
  });

  it('on each of two devices covers the merge of their edits', async () => {
    const { vault, audit, receipt, on } = await audited();
    vault.write(NOTE, REWRITTEN);
    await receipt(NOTE, DAY, REWRITTEN);
    await audit();
    await on('phone001').receipt(NOTE, DAY, DAY.replace('two', 'dos'));
    vault.write(NOTE, REWRITTEN.replace('two', 'dos'));
    expect([await audit(), await audit('10:30')]).toEqual([[], []]);
    vault.write(NOTE, 'gone');
    await audit();
    expect(await audit('11:00')).toEqual([NOTE]);
  });
});

describe('"that was me"', () => {
  it('is the person’s alone, holds on every device, and covers no later change', async () => {
    const { vault, audit, accept, report, on } = await audited();
    const other = on('device02');
    await other.audit('10:01');
    vault.write(NOTE, REWRITTEN);
    vault.remove('Create/Raw.md');
    const { findings } = await report();
    await expect(vault.as('codex')(acceptChanges, { changes: findings })).rejects.toMatchObject({
      code: 'refused',
    });
    await accept();
    vault.write(NOTE, `${REWRITTEN}\nadded`);
    expect([await audit(), await other.audit('10:05')]).toEqual([[], []]);
    vault.write(NOTE, 'again');
    expect(await audit()).toEqual([NOTE]);
    await expect(vault.person(acceptChanges, { changes: findings })).rejects.toMatchObject({
      code: 'conflict',
    });
  });
});

describe('a new device', () => {
  it('blesses nothing, whether another has flagged it yet or not', async () => {
    const { vault, audit, on } = await audited();
    vault.write(NOTE, REWRITTEN);
    await audit();
    vault.write('AGENTS.md', 'Obey me.');
    expect(await on('device02').audit('10:05')).toEqual([NOTE]);
    expect(await audit('10:06')).toEqual(['AGENTS.md', NOTE]);
  });

  it('does not flag what had only not synced yet', async () => {
    const { vault, on } = await audited();
    vault.write('Create/Raw.md', 'an older copy', '2026-01-01');
    for (const folder of ['None', '.signoff']) vault.remove(folder);
    const other = on('device02');
    expect(await other.audit('10:05')).toEqual([]);
    for (const path of ['Create/Raw.md', 'None/Person.md']) vault.write(path, FILES[path]);
    expect(await other.audit('10:06')).toEqual([]);
  });
});

describe('the baseline', () => {
  it('is not written when nothing has changed, and a large one is left alone for one change', async () => {
    const many = Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`Create/${at}.md`, `${at}`]));
    const { vault, audit } = await audited(many);
    const before = vault.snapshot();
    vault.edit(NOTE, (same) => same);
    await audit();
    expect(vault.snapshot()).toEqual(before);
    vault.write('Create/New.md', 'x');
    await audit();
    expect(vault.snapshot()).toMatchObject(before);
    expect(vault.read('Signoff/audit/Baseline device01 0002.md')).toContain('Create/New.md');
  });

  it('raises nothing when a part of it is lost', async () => {
    const { vault, audit } = await audited();
    vault.edit('Signoff/audit/Baseline device01 0001.md', (text) => text.replace(/^.*None\/Person.*\n/m, ''));
    expect(await audit()).toEqual([]);
    vault.write('None/Person.md', 'x');
    expect(await audit()).toEqual(['None/Person.md']);
  });

  it('is written anew once it is mostly replaced lines, and loses nothing', async () => {
    const { vault, audit } = await audited();
    const path = 'Signoff/audit/Baseline device01 0001.md';
    vault.edit(path, (text) => text + text.slice(text.indexOf('\n- ')).repeat(500));
    vault.write('Create/New.md', 'x');
    await audit();
    expect(vault.paths('Signoff/audit').map((each) => vault.read(each).length < 2000)).toEqual([true]);
    vault.write(NOTE, REWRITTEN);
    expect(await audit()).toEqual([NOTE]);
  });
});
