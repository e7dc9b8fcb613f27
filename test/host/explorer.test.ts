// @vitest-environment jsdom
import { describe, expect, test } from 'vitest';
import { hostForTest, press, record, textsOf } from './fixture';
import { clickLabelled, enterInField } from './ui/gestures';

const FILES = { 'a/Old.md': 'old', 'b/Other.md': '', 'Index.md': '[[Old]] [[a/Old]]' };
const pathsIn = ({ app }) =>
  app.vault
    .getFiles()
    .map(({ path }) => path)
    .sort();

describe('renameFile', () => {
  async function renamed(files, from, to, options) {
    const host = await hostForTest({
      files: { 'a/Old.md': '', ...files },
      alwaysUpdateLinks: true,
      ...options,
    });
    await host.app.fileManager.renameFile(host.app.vault.getAbstractFileByPath(from), to);
    return host.disk;
  }

  test.each([
    ['[[Old]] ![[a/Old#Part|label]] [[old.md#^id]]', '[[New $&]] ![[New $&#Part|label]] [[New $&#^id]]'],
    [
      '[x](a/Old.md#Part "title") ![](Old) [y](<./a/Old.md>)',
      '[x](New%20$&.md#Part "title") ![](New%20$&.md) [y](<New $&.md>)',
    ],
    ['| a |\n|-|\n| [[Old\\|label]] |', '| a |\n|-|\n| [[New $&\\|label]] |'],
    ['\ufeff`[[Old]]` [[Older]]\r\n[[Old]]\r\n', '\ufeff`[[Old]]` [[Older]]\r\n[[New $&]]\r\n'],
    ['---\n# Mine\nup: ["[[Old]]"]\n---\n[[Old]]', '---\nup:\n  - "[[New $&]]"\n---\n[[New $&]]'],
    ['---\n# Mine\n---\n[[Old]]', '---\n# Mine\n---\n[[New $&]]'],
  ])('updates %j', async (before, after) => {
    expect((await renamed({ 'Index.md': before }, 'a/Old.md', 'a/New $&.md')).read('Index.md')).toBe(after);
  });

  test('can leave the rest of the properties as they were', async () => {
    const files = { 'Index.md': '---\n# Mine\nup: ["[[Old]]"]\n---\n' };
    const disk = await renamed(files, 'a/Old.md', 'New.md', { linkUpdateRewritesProperties: false });
    expect(disk.read('Index.md')).toBe('---\n# Mine\nup: ["[[New]]"]\n---\n');
  });

  test('of a folder updates paths, relative links and canvases, and leaves what still works', async () => {
    const nodes = (folder, link) => [
      { type: 'file', file: `${folder}/Old.md` },
      { type: 'text', text: link },
    ];
    const files = {
      'Index.md': '[[Old]] [[a/Twin]]',
      'a/Twin.md': '[up](../b/Twin.md)',
      'b/Twin.md': '',
      'Map.canvas': JSON.stringify({ nodes: nodes('a', '[[a/Old]]') }),
    };
    const disk = await renamed(files, 'a', 'b/c');
    expect(disk.readMany(['Index.md', 'b/c/Twin.md'])).toEqual(['[[Old]] [[b/c/Twin]]', '[up](b/Twin.md)']);
    expect(JSON.parse(disk.read('Map.canvas')).nodes).toEqual(nodes('b/c', '[[Old]]'));
  });

  test.each([
    ['Just once', '[[New]] [[New]]', false],
    ['Always update', '[[New]] [[New]]', true],
    ['Do not update', FILES['Index.md'], false],
  ])('asks, and holds up later renames until "%s"', async (label, index, isRemembered) => {
    const host = await hostForTest({ files: FILES });
    const { vault, fileManager, quirks } = host.app;
    const rename = (from, to) => fileManager.renameFile(vault.getFileByPath(from), to);
    const both = Promise.all([rename('a/Old.md', 'New.md'), rename('b/Other.md', 'Other.md')]);
    await host.settle();
    expect([textsOf('.modal-title'), pathsIn(host)]).toEqual([
      ['Update links'],
      ['Index.md', 'New.md', 'b/Other.md'],
    ]);
    await host.answer(label);
    await both;
    expect([host.disk.read('Index.md'), quirks.alwaysUpdateLinks]).toEqual([index, isRemembered]);
  });
});

describe('the file tree', () => {
  test('is closed until it is asked for, and follows the vault', async () => {
    const host = await hostForTest({ files: FILES });
    expect([host.app.workspace.leftSplit.collapsed, textsOf('.tree-item-self')]).toEqual([true, []]);
    press('E', { ctrlKey: true, shiftKey: true });
    host.disk.write('Fresh.md', '');
    await host.settle();
    await host.explorer.open('a');
    await host.explorer.open('a/Old.md');
    expect(textsOf('.tree-item-self')).toEqual(['a', 'Old', 'b', 'Fresh', 'Index']);
    expect(host.app.workspace.getActiveFile().path).toBe('a/Old.md');
  });

  test('renames and moves files and folders, and an open note follows', async () => {
    const host = await hostForTest({ files: FILES, alwaysUpdateLinks: true });
    const events = record(host.app.vault, ['rename', 'modify']);
    await host.openNote('Index.md');
    await host.explorer.rename('a/Old.md', 'New');
    expect(host.app.workspace.activeEditor.editor.getValue()).toBe('[[New]] [[New]]');
    await host.explorer.drag('a', 'b');
    await host.explorer.drag('b', 'b/a');
    await host.explorer.choose('b/Other.md', 'Move file to...');
    clickLabelled('.suggestion-item', '/');
    await host.settle();
    expect(events).toEqual([
      'rename a/New.md',
      'modify Index.md',
      'rename b/a',
      'rename b/a/New.md',
      'rename Other.md',
    ]);
  });

  test('refuses a name that is taken or holds a slash, and Escape keeps the old one', async () => {
    const host = await hostForTest({ files: { 'a.md': '', 'b.md': '' } });
    for (const title of ['b', 'c/d']) await host.explorer.rename('a.md', title);
    await host.explorer.choose('a.md', 'Rename...');
    document.activeElement.setText('Other');
    press('Escape');
    await host.settle();
    expect(host.notices).toEqual(['Destination file already exists!', expect.stringContaining('slash')]);
    expect([pathsIn(host), textsOf('.tree-item-self')]).toEqual([
      ['a.md', 'b.md'],
      ['a', 'b'],
    ]);
  });

  test('makes an empty note, which its title renames', async () => {
    const host = await hostForTest({ files: { 'a/Untitled.md': '' } });
    const events = record(host.app.vault, ['create', 'rename']);
    await host.explorer.choose('a', 'New note');
    enterInField(document.querySelector('.inline-title'), 'Plan');
    await host.settle();
    expect([events, textsOf('.inline-title')]).toEqual([
      ['create a/Untitled 1.md', 'rename a/Plan.md'],
      ['Plan'],
    ]);
  });

  test('deletes only after a yes, and unsaved typing does not bring the note back', async () => {
    const host = await hostForTest({ files: FILES });
    await host.openNote('a/Old.md');
    host.type('typed');
    for (const [path, label] of [
      ['Index.md', 'Cancel'],
      ['a/Old.md', 'Delete'],
      ['b', 'Delete'],
    ]) {
      await host.explorer.choose(path, 'Delete');
      await host.answer(label);
    }
    await host.saveEditors();
    await host.settle();
    expect(pathsIn(host)).toEqual(['Index.md']);
  });

  test('offers its menu to plugins', async () => {
    const host = await hostForTest({ files: FILES });
    const chosen = [];
    host.app.workspace.on('file-menu', (menu, { path }, source) =>
      menu.addItem((item) => item.setTitle('Mine').onClick(() => chosen.push(path, source))),
    );
    await host.explorer.choose('a/Old.md', 'Mine');
    expect(chosen).toEqual(['a/Old.md', 'file-explorer-context-menu']);
  });
});
