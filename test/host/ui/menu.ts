import type * as Api from 'obsidian';
import { Component } from '../component';
import { asReal, Strict, type Modelled } from '../strict';
import { setIcon } from './icons';
import { overlays, Scope } from './keymap';

export class MenuItem extends Strict implements Modelled<Api.MenuItem> {
  readonly #el: HTMLElement;
  readonly #iconEl: HTMLElement;
  readonly #titleEl: HTMLElement;
  #callback: ((event: MouseEvent) => unknown) | undefined;

  constructor(parent: HTMLElement, closeMenu: () => void) {
    super();
    this.#el = parent.createDiv('menu-item');
    this.#iconEl = this.#el.createDiv('menu-item-icon');
    this.#titleEl = this.#el.createDiv('menu-item-title');
    this.#el.addEventListener('click', (event) => {
      if (this.#el.hasClass('is-disabled')) return;
      closeMenu();
      this.#callback?.(event);
    });
  }

  setTitle(title: string | DocumentFragment): this {
    this.#titleEl.setText(title);
    return this;
  }

  setIcon(icon: string | null): this {
    if (icon === null) this.#iconEl.empty();
    else setIcon(this.#iconEl, icon);
    return this;
  }

  setWarning(isWarning: boolean): this {
    this.#el.toggleClass('is-warning', isWarning);
    return this;
  }

  setDisabled(disabled: boolean): this {
    this.#el.toggleClass('is-disabled', disabled);
    return this;
  }

  onClick(callback: (event: MouseEvent) => unknown): this {
    this.#callback = callback;
    return this;
  }
}

export class Menu extends Component implements Modelled<Api.Menu> {
  readonly #overlay = { scope: new Scope(), close: () => this.hide() };
  readonly #el = createDiv('menu');

  constructor() {
    super();
    const bind = (key: string, action: () => void) =>
      this.#overlay.scope.register([], key, () => {
        action();
        return false;
      });
    bind('Escape', () => this.hide());
    bind('ArrowDown', () => this.#step(1));
    bind('ArrowUp', () => this.#step(-1));
    bind('Enter', () => this.#el.querySelector<HTMLElement>('.selected')?.click());
  }

  addItem(build: (item: Api.MenuItem) => unknown): this {
    build(asReal(new MenuItem(this.#el, () => this.hide())));
    return this;
  }

  addSeparator(): this {
    this.#el.createDiv('menu-separator');
    return this;
  }

  showAtMouseEvent(event: MouseEvent): this {
    return this.showAtPosition({ x: event.clientX, y: event.clientY });
  }

  showAtPosition({ x, y }: Api.MenuPositionDef): this {
    this.load();
    overlays.add(this.#overlay);
    activeDocument.body.append(this.#el);
    this.#el.setCssProps({
      left: `${Math.max(0, Math.min(x, activeWindow.innerWidth - this.#el.offsetWidth))}px`,
      top: `${Math.max(0, Math.min(y, activeWindow.innerHeight - this.#el.offsetHeight))}px`,
    });
    this.registerDomEvent(activeDocument, 'pointerdown', (event: PointerEvent) => {
      if (!event.composedPath().includes(this.#el)) this.hide();
    });
    return this;
  }

  onHide(callback: () => unknown): void {
    this.register(callback);
  }

  hide(): this {
    overlays.delete(this.#overlay);
    this.#el.remove();
    this.unload();
    return this;
  }

  #step(direction: 1 | -1): void {
    const items = [...this.#el.querySelectorAll('.menu-item:not(.is-disabled)')];
    const current = items.findIndex((item) => item.hasClass('selected'));
    const next = items.at((current < 0 ? Math.min(direction, 0) : current + direction) % items.length);
    for (const item of items) item.toggleClass('selected', item === next);
  }
}
