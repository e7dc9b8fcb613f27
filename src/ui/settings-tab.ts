import { Platform, PluginSettingTab, type Plugin, type Setting, type SettingDefinitionItem } from 'obsidian';
import {
  hermesHome,
  isImportOn,
  setHermesHome,
  switchImport,
  type SchedulerImport,
} from '../obsidian/scheduler-import';
import { editJson } from './dialogs/json-dialog';
import { setUpVault } from './dialogs/setup-dialog';
import type { UiContext } from './ui-context';

/** The command leaves out the vault's path, since the agents may run on another machine than this app. */
const INSTALL_COMMAND = 'signoff install';

export class SettingsTab extends PluginSettingTab {
  constructor(
    plugin: Plugin,
    private readonly ui: UiContext,
    private readonly importer: SchedulerImport,
  ) {
    super(ui.app, plugin);
  }

  override getSettingDefinitions(): SettingDefinitionItem[] {
    const { ui } = this;
    const words = ui.t.plugin.settings;
    const editRouteMap = () => {
      const path = ui.monitor.snapshot.control?.mapPath;
      if (path) editJson(ui, path);
      else setUpVault(ui);
    };
    return [
      { ...words.showStatusBar, control: { type: 'toggle', key: 'showStatusBar' } },
      { ...words.announceArrivals, control: { type: 'toggle', key: 'announceArrivals' } },
      { ...words.markUnreviewed, control: { type: 'toggle', key: 'markUnreviewed' } },
      { ...words.takeInDrops, control: { type: 'toggle', key: 'takeInDrops' } },
      {
        ...words.snoozeDays,
        control: {
          type: 'number',
          key: 'snoozeDays',
          min: 1,
          max: 3650,
          validate: (days) =>
            Number.isInteger(days) && days >= 1 && days <= 3650 ? undefined : words.wholeDays,
        },
      },
      {
        type: 'group',
        heading: words.rules,
        items: [
          { ...words.setUp, action: () => setUpVault(ui) },
          { ...words.routeMap, action: editRouteMap },
          { ...ui.t.setup.connect, render: (setting) => showCommand(setting, ui.t.setup.connect.name) },
        ],
      },
      {
        type: 'group',
        heading: words.schedules,
        visible: Platform.isDesktop,
        items: [
          { ...words.importHermes, render: (setting) => this.drawImportSwitch(setting) },
          { ...words.hermesHome, render: (setting) => this.drawHermesHome(setting) },
        ],
      },
    ];
  }

  /** The two Hermes settings are drawn by hand, since they belong to the device and a `control` would sync them. */
  private drawImportSwitch(setting: Setting): void {
    setting.addToggle((toggle) =>
      toggle.setValue(isImportOn(this.app)).onChange((isOn) => {
        switchImport(this.app, isOn);
        void this.importer.importNow();
      }),
    );
  }

  private drawHermesHome(setting: Setting): void {
    setting.addText((field) =>
      field.setValue(hermesHome(this.app)).onChange((folder) => setHermesHome(this.app, folder)),
    );
  }

  override async setControlValue(key: string, value: unknown): Promise<void> {
    await super.setControlValue(key, value);
    await this.ui.monitor.refresh();
  }
}

/** Shows the command in a field that selects itself, so that the plugin needs no access to the clipboard. */
function showCommand(setting: Setting, label: string): void {
  setting.settingEl.addClass('signoff-command-setting');
  setting.addText((field) => {
    const { inputEl } = field.setValue(INSTALL_COMMAND);
    inputEl.readOnly = true;
    inputEl.ariaLabel = label;
    inputEl.addEventListener('focus', () => inputEl.select());
  });
}
