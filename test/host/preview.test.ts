import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { beforeAll, expect, test } from 'vitest';
import { parsePreviewArguments } from './preview/arguments';
import { startPreview } from './preview/server';

let plugin;
let vault;
let preview;

beforeAll(async () => {
  plugin = mkdtempSync(join(tmpdir(), 'preview-'));
  vault = join(plugin, 'Notes');
  mkdirSync(vault);
  writeFileSync(join(vault, 'a.md'), 'text');
  writeFileSync(join(plugin, 'manifest.json'), '{"id":"tiny"}');
  writeFileSync(join(plugin, 'main.js'), 'module.exports = require("obsidian"); // no line end');
  preview = await startPreview({ vault, plugin });
  return async () => {
    await preview.close();
    rmSync(plugin, { recursive: true });
  };
});

async function ask(call) {
  return (await fetch(`${preview.url}disk`, { method: 'POST', body: JSON.stringify(call) })).json();
}

test('main.js is served as a CommonJS module, with its manifest', async () => {
  const window = {};
  const module = {};
  runInNewContext(await (await fetch(`${preview.url}main.js`)).text(), { window });
  window.served.evaluate(module, {}, (name) => `the ${name} module`);
  expect(module.exports).toBe('the obsidian module');
  expect(window.served).toMatchObject({ vaultName: 'Notes', manifest: { id: 'tiny' } });
});

test('the page reaches the vault and nothing else', async () => {
  expect(await ask({ method: 'read', path: 'a.md' })).toEqual({ value: 'text' });
  expect((await ask({ method: 'read', path: 'b.md' })).error.code).toBe('ENOENT');
  expect((await ask({ method: 'read', path: '../main.js' })).error.message).toContain('not inside the vault');
  expect(await ask({ method: 'watch', path: '' })).toHaveProperty('error');
  expect((await fetch(`${preview.url}manifest.json`)).status).toBe(404);
});

test.each([
  [{}, 200],
  [{ host: 'example.com' }, 403],
  [{ origin: 'https://example.com' }, 403],
  [{ origin: 'null' }, 403],
])('a request with the headers %j gets status %i', async (headers, status) => {
  const [response] = await once(get(preview.url, { headers }), 'response');
  expect(response.resume().statusCode).toBe(status);
});

test('a change on the disk is pushed to the page', async () => {
  const changes = (await fetch(`${preview.url}changes`)).body.getReader();
  await ask({ method: 'scan', path: '.obsidian' });
  writeFileSync(join(vault, 'c.md'), '');
  expect(new TextDecoder().decode((await changes.read()).value)).toContain('data: changed');
});

test('a missing vault or build is named', async () => {
  await expect(startPreview({ vault: join(vault, 'nowhere'), plugin })).rejects.toThrow('is not a folder');
  await expect(startPreview({ vault, plugin: vault })).rejects.toThrow('no main.js');
});

test('the vault is looked for from where the command was typed', () => {
  const options = parsePreviewArguments(['--vault', 'Notes', '--port', '0'], plugin);
  expect(options).toEqual({ vault: resolve(vault), port: 0 });
});

test.each([
  [[], '--vault is required'],
  [['--vault', 'a', '--port', 'eighty'], '--port takes a number'],
  [['--vault', 'a', '--port', '70000'], '--port takes a number'],
  [['--vualt', 'a'], '--vualt'],
])('the arguments %j are refused', (args, message) => {
  expect(() => parsePreviewArguments(args, plugin)).toThrow(message);
});
