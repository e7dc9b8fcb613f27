// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { listChanges } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { fill } from '../../host/ui/fields';
import { click, enterInField, sendMouse, strike } from '../../host/ui/gestures';
import { eventually, monitorOf } from '../../support/plugin';
import { inObsidian, LONG, NEVER, NOTE, PROTECTED, wait } from './recorded';

const mine = (...paths) => ({ inbox: [], person: paths.sort() });
const boxIn = (el) => el.querySelector('.task-list-item-checkbox');

describe('in an editor', () => {
  it('typing, in every kind of route and in the instructions', async () => {
    const { host, save, verdict } = await inObsidian();
    for (const path of [...PROTECTED, 'AGENTS.md']) {
      await host.openNote(path);
      for (const word of ['one ', 'two ']) {
        host.type(word, { at: host.app.layout.frontNote.getViewData().length - 3 });
        await save();
      }
    }
    expect(await verdict()).toEqual(mine(...PROTECTED, 'AGENTS.md'));
  });

  it('cutting most of a note, also of one with a BOM and Windows line ends', async () => {
    const files = { 'Append/Long.md': LONG, 'None/Windows.md': `\ufeff${LONG.replaceAll('\n', '\r\n')}` };
    const { host, verdict } = await inObsidian(files);
    for (const path of Object.keys(files)) {
      await host.openNote(path);
      host.type('', { at: 30, to: LONG.length });
    }
    expect(await verdict()).toEqual(mine(...Object.keys(files)));
  });

  it('typing on while slow saves are under way', async () => {
    const { host, verdict } = await inObsidian();
    await host.openNote('None/Person.md');
    for (const key of 'abc') {
      host.type(key);
      void host.saveEditors();
    }
    host.type('d');
    await host.settle();
    expect(await verdict()).toEqual(mine('None/Person.md'));
  });

  it.each(['live-preview', 'reading'])(
    'a property and a tick in %s, left at once for another note',
    async (mode) => {
      const { vault, host, verdict } = await inObsidian();
      await host.openNote('None/Person.md', mode);
      host.typeProperty('status', 'done');
      click(boxIn(await host.openNote('Create/Raw.md', mode)));
      await host.openNote('Append/Day.md', mode);
      expect(await verdict()).toEqual(mine('None/Person.md', 'Create/Raw.md'));
      expect([vault.read('None/Person.md'), vault.read('Create/Raw.md')]).toEqual([
        expect.stringContaining('status: done'),
        expect.stringContaining('[x]'),
      ]);
    },
  );

  it('a tick in an embed, also of a note that they have just typed in', async () => {
    const { host, verdict } = await inObsidian({ 'Free/Board.md': '![[Person]]\n\n![[Raw]]' });
    await host.openNote('None/Person.md');
    host.type('more');
    const board = await host.openNote('Free/Board.md', 'reading');
    await host.settle();
    for (const embed of board.querySelectorAll('.markdown-embed')) click(boxIn(embed));
    expect(await verdict()).toEqual(mine('None/Person.md', 'Create/Raw.md'));
  });

  it('typing and renaming in a pop-out', async () => {
    const { host, verdict } = await inObsidian();
    const { workspace } = host.app;
    const note = await host.openNote('None/Person.md');
    workspace.moveLeafToPopout(workspace.getLeaf());
    host.type('x', { at: NOTE.length });
    enterInField(note.querySelector('.inline-title'), 'Ann');
    expect(await verdict()).toEqual(mine('None/Ann.md'));
  });
});

describe('with files', () => {
  it('a new note that is named and written before any snapshot', async () => {
    const { host, verdict } = await inObsidian();
    await host.explorer.choose('None', 'New note');
    await host.settle();
    host.type('Hello');
    await host.saveEditors();
    enterInField(document.querySelector('.inline-title'), 'Ann');
    await host.settle();
    host.type(' again');
    expect(await verdict()).toEqual(mine('None/Ann.md'));
  });

  it('a pasted attachment', async () => {
    const { host, verdict } = await inObsidian();
    const note = await host.openNote('None/Person.md');
    note.querySelector('.cm-line').dispatchEvent(new Event('paste', { bubbles: true }));
    await host.app.vault.createFolder('None/files');
    await host.app.vault.createBinary('None/files/Pasted.png', new Uint8Array([137, 0, 255]).buffer);
    host.app.layout.frontNote.editor.replaceSelection('![[Pasted.png]]');
    expect(await verdict()).toEqual(mine('None/Person.md', 'None/files/Pasted.png'));
  });

  const LINKING = {
    'Create/Links.md': '---\n# why\nwho: "[[Person]]"\n---\n[[Person|she]], [x](None/Person.md), [[Day]]\n',
    'Propose/Map.canvas': { nodes: [{ id: '1', type: 'file', file: 'None/Person.md' }], edges: [] },
    'None/Open.md': 'See [[Person]]\n',
  };

  it.each([true, false])(
    'a rename with its links, in an open note too (without asking: %s)',
    async (always) => {
      const { vault, host, save, verdict } = await inObsidian(LINKING, { alwaysUpdateLinks: always });
      await host.openNote('None/Open.md');
      host.type('Typed');
      await save();
      await host.explorer.rename('None/Person.md', 'Ann Lê');
      if (!always) await (wait(60), host.answer('Just once'));
      await host.settle();
      host.type(' on');
      expect(await verdict()).toEqual(mine('None/Ann Lê.md', ...Object.keys(LINKING)));
      expect(vault.read('None/Open.md')).toBe('See [[Ann Lê]]\nTyped on');
    },
  );

  it('a title that is left by a click into the text', async () => {
    const { host, verdict } = await inObsidian();
    const note = await host.openNote('None/Person.md');
    const title = note.querySelector('.inline-title');
    title.focus();
    strike(title, 'A', () => fill(title, 'A'));
    wait(10);
    title.blur();
    click(note.querySelector('.cm-line'));
    expect(await verdict()).toEqual(mine('None/A.md'));
  });

  it('a folder that is dragged, with a note in it that links by path', async () => {
    const files = {
      'None/Team/Ann.md': '[[None/Team/Bo]]',
      'None/Team/Bo.md': 'Bo',
      'Create/Links.md': '[[None/Team/Ann]]',
    };
    const { host, verdict } = await inObsidian(files, { alwaysUpdateLinks: true });
    await host.explorer.drag('None/Team', 'Propose');
    expect(await verdict()).toEqual(mine('Propose/Team/Ann.md', 'Propose/Team/Bo.md', 'Create/Links.md'));
  });

  it('a route’s folder that is renamed, which the map follows', async () => {
    const { vault, host, verdict } = await inObsidian();
    await host.explorer.rename('Create', 'Sources');
    await eventually(() => expect(vault.read('routes.json')).toContain('"Sources"'));
    expect(await verdict()).toEqual(mine('Sources/Raw.md', 'routes.json'));
  });

  it('deleting a note just typed in, and a folder', async () => {
    const files = { 'None/Team/Ann.md': 'Ann', 'None/Team/a.png': 'png', 'Free/Board.md': '[[Ann]] [[Raw]]' };
    const { host, save, verdict } = await inObsidian(files);
    await host.openNote('Create/Raw.md');
    host.type('x');
    await save();
    for (const path of ['Create/Raw.md', 'None/Team']) {
      await host.explorer.choose(path, 'Delete');
      wait(60);
      await host.answer('Delete');
    }
    expect(await verdict()).toEqual(mine('Create/Raw.md', 'None/Team/Ann.md', 'None/Team/a.png'));
  });

  it('deleting from a native menu, which sends no click', async () => {
    const { host, file, verdict } = await inObsidian();
    sendMouse(await host.explorer.reveal('Create/Raw.md'), 'contextmenu');
    wait(8);
    await host.app.fileManager.trashFile(file('Create/Raw.md'));
    expect(await verdict()).toEqual(mine('Create/Raw.md'));
  });

  it('a note that is moved to an excluded folder leaves no trace', async () => {
    const { vault, host, verdict } = await inObsidian();
    await host.explorer.drag('None/Person.md', 'Free/drafts');
    expect(await verdict()).toEqual({ inbox: [] });
    expect(await vault.person(listChanges, { path: 'None/Person.md' })).toMatchObject({ sets: [] });
  });
});

describe('whenever the snapshot comes', () => {
  it('after a pause in the typing', async () => {
    const { host } = await inObsidian(
      {},
      { delays: { ...NEVER, recorder: { ...NEVER.recorder, typing: 20 } } },
    );
    await host.openNote('None/Person.md');
    host.type('x');
    await host.saveEditors();
    await eventually(() => expect(monitorOf(host).snapshot.overview.sets[0].actor.by).toBe('person'));
  });

  it('as the plugin is switched off', async () => {
    const { vault, host, save } = await inObsidian();
    await host.openNote('None/Person.md');
    host.type('x');
    await save();
    await host.unloadPlugin();
    const before = vault.snapshot();
    await eventually(() =>
      expect(vault.paths('Signoff/logs').map(vault.read).join()).toContain('None/Person.md'),
    );
    vault.setNow(new Date().toISOString());
    expect((await vault.person(listChanges)).sets).toMatchObject([{ by: 'person', needsPerson: false }]);
    expect(vault.read('None/Person.md')).toBe(before['None/Person.md']);
  });

  it('as the app quits, with typing that is not saved yet', async () => {
    const { vault, host } = await inObsidian();
    await host.openNote('None/Person.md');
    host.type('x');
    const tasks = [];
    host.app.workspace.trigger('quit', { addPromise: (task) => tasks.push(task) });
    await Promise.all(tasks);
    await host.stop();
    vault.setNow(new Date().toISOString());
    expect((await vault.person(listChanges)).sets).toMatchObject([{ by: 'person', needsPerson: false }]);
  });

  it('as the very first', async () => {
    const { host, verdict } = await inObsidian({}, { isFirstTaken: false });
    await host.openNote('None/Person.md');
    host.type('x');
    await host.explorer.rename('Create/Raw.md', 'Source');
    expect(await verdict()).toEqual(mine('None/Person.md'));
  });

  it('from the command, between two saves: the Inbox never shows it', async () => {
    const { vault, host, save, overview, verdict } = await inObsidian();
    await host.openNote('None/Person.md');
    for (const word of ['one', 'two']) {
      host.type(word);
      await save();
      wait(1);
      vault.setNow(new Date().toISOString());
      await vault.as('codex')(snapshot);
      wait(1);
      host.type('!');
      await save();
      expect((await overview()).openSets).toEqual([]);
    }
    expect(await verdict()).toEqual(mine('None/Person.md'));
  });
});
