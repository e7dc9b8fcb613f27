import type { App } from '../app';
import { Modal } from '../ui/modal';
import { PluginSettingTab } from '../ui/setting-tab';

/** Shows one plugin's settings. From 1.13 the app opens them in a window of their own, which is not modelled. */
export class SettingsDialog extends Modal {
  readonly #tab: PluginSettingTab | undefined;

  constructor(app: App) {
    super(app);
    const [tab, name] = [...app.settingTabs][0] ?? [];
    this.#tab = tab;
    this.modalEl.addClass('mod-settings');
    const list = this.contentEl.createDiv('vertical-tab-header');
    list.createDiv({ cls: 'vertical-tab-header-group-title', text: 'Community plugins' });
    if (!tab) return;
    list.createDiv({ cls: 'vertical-tab-nav-item is-active', text: name });
    this.contentEl.append(tab.containerEl);
  }

  override onOpen(): void {
    this.#tab?.update();
  }

  override onClose(): void {
    if (this.#tab) PluginSettingTab.dismiss(this.#tab);
  }
}
