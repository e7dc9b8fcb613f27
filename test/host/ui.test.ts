// @vitest-environment jsdom
import { expect, test, vi } from 'vitest';
import { hostForTest, MANIFEST, pluginThat, press, textsOf, type } from './fixture';
import { Menu, Modal, Notice, PluginSettingTab, setIcon } from './obsidian';

async function openSettingsWith(definitions) {
  const host = await hostForTest();
  const WithSettings = pluginThat((plugin) => {
    plugin.settings = { loud: false, days: 7 };
    const tab = new PluginSettingTab(plugin.app, plugin);
    tab.getSettingDefinitions = () => definitions(plugin.settings, tab);
    plugin.addSettingTab(tab);
  });
  const plugin = await host.loadPlugin(WithSettings, MANIFEST);
  return { host, plugin, el: host.openSettings() };
}

test('only the top dialog gets the keys, and closing it gives the focus back', async () => {
  const { app } = await hostForTest();
  const [lower, upper] = ['Lower', 'Upper'].map((title) => new Modal(app).setTitle(title));
  const field = lower.contentEl.createEl('input');
  const submit = vi.fn();
  lower.scope.register(['Mod'], 'Enter', submit);
  lower.open();
  upper.open();
  press('Enter', { ctrlKey: true });
  press('Escape');
  expect(textsOf('.modal-title')).toEqual(['Lower']);
  expect(document.activeElement).toBe(field);

  press('Enter');
  press('Enter', { ctrlKey: true });
  expect(submit).toHaveBeenCalledOnce();
  document.querySelector('.modal-close-button').click();
  expect(textsOf('.modal')).toEqual([]);
});

test("a dialog's first control takes the focus from wherever onOpen put it", async () => {
  const modal = new Modal((await hostForTest()).app);
  const [first, second] = [modal.contentEl.createEl('button'), modal.contentEl.createEl('input')];
  modal.onOpen = () => second.focus();
  modal.open();
  expect(document.activeElement).toBe(first);
});

test('the quick switcher filters, and opens the note chosen with the keyboard', async () => {
  const host = await hostForTest({ files: { 'Plan.md': '', 'Pelican.md': '', 'Other.md': '' } });
  press('o', { ctrlKey: true });
  type(document.activeElement, 'zzz');
  expect(textsOf('.suggestion-empty')).toEqual(['No notes found.']);
  type(document.activeElement, 'plan');
  expect(textsOf('.suggestion-item')).toEqual(['Plan', 'Pelican']);
  press('ArrowDown');
  press('Enter');
  await host.settle();
  expect(host.app.workspace.getActiveFile().path).toBe('Pelican.md');
});

test('a menu runs the chosen item and closes', async () => {
  await hostForTest();
  const chosen = [];
  const menu = new Menu();
  for (const title of ['Keep', 'Drop'])
    menu.addItem((item) => item.setTitle(title).onClick(() => chosen.push(title)));
  menu.showAtPosition({ x: 0, y: 0 });
  press('ArrowUp');
  press('Enter');
  expect([chosen, textsOf('.menu')]).toEqual([['Drop'], []]);
});

test('a notice is remembered after it is hidden', async () => {
  const host = await hostForTest();
  new Notice(createFragment((fragment) => fragment.createEl('b', { text: 'Saved' }))).hide();
  expect([host.notices, textsOf('.notice')]).toEqual([['Saved'], []]);
});

test('an icon is drawn from Lucide, and an unknown name throws', async () => {
  await hostForTest();
  const el = createDiv();
  setIcon(el, 'circle-check');
  expect(el.querySelector('svg.svg-icon.lucide-circle-check > circle')).not.toBeNull();
  expect(() => setIcon(el, 'no-such-icon')).toThrow('no-such-icon');
});

test('controls save to data.json, unless the value is refused', async () => {
  const validate = (days) => (days > 30 ? 'Too long' : undefined);
  const { host, plugin, el } = await openSettingsWith(() => [
    { name: 'Loud', control: { type: 'toggle', key: 'loud' } },
    {
      type: 'group',
      heading: 'Age',
      items: [{ name: 'Days', control: { type: 'number', key: 'days', validate } }],
    },
  ]);
  el.querySelector('.checkbox-container').click();
  type(el.querySelector('[type="number"]'), '14');
  await host.settle();
  type(el.querySelector('[type="number"]'), '99');
  await host.settle();
  expect(await plugin.loadData()).toEqual({ loud: true, days: 14 });
  expect(textsOf('.setting-item-error')).toEqual(['Too long']);
});

test('update draws the definitions again, and cleans up rendered rows', async () => {
  const cleanup = vi.fn();
  const { el } = await openSettingsWith((settings, tab) => [
    { name: `${settings.days} days`, render: () => cleanup },
    { name: 'Add a day', action: () => tab.update((settings.days += 1)) },
  ]);
  el.querySelector('.mod-action').click();
  expect(textsOf('.setting-item-name')).toEqual(['8 days', 'Add a day']);
  expect(cleanup).toHaveBeenCalledOnce();
});
