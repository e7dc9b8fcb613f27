// @vitest-environment jsdom
import { expect, test, vi } from 'vitest';
import { HELD_BACK, hostForTest, MANIFEST, pluginThat, press, record, textsOf } from './fixture';
import { debounce, normalizePath, Notice, Platform, Plugin } from './obsidian';

test('at start-up a plugin sees every file created, then the layout, then the index', async () => {
  const host = await hostForTest({ files: { 'a.md': '' }, coldStart: true, ...HELD_BACK });
  const { vault, metadataCache, workspace } = host.app;
  const events = record(metadataCache, ['changed', 'resolved'], record(vault, ['create']));
  const onReady = () => events.push(`ready, cache ${metadataCache.getCache('a.md')}`);
  await host.loadPlugin(
    pluginThat(() => workspace.onLayoutReady(onReady)),
    MANIFEST,
  );
  expect(events).toEqual([]);

  await host.finishStartup();
  await host.settle();
  expect(events).toEqual(['create a.md', 'ready, cache null', 'resolved']);
});

test('a plugin that is turned on later finds the layout ready, and never sees resolved', async () => {
  const host = await hostForTest({ files: { 'a.md': '' } });
  const events = record(host.app.metadataCache, ['resolved']);
  class Late extends Plugin {
    async onload() {
      this.app.workspace.onLayoutReady(() => events.push('ready'));
      await this.loadData();
      events.push('loaded');
    }
    onUserEnable() {
      events.push('enabled');
    }
  }
  await host.loadPlugin(Late, MANIFEST, { userEnabled: true });
  await host.settle();
  expect(events).toEqual(['ready', 'loaded', 'enabled']);
});

test('unloading takes back all that was registered', async () => {
  const host = await hostForTest();
  const heard = vi.fn();
  const Tiny = pluginThat((plugin) => {
    plugin.registerEvent(plugin.app.vault.on('create', heard));
    plugin.registerDomEvent(document, 'keydown', heard);
    plugin.addCommand({ id: 'greet', name: 'Greet', callback: () => new Notice('Hello') });
    plugin.addRibbonIcon('inbox', 'Open inbox', heard);
    plugin.addStatusBarItem().setText('Waiting');
  });
  await host.loadPlugin(Tiny, MANIFEST);
  await host.runCommand('greet');
  document.querySelector('[aria-label="Open inbox"]').click();
  expect([host.notices, textsOf('.status-bar-item')]).toEqual([['Hello'], ['Waiting']]);

  await host.unloadPlugin();
  await host.app.vault.create('a.md', '');
  press('a');
  expect(heard).toHaveBeenCalledOnce();
  expect(document.querySelector('[aria-label="Open inbox"], .status-bar-item')).toBeNull();
  await expect(host.runCommand('greet')).rejects.toThrow('no command');
});

test('a command whose check fails is neither offered nor run', async () => {
  const host = await hostForTest();
  const ran = vi.fn();
  const Tiny = pluginThat((plugin) => {
    plugin.addCommand({ id: 'no', name: 'Never', checkCallback: () => false });
    plugin.addCommand({ id: 'yes', name: 'Always', checkCallback: (checking) => checking || ran() });
  });
  await host.loadPlugin(Tiny, MANIFEST);
  await expect(host.runCommand('no')).rejects.toThrow('not available');
  press('p', { ctrlKey: true });
  expect(textsOf('.suggestion-item')).toEqual(['Tiny: Always']);
  press('Enter');
  expect(ran).toHaveBeenCalledOnce();
});

test('a phone has no status bar', async () => {
  const host = await hostForTest({ mobile: true });
  const plugin = await host.loadPlugin(pluginThat(vi.fn()), MANIFEST);
  expect([Platform.isPhone, plugin.addStatusBarItem().isConnected]).toEqual([true, false]);
});

test('data.json starts as null, and only outside edits to it are reported', async () => {
  const host = await hostForTest({ configDir: '.config' });
  const plugin = await host.loadPlugin(pluginThat(vi.fn()), MANIFEST);
  plugin.onExternalSettingsChange = vi.fn();
  expect(await plugin.loadData()).toBeNull();
  await plugin.saveData({ size: 1 });
  await host.settle();
  expect(plugin.onExternalSettingsChange).not.toHaveBeenCalled();

  host.disk.write('.config/plugins/tiny/data.json', '{"size":2}');
  await host.settle();
  expect(plugin.onExternalSettingsChange).toHaveBeenCalledOnce();
  expect(await plugin.loadData()).toEqual({ size: 2 });
});

test('local storage outlives a host that is given the same device', async () => {
  const localStorage = {};
  const first = await hostForTest({ localStorage });
  first.app.saveLocalStorage('device', { id: 7 });
  await first.stop();
  const { app } = await hostForTest({ localStorage });
  expect([app.loadLocalStorage('device'), app.loadLocalStorage('other')]).toEqual([{ id: 7 }, null]);
});

test('debounce keeps its first deadline unless told to reset it', () => {
  vi.useFakeTimers();
  const calls = [];
  const debouncers = [false, true].map((reset) => debounce((word) => calls.push([reset, word]), 100, reset));
  for (const word of ['first', 'second']) {
    for (const debouncer of debouncers) debouncer(word);
    vi.advanceTimersByTime(60);
  }
  vi.useRealTimers();
  expect(calls).toEqual([[false, 'second']]);
});

test('normalizePath tidies slashes and spaces, but is no guard against ..', () => {
  expect(['\\a//b\u00a0c/', '', '../a'].map(normalizePath)).toEqual(['a/b c', '/', '../a']);
});
