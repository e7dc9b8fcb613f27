// @vitest-environment jsdom
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { restoreVersion } from '../../../src/core/app/changes/decisions';
import { listChanges, listVersions } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { undo } from '../../../src/core/app/undo/operations';
import { writeNote } from '../../../src/core/app/write';
import { click, strike } from '../../host/ui/gestures';
import { recorderOf } from '../../support/plugin';
import { inObsidian, NOTE, wait } from './recorded';

const OPEN = 'None/Open.md';
const TEXT = 'First line\n\nMiddle\n\nLast line\n';
const theirs = (...paths) => ({ inbox: paths.sort(), nobody: paths });
const pressButton = () => {
  const button = document.body.createEl('button');
  click(button);
  button.remove();
};

async function undoOpenSet({ overview, perform }) {
  const { openSets } = await overview();
  expect(openSets).toHaveLength(1);
  expect((await perform(undo, { id: openSets[0].set.id })).skipped).toEqual([]);
}

describe('right after a click', () => {
  it('a note that is not open is rewritten, or only its properties', async () => {
    const { host, vault, outside, verdict } = await inObsidian();
    await host.openNote('Append/Day.md');
    pressButton();
    await outside('Create/Raw.md', 'Rewritten');
    await outside('None/Person.md', vault.read('None/Person.md').replace('open', 'done'));
    expect(await verdict()).toEqual(theirs('Create/Raw.md', 'None/Person.md'));
  });

  it('the open note is rewritten, twice', async () => {
    const { host, outside, verdict } = await inObsidian({ [OPEN]: TEXT });
    await host.openNote(OPEN);
    pressButton();
    for (const text of ['One', 'Two', 'One']) await outside(OPEN, text);
    expect(await verdict()).toEqual(theirs(OPEN));
  });

  it.each([
    ['a note in the file tree', (host) => host.explorer.open('Append/Day.md')],
    [
      'the text of a note',
      async (host) => click((await host.openNote('Append/Day.md')).querySelector('.cm-line')),
    ],
    ['empty space', () => click(document.body)],
    [
      'an agent’s chat, with Enter',
      async (host) => strike((await host.openNote('Append/Day.md')).createEl('textarea'), 'Enter'),
    ],
  ])('on %s, a note is deleted and one is renamed in the app', async (_, gesture) => {
    const { host, vault, file, verdict } = await inObsidian();
    await gesture(host);
    vault.remove('Create/Raw.md');
    await host.app.fileManager.renameFile(file('None/Person.md'), 'None/Ann.md');
    expect(await verdict()).toEqual(theirs('Create/Raw.md', 'None/Ann.md'));
  });

  it('a note is moved by another program', async () => {
    const { vault, verdict } = await inObsidian();
    pressButton();
    renameSync(join(vault.root, 'None/Person.md'), join(vault.root, 'None/Ann.md'));
    expect(await verdict()).toEqual(theirs('None/Ann.md'));
  });

  it('a sync brings a note that was written earlier', async () => {
    const { vault, verdict } = await inObsidian();
    click(document.body);
    vault.write('None/New.md', 'New', Date.now() - 60_000);
    expect(await verdict()).toEqual(theirs('None/New.md'));
  });
});

describe('around a rename', () => {
  it('one with no gesture is not the person’s, and nor are its links', async () => {
    const { host, file, verdict } = await inObsidian(
      { 'Create/Links.md': '[[Person]]' },
      { alwaysUpdateLinks: true },
    );
    await host.app.fileManager.renameFile(file('None/Person.md'), 'None/Ann.md');
    expect(await verdict()).toEqual(theirs('Create/Links.md', 'None/Ann.md'));
  });

  it('the person’s covers no other link, and no edit to the note that moved', async () => {
    const files = { 'Create/Links.md': '[[Person]] [[Raw]]' };
    const { host, outside, verdict } = await inObsidian(files, { alwaysUpdateLinks: true });
    await host.explorer.rename('None/Person.md', 'Ann');
    await host.settle();
    await outside('Create/Links.md', '[[Ann]] [[Day]]');
    await outside('None/Ann.md', 'Rewritten');
    const paths = ['Create/Links.md', 'None/Ann.md'];
    expect(await verdict()).toEqual({ ...theirs(...paths), person: paths });
  });
});

describe('the open note', () => {
  const both = { ...theirs(OPEN), person: [OPEN] };

  it.each([
    ['a shorter text', 'Gone'],
    ['a text of the same length', `${TEXT}Mine`.toUpperCase()],
    ['the text that it had before', TEXT],
  ])('is overwritten with %s before the plugin can read the person’s save', async (_, text) => {
    const app = await inObsidian({ [OPEN]: TEXT });
    const { host, vault } = app;
    await host.openNote(OPEN);
    host.type('Mine');
    const once = host.app.vault.on('modify', () => {
      host.app.vault.offref(once);
      vault.write(OPEN, text, Date.now() + 5);
    });
    expect(await app.verdict()).toEqual(both);
    const { versions } = await app.perform(listVersions, { path: OPEN });
    expect(versions.map(({ by }) => by)).toEqual([null, 'person', null]);
    await app.perform(restoreVersion, { path: OPEN, to: versions[1].hash });
    expect(vault.read(OPEN)).toBe(`${TEXT}Mine`);
  });

  it('gets a line as long as what they have typed and not saved', async () => {
    const path = 'Append/Day.md';
    const { host, vault, outside, verdict } = await inObsidian();
    await host.openNote(path);
    host.type('Mine ', { at: NOTE.indexOf('Text') });
    await outside(path, `${vault.read(path)}Hers\n`);
    expect(await verdict()).toEqual({ inbox: [], nobody: [path], person: [path] });
  });

  it('is new, and overwritten before any snapshot has seen it', async () => {
    const app = await inObsidian();
    await app.host.explorer.choose('None', 'New note');
    await app.host.settle();
    app.host.type('Mine');
    await app.save();
    await app.outside('None/Untitled.md', 'Theirs');
    expect(await app.verdict()).toEqual({ ...theirs('None/Untitled.md'), person: ['None/Untitled.md'] });
    await undoOpenSet(app);
    expect(app.vault.read('None/Untitled.md')).toBe('Mine');
  });

  it.each([true, false])(
    'is changed while they type, and undo keeps the typing (saved: %s)',
    async (isSaved) => {
      const app = await inObsidian({ [OPEN]: TEXT });
      const { host, vault } = app;
      await host.openNote(OPEN);
      host.type('Before');
      if (isSaved) await app.save();
      await app.outside(OPEN, vault.read(OPEN).replace('First line', 'Theirs'));
      host.type(' and after');
      expect(await app.verdict()).toEqual(both);
      host.type(', unsaved');
      await undoOpenSet(app);
      await app.save();
      expect(vault.read(OPEN)).toBe(`${TEXT}Before and after, unsaved`);
      expect((await app.verdict()).inbox).toEqual([]);
    },
  );

  it('is written twice, and its editor takes in the second text before Obsidian reports it', async () => {
    const { host, vault, restart, record, outside, verdict } = await inObsidian({ [OPEN]: TEXT });
    await restart();
    await record();
    await host.openNote(OPEN);
    const { disk } = host;
    const readMany = disk.readMany.bind(disk);
    disk.readMany = (paths) => (
      (disk.readMany = readMany),
      vault.write(OPEN, 'Whole text', Date.now() + 5),
      readMany(paths)
    );
    await outside(OPEN, '');
    expect(await verdict()).toEqual(theirs(OPEN));
  });

  it.each([true, false])(
    'was changed while Obsidian was closed, and is edited before the first snapshot (open at the start: %s)',
    async (isRestored) => {
      const app = await inObsidian({ [OPEN]: TEXT });
      const { host, vault } = app;
      if (isRestored) await host.openNote(OPEN);
      await app.restart(() => vault.write(OPEN, TEXT.replace('First line', 'Theirs'), Date.now()));
      await host.openNote(OPEN);
      host.type('Mine');
      expect(await app.verdict()).toEqual(both);
      await undoOpenSet(app);
      expect(vault.read(OPEN)).toBe(`${TEXT}Mine`);
    },
  );

  it('gets a logged line between two saves, and the command has recorded all three', async () => {
    const { host, vault, save, overview, verdict, perform } = await inObsidian();
    const path = 'Append/Day.md';
    const codex = (...call) => (wait(1), vault.setNow(new Date().toISOString()), vault.as('codex')(...call));
    await host.openNote(path);
    host.type('One', { at: NOTE.length });
    await save();
    await codex(writeNote, { target: path, mode: 'append', text: 'Theirs' });
    wait(1);
    await host.settle();
    host.type('Two', { at: NOTE.length });
    await save();
    await codex(snapshot);
    expect((await overview()).openSets).toEqual([]);
    expect(await verdict()).toEqual({ inbox: [], person: [path], codex: [path] });
    const { versions } = await perform(listVersions, { path });
    expect(versions.map(({ by }) => by)).toEqual(['person', 'codex', 'person', null]);
  });
});

it('an editor that has only taken in a change is not saved over the next', async () => {
  const { host, vault, outside } = await inObsidian({ [OPEN]: TEXT });
  await host.openNote(OPEN);
  await outside(OPEN, 'One');
  vault.write(OPEN, 'Two', Date.now() + 5);
  await recorderOf(host).flush();
  expect(vault.read(OPEN)).toBe('Two');
});

it('a change that the plugin and the command record at the same time appears once', async () => {
  const { host, vault, outside, save, verdict, perform } = await inObsidian();
  await host.openNote('None/Person.md');
  host.type('Mine');
  await save();
  await host.explorer.rename('Propose/Plan.md', 'Goal');
  await outside('Create/Raw.md', 'Rewritten');
  wait(1);
  vault.setNow(new Date().toISOString());
  await Promise.all([recorderOf(host).flush(), vault.as('cron')(snapshot)]);

  expect(await verdict()).toEqual({
    ...theirs('Create/Raw.md'),
    person: ['None/Person.md', 'Propose/Goal.md'],
  });
  const rowsOf = ({ sets }) =>
    sets.flatMap(({ by, files }) => files.map(({ kind, path }) => `${by} ${kind} ${path}`)).sort();
  const rows = ['null edited Create/Raw.md', 'person edited None/Person.md', 'person moved Propose/Goal.md'];
  expect([rowsOf(await perform(listChanges, {})), rowsOf(await vault.person(listChanges))]).toEqual([
    rows,
    rows,
  ]);
  expect((await perform(listVersions, { path: 'Create/Raw.md' })).versions).toHaveLength(2);
});
