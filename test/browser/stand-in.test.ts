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
