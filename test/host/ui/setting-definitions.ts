import type * as Api from 'obsidian';
import { asReal, notModelled } from '../strict';
import { Setting, SettingGroup } from './setting';

type Values = Pick<Api.SettingTab, 'getControlValue' | 'setControlValue'>;
type Condition = boolean | (() => boolean) | undefined;

const holds = (condition: Condition) => (typeof condition === 'function' ? condition() : condition);

/** One drawing of a tab's declarative settings. */
export class DrawnDefinitions {
  readonly #refreshers: (() => unknown)[] = [];
  readonly #cleanups: (() => void)[] = [];

  constructor(
    private readonly containerEl: HTMLElement,
    items: Api.SettingDefinitionItem[],
    private readonly values: Values,
  ) {
    // Guess: neighbouring items outside any group share one without a heading.
    let ungrouped: SettingGroup | undefined;
    for (const [index, item] of items.entries()) {
      if ('type' in item && item.type === 'group') {
        ungrouped = undefined;
        this.#drawGroup(item);
      } else if ('type' in item) {
        notModelled(`settings of the type "${item.type}"`);
      } else {
        this.#drawRow(item, (ungrouped ??= new SettingGroup(containerEl)), index);
      }
    }
    this.refresh();
  }

  /** Applies `visible` and `disabled` again. */
  refresh(): void {
    for (const refresher of this.#refreshers) refresher();
  }

  remove(): void {
    for (const cleanup of this.#cleanups) cleanup();
    this.containerEl.empty();
  }

  #drawGroup({ heading, cls, items = [], visible, search, extraButtons }: Api.SettingDefinitionGroup): void {
    if (search || extraButtons) notModelled('the search field and buttons of a group of settings');
    const group = new SettingGroup(this.containerEl);
    if (heading) group.setHeading(heading);
    if (cls) group.addClass(...cls.split(' '));
    this.#refreshers.push(() => group.listEl.parentElement?.toggle(holds(visible) ?? true));
    for (const [index, item] of items.entries()) {
      if ('type' in item) notModelled('pages of settings');
      this.#drawRow(item, group, index);
    }
  }

  #drawRow(definition: Api.SettingDefinition, group: SettingGroup, index: number): void {
    const row = new Setting(group.listEl).setName(definition.name).setDesc(definition.desc ?? '');
    this.#refreshers.push(() => row.settingEl.toggle(holds(definition.visible) ?? true));
    if (definition.control) {
      const { control } = definition;
      this.#drawControl(row, control);
      this.#refreshers.push(() => row.setDisabled(holds(control.disabled) ?? false));
    } else if (definition.action) {
      const { action, disabled } = definition;
      // Guess: the whole row is the button.
      row.setClass('mod-action');
      row.settingEl.addEventListener('click', () => holds(disabled) || action(row.settingEl, index));
      this.#refreshers.push(() => row.setDisabled(holds(disabled) ?? false));
    } else if (definition.render) {
      const cleanup = definition.render(asReal(row), asReal(group));
      if (typeof cleanup === 'function') this.#cleanups.push(cleanup);
    }
  }

  #drawControl(row: Setting, control: Api.SettingControl): void {
    const value = this.values.getControlValue(control.key) ?? control.defaultValue;
    const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
    switch (control.type) {
      case 'toggle':
        row.addToggle((toggle) => toggle.setValue(value === true).onChange(this.#saver(row, control)));
        break;
      case 'dropdown':
        row.addDropdown((list) =>
          list.addOptions(control.options).setValue(text).onChange(this.#saver(row, control)),
        );
        break;
      case 'text':
      case 'textarea':
        row[control.type === 'text' ? 'addText' : 'addTextArea']((field) =>
          field
            .setPlaceholder(control.placeholder ?? '')
            .setValue(text)
            .onChange(this.#saver(row, control)),
        );
        break;
      case 'number':
        row.addText((field) => {
          const { inputEl } = field.setPlaceholder(control.placeholder ?? '').setValue(text);
          Object.assign(inputEl, { type: 'number', min: control.min ?? '', max: control.max ?? '' });
          inputEl.step = String(control.step ?? 'any');
          const save = this.#saver(row, control);
          // Guess: an empty field, or a number out of range, is not saved.
          field.onChange((typed) => typed !== '' && inputEl.checkValidity() && save(Number(typed)));
        });
        break;
      default:
        notModelled(`the setting control "${control.type}"`);
    }
  }

  #saver<Value>(
    row: Setting,
    { key, validate }: Api.SettingControlBase<Value>,
  ): (value: Value) => Promise<void> {
    return async (value) => {
      const problem = validate && (await validate(value));
      row.setErrorMessage(problem || null);
      if (problem) return;
      await this.values.setControlValue(key, value);
      this.refresh();
    };
  }
}
