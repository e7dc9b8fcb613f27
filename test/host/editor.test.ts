// @vitest-environment jsdom
import { EditorView, gutter, ViewPlugin } from '@codemirror/view';
import { describe, expect, test, vi } from 'vitest';
import { HELD_BACK, hostForTest, MANIFEST, pluginThat, record, textsOf } from './fixture';
import { Editor, editorInfoField, editorLivePreviewField } from './obsidian';
import { enterInField } from './ui/gestures';

async function editing(text, { mode, files, ...options } = {}) {
  const host = await hostForTest({ files: { 'Note.md': text, ...files }, ...HELD_BACK, ...options });
  const { vault, workspace } = host.app;
  const events = record(workspace, ['editor-change'], record(vault, ['modify']));
  const el = await host.openNote('Note.md', mode);
  const saved = async (path = 'Note.md') => (
    await host.saveEditors(),
    await host.settle(),
    host.disk.read(path)
  );
  const outside = (next) => (host.disk.write('Note.md', next), host.settle());
  return { host, el, events, saved, outside, view: workspace.getLeaf().view };
}

describe('typing', () => {
  test('sends keys, raises editor-change for each, and is saved later', async () => {
    const { host, el, view, events, saved } = await editing('one\nthree');
    const [keys, given] = [[], []];
    el.addEventListener('keydown', ({ key }) => keys.push(key));
    host.app.workspace.on('editor-change', (editor, info) =>
      given.push(editor === view.editor && info === view),
    );
    host.type('é\n', { at: { line: 1, ch: 0 } });
    await host.settle();
    expect([keys, given, view.data]).toEqual([['é', 'Enter'], [true, true], 'one\né\nthree']);
    expect(host.disk.read('Note.md')).toBe('one\nthree');

    expect(await saved()).toBe('one\né\nthree');
    expect(events).toEqual(['editor-change', 'editor-change', 'modify Note.md']);
  });

  test('is saved unasked, with LF, and can delete', async () => {
    const { host } = await editing('one\r\ntwo\r\nthree', { saveDelay: 10 });
    host.retype('one\nthree');
    await vi.waitFor(() => expect(host.disk.read('Note.md')).toBe('one\nthree'), 30_000);
  });

  test('is saved when another note is opened or the tab is closed, and reading changes nothing', async () => {
    const { host, view } = await editing('', { files: { 'Other.md': '', 'Read.md': 'a\r\n' } });
    host.type('a');
    await host.openNote('Read.md');
    await host.openNote('Other.md');
    host.type('b');
    view.leaf.detach();
    await host.settle();
    expect(host.disk.readMany(['Note.md', 'Other.md', 'Read.md'])).toEqual(['a', 'b', 'a\r\n']);
  });

  test('outlasts a change of mode, and shows in another tab of the note', async () => {
    const { host, view, saved } = await editing('a');
    const second = host.app.workspace.getLeaf('tab');
    await second.openFile(view.file);
    host.type('b', { view });
    expect(second.view.getViewData()).toBe('ab');
    host.type('c');
    await host.openNote('Note.md', 'reading');
    expect(textsOf('.markdown-reading-view p')).toEqual(['abc']);
    await host.openNote('Note.md', 'source');
    expect([await saved(), host.notices]).toEqual(['abc', []]);
  });
});

describe('an outside change', () => {
  test('reaches the editor after the vault’s event, keeps the cursor, and is not saved back', async () => {
    const { host, view, events, outside, saved } = await editing('one\ntwo\nthree');
    view.editor.setCursor(1, 2);
    let heldAtModify;
    host.app.vault.on('modify', () => (heldAtModify = view.getViewData()));
    await outside('zero\none\ntwo\nend');
    await saved();
    expect([heldAtModify, view.editor.getValue()]).toEqual(['one\ntwo\nthree', 'zero\none\ntwo\nend']);
    expect([events, view.editor.getCursor()]).toEqual([
      ['modify Note.md', 'editor-change'],
      { line: 2, ch: 2 },
    ]);
  });

  test.each([
    ['another line is merged', 'one\ntwo\n3\n', 'one!\ntwo\n3\n'],
    ['the same line is lost', '1\ntwo\n3\n', 'one!\ntwo\n3\n'],
  ])('to %s', async (_, text, merged) => {
    const { host, outside, saved } = await editing('one\ntwo\nthree\n');
    host.type('!', { at: 3 });
    await outside(text);
    expect(await saved()).toBe(merged);
    expect(host.notices).toEqual([expect.stringContaining('modified externally')]);
  });
});

test('a plugin edits through the Editor', async () => {
  const { view, saved } = await editing('one\ntwo');
  const { editor } = view;
  expect(editor).toBeInstanceOf(Editor);
  editor.replaceRange('1', { line: 0, ch: 0 }, { line: 0, ch: 99 });
  editor.setSelection({ line: 1, ch: 0 }, { line: 1, ch: 2 });
  expect([editor.getLine(0), editor.lineCount(), editor.getSelection()]).toEqual(['1', 2, 'tw']);
  editor.replaceSelection('n');
  expect(await saved()).toBe('1\nno');
  editor.setValue('new');
  expect(await saved()).toBe('new');
});

test('a plugin’s extension comes, changes and goes in an editor that is open', async () => {
  const { host, el } = await editing('');
  const seen = [];
  const extensions = [
    ViewPlugin.define(({ state }) => {
      seen.push([state.field(editorInfoField).file.path, state.field(editorLivePreviewField)]);
      return {};
    }),
    EditorView.updateListener.of(({ docChanged, transactions: [first] }) => {
      if (docChanged) seen.push(first.isUserEvent('input.type'));
    }),
  ];
  await host.loadPlugin(
    pluginThat((plugin) => plugin.registerEditorExtension(extensions)),
    MANIFEST,
  );
  host.type('a');
  expect(seen).toEqual([['Note.md', true], true]);

  extensions.push(gutter({ class: 'marks' }));
  expect(el.querySelector('.marks')).toBeNull();
  host.app.workspace.updateOptions();
  expect(el.querySelector('.marks')).not.toBeNull();
  await host.unloadPlugin();
  expect(el.querySelector('.marks')).toBeNull();
});

describe.each(['live-preview', 'reading'])('in %s', (mode) => {
  test('properties are edited in their table, which rewrites the block', async () => {
    const text = '---\n# Mine\nstatus: "open"\ntags: [a]\nsize: 1\ndone: false\nold: x\n---\nText';
    const { host, el, events, saved } = await editing(text, { mode });
    host.typeProperty('status', 'closed');
    host.typeProperty('tags', 'b');
    host.typeProperty('size', '20');
    el.querySelector('.metadata-input-checkbox').click();
    enterInField(el.querySelector('[data-property-key="old"] input'), '');
    el.querySelector('.metadata-add-button').click();
    enterInField(document.activeElement, 'due');
    expect([host.disk.read('Note.md'), events.includes('editor-change')]).toEqual([text, mode !== 'reading']);
    expect(await saved()).toBe(
      '---\nstatus: closed\ntags:\n  - a\n  - b\nsize: 20\ndone: true\ndue:\n---\nText',
    );
  });

  test('a click ticks a box, wherever its list has moved', async () => {
    const { el, outside, saved } = await editing('- [ ] a\n  - [x] b\n', { mode });
    await outside('Top\n\n- [ ] a\n  - [x] b\n');
    for (const index of [0, 1]) el.querySelectorAll('.task-list-item-checkbox')[index].click();
    expect(await saved()).toBe('Top\n\n- [x] a\n  - [ ] b\n');
  });

  test('a tick in an embed is written to the other note, and reaches no editor', async () => {
    const files = { 'List.md': '![[Note]]\n\n- [ ] a' };
    const { host, el, events } = await editing('Top\n\n![[List]]', { mode, files });
    el.querySelector('.markdown-embed input').click();
    await host.settle();
    expect([host.disk.read('List.md'), events]).toEqual(['![[Note]]\n\n- [x] a', ['modify List.md']]);
    expect(el.querySelector('.markdown-embed input').checked).toBe(true);
  });
});
