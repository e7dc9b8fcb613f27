// @vitest-environment jsdom
import { expect, test } from 'vitest';
import { HELD_BACK, hostForTest, record } from './fixture';
import { Modal } from './obsidian';
import { strike } from './ui/gestures';

const FILES = { 'a.md': 'a', 'b.md': 'b' };

test('a tab that is popped out keeps its typing, and its keys reach only that window', async () => {
  const host = await hostForTest({ files: FILES, ...HELD_BACK });
  const { workspace } = host.app;
  const events = record(workspace, ['window-open', 'window-close']);
  await host.openNote('a.md');
  host.type('1');
  const leaf = workspace.getLeaf();
  const popout = workspace.moveLeafToPopout(leaf);
  const keys = [];
  const listening = new AbortController();
  for (const doc of [document, popout.doc]) {
    doc.addEventListener(
      'keydown',
      ({ key }) => listening.signal.aborted || keys.push([key, doc === popout.doc]),
    );
  }
  host.type('2');
  listening.abort();
  expect(keys).toEqual([['2', true]]);
  expect([leaf.getContainer() === popout, activeDocument === popout.doc]).toEqual([true, true]);
  expect(workspace.getActiveFile().path).toBe('a.md');

  leaf.detach();
  await host.settle();
  expect([host.disk.read('a.md'), events]).toEqual(['a12', ['window-open', 'window-close']]);
  expect([activeDocument === document, document.querySelector('iframe')]).toEqual([true, null]);
});

test('a new pop-out has its own constructors, and gets the dialogs while it is active', async () => {
  const host = await hostForTest({ files: FILES });
  const { workspace, vault } = host.app;
  await host.openNote('a.md');
  await workspace.getLeaf('window').openFile(vault.getFileByPath('b.md'));
  host.type('!');
  await host.saveEditors();
  expect(host.disk.readMany(['a.md', 'b.md'])).toEqual(['a', 'b!']);

  const modal = new Modal(host.app);
  modal.open();
  const el = modal.contentEl.createDiv();
  expect([el.doc === document, el instanceof HTMLElement, el.instanceOf(HTMLElement)]).toEqual([
    false,
    false,
    true,
  ]);
  strike(el, 'Escape');
  expect(el.isConnected).toBe(false);
});

test('a phone has no pop-outs', async () => {
  const { app } = await hostForTest({ mobile: true });
  expect(() => app.workspace.openPopoutLeaf()).toThrow('no pop-out');
});
