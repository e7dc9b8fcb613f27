import type * as Api from 'obsidian';
import type { App } from '../app';
import type { Plugin } from '../plugin';
import { notModelled, Strict, type Modelled } from '../strict';
import { DrawnDefinitions } from './setting-definitions';

export class PluginSettingTab extends Strict implements Modelled<Api.PluginSettingTab> {
  app: Api.App;
  icon = '';
  containerEl = createDiv('vertical-tab-content');
  settingItems: Api.SettingDefinitionItem[] = [];
  readonly #plugin: Plugin;
  #drawn: DrawnDefinitions | undefined;

  constructor(app: App, plugin: Plugin) {
    super();
    this.app = app.api;
    this.#plugin = plugin;
  }

  /** What the settings dialog does on leaving a tab. */
  static dismiss(tab: PluginSettingTab): void {
    tab.#erase();
    tab.hide();
  }

  getSettingDefinitions(): Api.SettingDefinitionItem[] {
    return notModelled('a settings tab without definitions');
  }

  getControlValue(key: string): unknown {
    return this.#settings[key];
  }

  setControlValue(key: string, value: unknown): void | Promise<void> {
    this.#settings[key] = value;
    return this.#plugin.saveData(this.#settings);
  }

  update(): void {
    this.settingItems = this.getSettingDefinitions();
    if (!this.containerEl.isConnected) return;
    this.#erase();
    this.#drawn = new DrawnDefinitions(this.containerEl, this.settingItems, this);
  }

  refreshDomState(): void {
    this.#drawn?.refresh();
  }

  hide(): void {}

  get #settings(): Record<string, unknown> {
    return (this.#plugin.settings ??= {}) as Record<string, unknown>;
  }

  #erase(): void {
    this.#drawn?.remove();
    this.#drawn = undefined;
  }
}
