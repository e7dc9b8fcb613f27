import type * as Api from 'obsidian';
import { asReal, Strict, type Modelled } from '../strict';
import {
  ButtonComponent,
  DropdownComponent,
  TextAreaComponent,
  TextComponent,
  ToggleComponent,
  type BaseComponent,
} from './controls';

type Build<T> = (component: T) => unknown;

export class Setting extends Strict implements Modelled<Api.Setting> {
  settingEl = createDiv('setting-item');
  infoEl = this.settingEl.createDiv('setting-item-info');
  nameEl = this.infoEl.createDiv('setting-item-name');
  descEl = this.infoEl.createDiv('setting-item-description');
  controlEl = this.settingEl.createDiv('setting-item-control');
  errorEl: HTMLElement | null = null;
  readonly #controls: BaseComponent[] = [];

  constructor(containerEl: HTMLElement) {
    super();
    containerEl.append(this.settingEl);
  }

  setName(name: string | DocumentFragment): this {
    this.nameEl.setText(name);
    return this;
  }

  setDesc(description: string | DocumentFragment): this {
    this.descEl.setText(description);
    return this;
  }

  setClass(cls: string): this {
    this.settingEl.addClass(cls);
    return this;
  }

  setHeading(): this {
    return this.setClass('setting-item-heading');
  }

  setDisabled(disabled: boolean): this {
    this.settingEl.toggleClass('is-disabled', disabled);
    for (const control of this.#controls) control.setDisabled(disabled);
    return this;
  }

  setErrorMessage(message: string | null): this {
    this.errorEl?.remove();
    this.errorEl = message ? this.infoEl.createDiv({ cls: 'setting-item-error', text: message }) : null;
    return this;
  }

  addText(build: Build<Api.TextComponent>): this {
    return this.#add(new TextComponent(this.controlEl), build);
  }

  addTextArea(build: Build<Api.TextAreaComponent>): this {
    return this.#add(new TextAreaComponent(this.controlEl), build);
  }

  addToggle(build: Build<Api.ToggleComponent>): this {
    return this.#add(new ToggleComponent(this.controlEl), build);
  }

  addDropdown(build: Build<Api.DropdownComponent>): this {
    return this.#add(new DropdownComponent(this.controlEl), build);
  }

  addButton(build: Build<Api.ButtonComponent>): this {
    return this.#add(new ButtonComponent(this.controlEl), build);
  }

  #add<Real>(control: BaseComponent & NoInfer<Modelled<Real>>, build: Build<Real>): this {
    this.#controls.push(control);
    build(asReal<Real>(control));
    return this;
  }
}

export class SettingGroup extends Strict implements Modelled<Api.SettingGroup> {
  listEl = createDiv('setting-items');
  readonly #el: HTMLElement;

  constructor(containerEl: HTMLElement) {
    super();
    this.#el = containerEl.createDiv('setting-group');
    this.#el.append(this.listEl);
  }

  setHeading(text: string | DocumentFragment): this {
    this.listEl.before(new Setting(this.#el).setName(text).setHeading().settingEl);
    return this;
  }

  addClass(...classes: string[]): this {
    this.#el.addClass(...classes);
    return this;
  }

  addSetting(build: (setting: Api.Setting) => void): this {
    build(asReal(new Setting(this.listEl)));
    return this;
  }
}
