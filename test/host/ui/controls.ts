import type * as Api from 'obsidian';
import { Strict, type Modelled } from '../strict';
import { setIcon, setTooltip } from './icons';

export abstract class BaseComponent extends Strict implements Modelled<Api.BaseComponent> {
  disabled = false;
  readonly #el: HTMLElement;

  constructor(el: HTMLElement) {
    super();
    this.#el = el;
  }

  setDisabled(disabled: boolean): this {
    this.disabled = disabled;
    this.#el.toggleAttribute('disabled', disabled);
    return this;
  }
}

abstract class ValueComponent<T> extends BaseComponent {
  #callback: ((value: T) => unknown) | undefined;

  abstract getValue(): T;

  onChange(callback: (value: T) => unknown): this {
    this.#callback = callback;
    return this;
  }

  onChanged(): void {
    this.#callback?.(this.getValue());
  }
}

class AbstractTextComponent<El extends HTMLInputElement | HTMLTextAreaElement>
  extends ValueComponent<string>
  implements Modelled<Api.AbstractTextComponent<HTMLInputElement | HTMLTextAreaElement>>
{
  constructor(public inputEl: El) {
    super(inputEl);
    inputEl.addEventListener('input', () => this.onChanged());
  }

  getValue(): string {
    return this.inputEl.value;
  }

  setValue(value: string): this {
    this.inputEl.value = value;
    return this;
  }

  setPlaceholder(placeholder: string): this {
    this.inputEl.placeholder = placeholder;
    return this;
  }
}

export class TextComponent extends AbstractTextComponent<HTMLInputElement> {
  constructor(parent: HTMLElement) {
    super(parent.createEl('input', { type: 'text' }));
  }
}

export class TextAreaComponent extends AbstractTextComponent<HTMLTextAreaElement> {
  constructor(parent: HTMLElement) {
    super(parent.createEl('textarea'));
  }
}

export class ToggleComponent extends ValueComponent<boolean> implements Modelled<Api.ToggleComponent> {
  toggleEl: HTMLElement;
  readonly #input: HTMLInputElement;

  constructor(parent: HTMLElement) {
    const input = createEl('input', { type: 'checkbox' });
    super(input);
    this.#input = input;
    this.toggleEl = parent.createEl('label', 'checkbox-container');
    this.toggleEl.append(input);
    input.addEventListener('change', () => this.setValue(input.checked));
  }

  getValue(): boolean {
    return this.toggleEl.hasClass('is-enabled');
  }

  /** Guess: unlike the other controls, a toggle also reports a change that code made. */
  setValue(on: boolean): this {
    if (on === this.getValue()) return this;
    this.#input.checked = on;
    this.toggleEl.toggleClass('is-enabled', on);
    this.onChanged();
    return this;
  }
}

export class DropdownComponent extends ValueComponent<string> implements Modelled<Api.DropdownComponent> {
  selectEl: HTMLSelectElement;

  constructor(parent: HTMLElement) {
    const select = parent.createEl('select', 'dropdown');
    super(select);
    this.selectEl = select;
    select.addEventListener('change', () => this.onChanged());
  }

  addOption(value: string, display: string): this {
    this.selectEl.createEl('option', { value, text: display });
    return this;
  }

  addOptions(options: Record<string, string>): this {
    for (const [value, display] of Object.entries(options)) this.addOption(value, display);
    return this;
  }

  getValue(): string {
    return this.selectEl.value;
  }

  setValue(value: string): this {
    this.selectEl.value = value;
    return this;
  }
}

export class ButtonComponent extends BaseComponent implements Modelled<Api.ButtonComponent> {
  buttonEl: HTMLButtonElement;

  constructor(parent: HTMLElement) {
    const button = parent.createEl('button');
    super(button);
    this.buttonEl = button;
  }

  setButtonText(text: string): this {
    this.buttonEl.setText(text);
    return this;
  }

  setIcon(icon: string): this {
    setIcon(this.buttonEl, icon);
    return this;
  }

  setTooltip(tooltip: string): this {
    setTooltip(this.buttonEl, tooltip);
    return this;
  }

  setClass(cls: string): this {
    this.buttonEl.addClass(cls);
    return this;
  }

  setCta(): this {
    return this.setClass('mod-cta');
  }

  setWarning(): this {
    return this.setClass('mod-warning');
  }

  setDestructive(): this {
    return this.setClass('mod-destructive');
  }

  onClick(callback: (event: MouseEvent) => unknown): this {
    this.buttonEl.onclick = (event) => void callback(event);
    return this;
  }
}
