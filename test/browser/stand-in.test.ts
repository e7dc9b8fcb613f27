import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { FolderDisk } from '../host/folder-disk';
import { launchChromium, openVault } from './chromium';

/** Marks every line in a gutter, as only the host's own CodeMirror can. */
const MAIN = `
const { gutter, GutterMarker } = require('@codemirror/view');
const { Prec } = require('@codemirror/state');
const mark = new (class extends GutterMarker { toDOM = () => createSpan({ cls: 'mark', text: '•' }) })();
module.exports.default = class extends require('obsidian').Plugin {
  onload() {
    this.registerEditorExtension(Prec.low(gutter({ lineMarker: () => mark })));
  }
};`;

let browser;
beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

async function opened(files) {
  const plugin = mkdtempSync(join(tmpdir(), 'stand-in-'));
  writeFileSync(join(plugin, 'main.js'), MAIN);
  writeFileSync(join(plugin, 'manifest.json'), '{"id":"tiny"}');
  const [disk, vault] = [new FolderDisk(plugin), join(plugin, 'Notes')];
  for (const [path, text] of Object.entries(files)) disk.write(`Notes/${path}`, text);
  const { page, errors, close } = await openVault(browser, { vault, plugin, note: 'Note.md', saveDelay: 50 });
  onTestFinished(async () => {
    await close();
    rmSync(plugin, { recursive: true });
    expect(errors).toEqual([]);
  });
  return { page, onDisk: (path) => expect.poll(() => readFileSync(join(vault, path), 'utf8')) };
}

test('the keyboard and the mouse edit a note, its properties and its embeds', async () => {
  const { page, onDisk } = await opened({
    'Note.md':
      '---\nstatus: open\nby: me\n---\n# Title\n\nSee [[List]], **now**.\n\n- [ ] mine\n\n![[List]]\n\nEnd',
    'List.md': '- [ ] theirs',
  });
  await page.getByText('End').click();
  await page.keyboard.type(' of it\nTiếng Việt');
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('#');
  await page.getByLabel('status').fill('done');
  await page.getByLabel('by', { exact: true }).click();
  await page.keyboard.type('!\n');
  for (const box of await page.getByLabel('Done').all()) await box.click();
  await onDisk('List.md').toBe('- [x] theirs');
  await onDisk('Note.md').toBe(
    '---\nstatus: done\nby: me!\n---\n## Title\n\nSee [[List]], **now**.\n\n- [x] mine\n\n![[List]]\n\nEnd of it\nTiếng Việt',
  );

  const [mark, line] = await Promise.all(
    ['.cm-gutterElement', '.cm-line'].map((all) => page.locator(all).last().boundingBox()),
  );
  expect(mark.y).toBeCloseTo(line.y, 0);
  await page.locator('a.internal-link').click();
  await expect.poll(() => page.locator('.inline-title').textContent()).toBe('List');
});

test('the file tree renames, moves and deletes', async () => {
  const { page, onDisk } = await opened({ 'Note.md': '[[Old]]', 'Old.md': 'old', 'Box/Gone.md': '' });
  const row = (path) => page.locator(`.tree-item-self[data-path="${path}"]`);
  await page.keyboard.press('Control+Shift+E');
  await row('Old.md').click();
  await page.locator('.inline-title', { hasText: 'Old' }).waitFor();
  await page.keyboard.press('F2');
  await page.keyboard.type('New name\n');
  await page.getByRole('button', { name: 'Just once' }).click();
  await onDisk('Note.md').toBe('[[New name]]');

  await row('New name.md').dragTo(row('Box'));
  await onDisk('Box/New name.md').toBe('old');
  await row('Box').click();
  await row('Box/Gone.md').click({ button: 'right' });
  await page.locator('.menu-item', { hasText: 'Delete' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await row('Box/Gone.md').waitFor({ state: 'detached' });
});

test('the keyboard types in a pop-out', async () => {
  const { page, onDisk } = await opened({ 'Note.md': 'One' });
  await page.evaluate('void host.app.workspace.moveLeafToPopout(host.app.workspace.getLeaf())');
  await page.frameLocator('.stand-in-popout').locator('.cm-line').click();
  await page.keyboard.type(' two\nthree');
  await onDisk('Note.md').toBe('One two\nthree');
});

test('an image loads from its resource path', async () => {
  const { page } = await opened({
    'Note.md': '',
    'a #1.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
  });
  const width = await page.evaluate(`(async ({ vault }) => {
    const image = createEl('img', { attr: { src: vault.getResourcePath(vault.getFileByPath('a #1.svg')) } });
    await image.decode();
    return image.naturalWidth;
  })(host.app)`);
  expect(width).toBe(7);
});
