import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { moveNote } from '../../../../src/core/app/move';
import { perform } from '../../../../src/core/app/perform';
import { undo } from '../../../../src/core/app/undo/operations';
import { openReview } from '../../../../src/core/app/views/operations';
import { hashOf } from '../../../../src/core/base/hash';
import { openHistory } from '../../../../src/core/history/store/open-history';
import { addSchedule } from '../../../../src/core/monitoring/schedules/add-schedule';
import { showProposal } from '../../../../src/core/review/proposals/operations';
import { fileFailure } from '../../../../src/core/vault/ports';
import { pauseAgents } from '../../../../src/core/writes/config/pause-operations';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { decideOn, runningJob } from '../../../support/records';
import { MAP, TOKEN } from '../../../support/writes';
import { CANVAS, moving, notesIn } from './moving';

const OLD = 'Free/a/Old.md';

describe('a move between free places', () => {
  it('takes every kind of link along, and nothing else', async () => {
    const { vault, move, before } = await moving();
    const result = await move('free:a/Old', 'free:Kế hoạch 计划');
    const to = 'Free/Kế hoạch 计划.md';
    expect(notesIn(vault)).toEqual({
      ...before,
      [OLD]: undefined,
      [to]: 'See [the board](./Board.md) and [[#Goals]].\n\n## Goals\n',
      'Free/Index.md':
        '---\nup: "[[Kế hoạch 计划]]"\n---\n[[Kế hoạch 计划#Goals|why]] ![[图.png]]\r\n[md](Kế%20hoạch%20计划.md) `[[Old]]`\r\n',
      'Free/Map.canvas': CANVAS(to),
      'Append/Diary.md': '- Worked on [[Kế hoạch 计划]]\n',
    });
    expect(result).toMatchObject({
      outcome: 'written',
      path: to,
      from: OLD,
      hash: hashOf(vault.read(to)),
      relinked: ['Append/Diary.md', 'Free/Index.md', 'Free/Map.canvas', to],
    });
    const { entries } = await vault.person(listLog);
    expect(entries).toMatchObject([
      { id: result.id, action: 'note.move', paths: [OLD, to], versions: undefined },
    ]);
  });

  it.each([
    [OLD, 'free:', 'Free/Old.md'],
    [OLD, 'Free/New/', 'Free/New/Old.md'],
    [OLD, 'free/b', 'Free/b/Old.md'],
    ['free/A/old', 'FREE/B/Mr.Smith', 'Free/b/Mr.Smith.md'],
    [OLD, 'Free/a/OLD.md', 'Free/a/OLD.md'],
    ['Free/a/图.png', 'Free/Sketch', 'Free/Sketch.png'],
    ['Free/a', 'Free/b/', 'Free/b/a'],
    ['Free/a', 'Free/A', 'Free/A'],
    ['Free/C# why?.md', 'Free/b', 'Free/b/C# why?.md'],
  ])('of %s to %s ends at %s', async (from, to, path) => {
    const { vault, move } = await moving({ 'Free/b/': '', 'Free/C# why?.md': '' });
    expect(await move(from, to)).toMatchObject({ outcome: 'written', path });
    expect(await vault.session('').files.locate(path)).toMatchObject({ path, existing: path });
  });

  it('takes a folder whole, with its empty folders and dot files', async () => {
    const { vault, move } = await moving({ 'Free/a/Empty/': '', 'Free/a/.gitkeep': 'kept' });
    expect(vault.root).toBeTruthy();
    await move('Free/a', 'Free/x/y');
    const { files } = vault.session('');
    expect([...(await files.list('Free')).folders].sort()).toEqual([
      'Free/Riêng tư',
      'Free/drafts',
      'Free/x',
      'Free/x/y',
      'Free/x/y/Empty',
    ]);
    expect([vault.read('Free/x/y/.gitkeep'), vault.read('Free/Map.canvas')]).toEqual([
      'kept',
      CANVAS('Free/x/y/Old.md'),
    ]);
    expect(vault.read('Free/x/y/Old.md')).toContain('(../../Board.md)');
  });

  it('writes links in the format that Obsidian is set to', async () => {
    const { vault, move } = await moving({ '.obsidian/app.json': { newLinkFormat: 'absolute' } });
    await move(OLD, 'Free/New');
    expect(vault.read('Append/Diary.md')).toBe('- Worked on [[Free/New|New]]\n');
  });

  it('is not stopped by a note in another encoding that need not change', async () => {
    const { move } = await moving({ 'Free/gbk.md': Uint8Array.of(...Buffer.from('[[Old]] '), 0xd6, 0xd0) });
    await expect(move(OLD, 'Free/New')).rejects.toThrow('Free/gbk.md is not UTF-8');
    expect((await move(OLD, 'Free/Old')).outcome).toBe('written');
  });
});

describe('a move is proposed', () => {
  it.each([
    ['from a place that takes proposals', {}, 'Propose/Plan.md', 'Free/Plan.md', 'only with approval'],
    ['to a place that only takes new notes', {}, OLD, 'Create/Old.md', 'only takes new notes'],
    ['to an unrouted place', {}, OLD, 'New', 'At New.md: No route covers'],
    ['for a script', { 'Free/run.py': '' }, 'Free/run.py', 'Free/go.py', 'script'],
    ['for a folder with instructions', { 'Free/a/CLAUDE.md': '' }, 'Free/a', 'Free/b', 'take their rules'],
    ...['Propose/L.md', 'Create/L.md', 'None/L.md', 'AGENTS.md'].map((path) => [
      `if a link in ${path} must change`,
      { [path]: '[[Old]]' },
      OLD,
      'Free/New.md',
      `The links in ${path} must change`,
    ]),
  ])('%s, and made once it is approved', async (_, files, from, to, why) => {
    const { vault, move, before, concerns, sets } = await moving(files);
    const result = await move(from, to);
    expect(result).toMatchObject({ outcome: 'proposed', path: from, message: expect.stringContaining(why) });
    expect([notesIn(vault), (await move(from, to)).id]).toEqual([before, result.id]);

    await decideOn(vault, result.id, 'approve');
    expect(vault.paths().some((path) => path.startsWith(result.to))).toBe(true);
    for (const [path, text] of Object.entries(files)) if (text) expect(vault.read(path)).toBe('[[New]]');
    expect([await concerns(), (await sets()).map(({ by }) => by)]).toEqual([[], ['codex']]);
    await vault.person(undo, { id: result.id });
    expect(notesIn(vault)).toEqual(before);
  });

  it('only if a protected note really has to change', async () => {
    const { move } = await moving({ 'Propose/L.md': '[[Old]]' });
    expect((await move(OLD, 'Free/Old.md')).outcome).toBe('written');
  });

  it('if an excluded note links to it, whose name only the person is shown', async () => {
    const { vault, move, sets } = await moving({ 'Free/drafts/Secret.md': '[[Old]]' });
    const { id, outcome, message } = await move(OLD, 'Free/New');
    expect([outcome, message]).toEqual(['proposed', expect.stringContaining('an excluded note')]);
    expect(JSON.stringify(await vault.person(openReview, { id }))).toContain('Free/drafts/Secret.md');
    expect(JSON.stringify(await vault.as('codex')(openReview, { id }))).not.toMatch(/Secret|\[excluded/);
    await decideOn(vault, id, 'approve');
    expect(vault.read('Free/drafts/Secret.md')).toBe('[[New]]');
    expect(vault.paths('Signoff').map(vault.read).join()).not.toContain('Secret');
    await sets();
    const history = await openHistory(await vault.context());
    expect([history.changesTo('Free/drafts/Secret.md'), history.hasCopy(hashOf('[[Old]]'))]).toEqual([
      [],
      false,
    ]);
    await vault.person(undo, { id });
    expect(vault.read('Free/drafts/Secret.md')).toBe('[[Old]]');
  });
});

describe('a proposed move', () => {
  it('shows what it holds and each note that it changes, as they are now', async () => {
    const { vault, move } = await moving();
    const { id } = await move('Free/a', 'Propose/b');
    vault.write('AGENTS.md', '[[Free/a/Old]]');
    const { details, preview } = await vault.person(openReview, { id });
    expect(details.filter(({ style }) => style === 'list')).toMatchObject([
      { label: 'Holds 2 files', lines: ['Old.md', '图.png'] },
      {
        label: 'Updates links in 4 notes',
        lines: [
          'AGENTS.md: [[Free/a/Old]] → [[Old]]',
          'Free/Index.md: a/Old.md → ../Propose/b/Old.md',
          'Free/Map.canvas: Free/a/Old.md → Propose/b/Old.md',
          'Free/a/Old.md: ../Board.md → ../../Free/Board.md',
        ],
      },
    ]);
    expect(details).toContainEqual(expect.objectContaining({ label: 'Moves to', lines: ['Propose/b'] }));
    expect(preview.warnings).toEqual([expect.stringContaining('AGENTS.md')]);
  });

  it.each([
    ['its note is gone', (vault) => vault.remove(OLD), 'moved or deleted'],
    ['its place is taken', (vault) => vault.write('Propose/new.md', ''), 'already exists'],
  ])('is outdated once %s', async (_, change, why) => {
    const { vault, move } = await moving();
    const { id } = await move(OLD, 'Propose/New');
    change(vault);
    expect(await vault.person(showProposal, { id })).toMatchObject({
      status: 'outdated',
      to: 'Propose/New.md',
      outdatedBecause: expect.stringContaining(why),
    });
  });

  it('is checked again when it is approved, and can be approved during a pause', async () => {
    const { vault, move } = await moving();
    const { id } = await move(OLD, 'Propose/x/New');
    vault.write('routes.json', { ...MAP, exclude: ['Propose/x'] });
    await expect(decideOn(vault, id, 'approve')).rejects.toThrow('excludes it');
    vault.write('routes.json', MAP);
    await vault.person(pauseAgents);
    expect((await decideOn(vault, id, 'approve')).status).toBe('applied');
  });
});

describe('a move is refused', () => {
  const FILES = {
    'Free/Café.md': '',
    'Free/Empty/': '',
    'Free/.Cloud.md.icloud': '',
    'Free/Named.md': '',
    'Free/box/deep/Key.md': '',
    'Free/ruled/in/x.md': '',
    'AGENTS.md': 'Read `Free/Named.md` first.',
    'routes.json': {
      ...MAP,
      routes: { ...MAP.routes, inner: { path: 'Free/ruled/in', write: 'free' } },
      exclude: ['Free/drafts', '**/Key.md'],
    },
  };

  it.each([
    [OLD, 'Free/Index.md', 'conflict', 'Free/Index.md already exists'],
    [OLD, 'Free/INDEX', 'conflict', 'Free/Index.md already exists'],
    [OLD, 'Free/Cafe\u0301', 'conflict', 'Free/Café.md already exists'],
    [OLD, 'Free/Cloud', 'conflict', 'already exists'],
    ['Free/a', 'Free/BOX', 'conflict', 'Free/box already exists'],
    ['Free/a', 'Free/Empty', 'conflict', 'Free/Empty already exists'],
    [OLD, OLD, 'conflict', 'already has that name'],
    ['Free/Gone', 'Free/New', 'not-found', 'Free/Gone'],
    ['Free/a', 'Free/A/b', 'invalid-input', 'into itself'],
    ['.', 'Free/All', 'invalid-input', 'vault itself'],
    [OLD, 'Free/Index.md/x', 'invalid-input', 'is a file'],
    [OLD, 'Free/Old.py', 'invalid-input', 'use "Free/Old.py.md"'],
    ...['C# notes', 'a^b', '[[New]]', 'x#y/New', ' x/New', 'New .md'].map((name) => [
      OLD,
      `Free/${name}`,
      'invalid-input',
      'No wikilink',
    ]),
    [OLD, 'Free/Why?', 'refused', 'Use "Free/Why.md"'],
    [OLD, `Free/${TOKEN}`, 'refused', 'The name holds'],
    [OLD, '../Out', 'refused', '../Out'],
    [OLD, '.trash/Old.md', 'refused', 'Dot folders'],
    [OLD, 'Signoff/jobs/Old.md', 'refused', 'Records and logs'],
    [OLD, 'None/Old.md', 'refused', 'off limits'],
    ['None/Person.md', 'Free/', 'refused', 'off limits'],
    [OLD, 'Free/drafts/', 'refused', 'excludes it'],
    ['Free/drafts/Missing.md', 'Free/', 'refused', 'excludes it'],
    ['Free/box', 'Free/crate', 'refused', 'from Free/box or put it there. The route map excludes'],
    ['AGENTS.md', 'Free/Rules.md', 'refused', 'take their rules'],
    [OLD, 'Free/CLAUDE.md', 'refused', 'take their rules'],
    ['Free/ruled', 'Free/other', 'refused', 'where the rules follow'],
    ['Free/Named', 'Free/Other', 'refused', 'AGENTS.md names Free/Named.md'],
  ])('from %s to %s', async (from, to, code, said) => {
    const { vault, move, before } = await moving(FILES);
    await expect(move(from, to)).rejects.toMatchObject({ code, message: expect.stringContaining(said) });
    expect(notesIn(vault)).toEqual(before);
  });

  it('during a pause', async () => {
    const { vault, move } = await moving();
    await vault.person(pauseAgents);
    await expect(move(OLD, 'Free/New')).rejects.toThrow('paused');
  });

  it('for a symlink, and goes by the rules of where a linked folder really is', async () => {
    const { vault, move } = await moving();
    symlinkSync(join(vault.root, OLD), join(vault.root, 'Free/Link.md'));
    symlinkSync(join(vault.root, 'None'), join(vault.root, 'Free/Door'));
    await expect(move('Free/Link', 'Free/New')).rejects.toThrow('is a symlink');
    await expect(move('Free/Board', 'Free/Door/')).rejects.toThrow('off limits');
  });
});

describe('a move for a job or a run', () => {
  it('needs write_files and stays in the workspace, where approval of the job covers it', async () => {
    const { vault, move } = await moving({ 'Propose/Two.md': '', 'Free/L.md': '[[Two]]' });
    await runningJob(vault, { allowedActions: ['write_files'], workspace: 'Propose' });
    await expect(move('Propose/Plan', 'Free/', { job: 'j1' })).rejects.toThrow('workspace');
    expect((await move('Propose/Plan', 'Propose/New', { job: 'j1' })).outcome).toBe('written');
    expect((await move('Propose/Two', 'Propose/Three', { job: 'j1' })).message).toContain(
      'Free/L.md must change',
    );
  });

  it('is no edit of a setting', async () => {
    const { vault, move } = await moving();
    await runningJob(vault, { allowedActions: ['edit_config'] });
    await expect(move('Free/a/图.png', 'Free/', { job: 'j1' })).rejects.toThrow('write_files');
  });

  it('keeps to the paths of its schedule', async () => {
    const { vault, move } = await moving();
    await vault.person(addSchedule, { name: 'tidy', cron: '0 7 * * *', owner: 'codex', writes: ['Free/a'] });
    await expect(move(OLD, 'Free/', { run: 'tidy' })).rejects.toThrow('Free/Old.md');
    expect((await move(OLD, 'Free/a/New', { run: 'tidy' })).outcome).toBe('proposed');
  });
});

describe('a move that is cut short', () => {
  const failingAt = (vault, isFailing) => {
    const session = vault.session('codex');
    const fail = (name) => (path, more) =>
      isFailing(name, path) ? Promise.reject(fileFailure(path, 'EIO')) : session.files[name](path, more);
    const files = { ...session.files, update: fail('update'), move: fail('move') };
    return (to = 'Free/x/New') => perform({ ...session, files }, moveNote, { from: OLD, to });
  };

  /** Stops for good after the rename and the edit of the diary. */
  async function crashed() {
    const device = await moving();
    let steps = 0;
    await expect(failingAt(device.vault, () => ++steps > 2)()).rejects.toThrow('was changed, but');
    return { ...device, next: () => device.vault.as('hermes')(addLogEntry, { text: 'Next' }) };
  }

  it('by one note is taken back whole', async () => {
    const { vault, before, sets } = await moving();
    await expect(failingAt(vault, (_, path) => path === 'Free/Map.canvas')()).rejects.toThrow('EIO');
    expect([notesIn(vault), await sets()]).toEqual([before, []]);
    expect((await vault.session('').files.locate('Free/x')).kind).toBeUndefined();
  });

  it('is finished around what the person has done since', async () => {
    const { vault, next } = await crashed();
    vault.edit('Free/Index.md', (text) => `${text}Typed since\r\n`);
    vault.write(OLD, '');
    await next();
    expect(vault.read('Free/Index.md')).toMatch(/\[\[New#Goals\|why\]\][^]*Typed since/);
    expect([vault.read('Free/Map.canvas'), vault.read(OLD)]).toEqual([CANVAS('Free/x/New.md'), '']);
  });

  it('is still one quiet set if a snapshot saw it half done', async () => {
    const { next, sets } = await crashed();
    await sets();
    await next();
    expect(await sets()).toMatchObject([{ by: 'codex', concerns: [], files: { length: 4 } }]);
  });

  it('is taken back if it cannot be finished', async () => {
    const { vault, next, before } = await crashed();
    const bytes = Uint8Array.of(0xd6, 0xd0);
    vault.write('Free/Map.canvas', bytes);
    await next();
    expect(notesIn(vault)).toEqual({ ...before, 'Free/Map.canvas': Buffer.from(bytes).toString() });
    expect((await vault.person(listLog)).entries.map(({ action }) => action)).toEqual(['note']);
  });
});
