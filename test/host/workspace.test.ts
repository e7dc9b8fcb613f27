// @vitest-environment jsdom
import { expect, test } from 'vitest';
import { hostForTest, MANIFEST, pluginThat, record, textsOf } from './fixture';
import { ItemView, MarkdownRenderChild, MarkdownView, TextFileView } from './obsidian';

class CounterView extends ItemView {
  getViewType() {
    return 'counter';
  }
  getDisplayText() {
    return 'Counter';
  }
  async onOpen() {
    this.contentEl.createDiv({ cls: 'count', text: 'none' });
  }
  async setState({ count }) {
    if (count) this.contentEl.firstChild.setText(String(count));
  }
}

const WithView = pluginThat((plugin) => plugin.registerView('counter', (leaf) => new CounterView(leaf)));

async function hostWithBlocks(text) {
  const host = await hostForTest({ files: { 'Note.md': text } });
  const runs = [];
  const processor = (source, el, context) => {
    const run = { source, el, context, wasConnected: el.isConnected, isUnloaded: false };
    const child = new MarkdownRenderChild(el);
    child.register(() => (run.isUnloaded = true));
    context.addChild(child);
    runs.push(run);
  };
  const WithBlocks = pluginThat((plugin) => plugin.registerMarkdownCodeBlockProcessor('tiny', processor));
  await host.loadPlugin(WithBlocks, MANIFEST);
  return { host, runs };
}

test('a restored tab holds a placeholder until it is revealed', async () => {
  const host = await hostForTest({ restoredLeaves: [{ type: 'counter', state: { count: 3 } }] });
  await host.loadPlugin(WithView, MANIFEST);
  const [leaf] = host.app.workspace.getLeavesOfType('counter');
  expect([leaf.isDeferred, leaf.view instanceof CounterView]).toEqual([true, false]);

  await host.app.workspace.revealLeaf(leaf);
  expect(leaf.view).toBeInstanceOf(CounterView);
  expect(textsOf('.mod-right-split [data-type="counter"] .count')).toEqual(['3']);
});

test('a side leaf is made once, and outlives its plugin', async () => {
  const host = await hostForTest();
  const { workspace } = host.app;
  await host.loadPlugin(WithView, MANIFEST);
  const leaf = await workspace.ensureSideLeaf('counter', 'right');
  expect(await workspace.ensureSideLeaf('counter', 'right')).toBe(leaf);

  await host.unloadPlugin();
  expect(textsOf('.count')).toEqual([]);
  await host.loadPlugin(WithView, MANIFEST);
  await host.settle();
  expect(textsOf('.count')).toEqual(['none']);
});

test('while a sidebar has the focus there is an active file but no active note view', async () => {
  const host = await hostForTest({ files: { 'a.md': '' } });
  const { workspace } = host.app;
  const events = record(workspace, ['file-open', 'active-leaf-change']);
  await host.loadPlugin(WithView, MANIFEST);
  await host.openNote('a.md');
  expect(workspace.getActiveViewOfType(MarkdownView).file.path).toBe('a.md');

  await workspace.ensureSideLeaf('counter', 'right', { active: true });
  expect(workspace.getActiveViewOfType(MarkdownView)).toBeNull();
  expect(workspace.getActiveFile().path).toBe('a.md');
  expect(events).toEqual(['file-open a.md', 'active-leaf-change']);
});

test('every leaf is visited, and a note is a view of a text file', async () => {
  const host = await hostForTest({ files: { 'a.md': 'text' }, restoredLeaves: [{ type: 'counter' }] });
  await host.openNote('a.md');
  const seen = [];
  host.app.workspace.iterateAllLeaves(({ view }) => {
    seen.push(
      view instanceof TextFileView ? [view.file.path, view.data, view.getViewData()] : view.getViewType(),
    );
  });
  expect(seen).toEqual([['a.md', 'text', 'text'], 'file-explorer', 'counter']);
});

test('clicking a link that leads nowhere creates its note', async () => {
  const host = await hostForTest({ files: { 'a.md': '[[Ideas/New#Part|label]]' } });
  (await host.openNote('a.md')).querySelector('a.is-unresolved').click();
  await host.settle();
  expect(host.disk.read('Ideas/New.md')).toBe('');
  expect(textsOf('.inline-title')).toEqual(['New']);
});

test('a JSON file opens in no editor', async () => {
  const host = await hostForTest({ files: { 'data.json': '{}' } });
  await host.app.workspace.openLinkText('data.json', '');
  expect(host.app.workspace.getActiveFile()).toBeNull();
  expect(host.app.layout.openedWithoutEditor).toEqual(['data.json']);
});

test('HTML in a note is drawn, but nothing in it runs or loads', async () => {
  const text = '<b onclick="x()">bold</b><script>x()</script> ![](https://example.com/a.png)';
  const note = await (await hostForTest({ files: { 'a.md': text } })).openNote('a.md', 'reading');
  expect(note.querySelector('b').outerHTML).toBe('<b>bold</b>');
  expect(note.querySelector('script, img[src]')).toBeNull();
  expect(note.querySelector('img').dataset.src).toBe('https://example.com/a.png');
});

test.each([
  ['live-preview', '.markdown-source-view .cm-embed-block > .block-language-tiny'],
  ['reading', '.markdown-reading-view .el-pre > .block-language-tiny'],
])('in %s a block is processed off the page, and kept while other parts change', async (mode, selector) => {
  const { host, runs } = await hostWithBlocks('---\nstatus: open\n---\n\n```tiny\none\n```\n');
  await host.openNote('Note.md', mode);
  expect(runs).toMatchObject([{ source: 'one', wasConnected: false, context: { sourcePath: 'Note.md' } }]);

  host.disk.write('Note.md', '---\nstatus: done\nby: me\n---\n\n```tiny\none\n```\n');
  await host.settle();
  expect(textsOf('.metadata-property-value')).toEqual(['done', 'me']);
  expect(runs).toMatchObject([{ isUnloaded: false }]);
  expect(document.querySelector(selector)).toBe(runs[0].el);
  expect(runs[0].context.getSectionInfo(runs[0].el)).toMatchObject({ lineStart: 5, lineEnd: 7 });
});

test("a block's child is unloaded when the block changes, the mode changes or the note goes", async () => {
  const { host, runs } = await hostWithBlocks('```tiny\none\n```');
  const note = await host.openNote('Note.md');
  host.disk.write('Note.md', '```tiny\ntwo\n```');
  await host.settle();
  note.querySelector('[aria-label="Switch to reading view"]').click();
  await host.settle();
  expect(runs.map(({ isUnloaded }) => isUnloaded)).toEqual([true, true, false]);

  host.disk.remove('Note.md');
  await host.settle();
  expect(runs.map(({ isUnloaded }) => isUnloaded)).toEqual([true, true, true]);
});

test('an open note shows plain code again once the plugin is off', async () => {
  const { host } = await hostWithBlocks('```tiny\none\n```');
  await host.openNote('Note.md');
  await host.unloadPlugin();
  expect(textsOf('.cm-line')).toEqual(['```tiny', 'one', '```']);
});
