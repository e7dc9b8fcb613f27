import type * as Api from 'obsidian';
import { Strict } from '../strict';

interface Binding extends Api.KeymapEventHandler {
  listener: Api.KeymapEventListener;
}

/** `Mod` is Ctrl, since the stand-in is never a Mac. */
function spell(modifiers: string[]): string {
  return modifiers
    .map((name) => (name === 'Mod' ? 'Ctrl' : name))
    .sort()
    .join(',');
}

export class Scope extends Strict implements Api.Scope {
  #bindings: Binding[] = [];

  register(modifiers: Api.Modifier[] | null, key: string | null, listener: Api.KeymapEventListener): Binding {
    const binding = { scope: this, modifiers: modifiers && spell(modifiers), key, listener };
    this.#bindings.push(binding);
    return binding;
  }

  unregister(handler: Api.KeymapEventHandler): void {
    this.#bindings = this.#bindings.filter((binding) => binding !== handler);
  }

  /** Not in the API. Guess: only the first binding that fits is run. Returning false consumes the key. */
  handleKey(event: KeyboardEvent): void {
    const held = { Alt: event.altKey, Ctrl: event.ctrlKey, Meta: event.metaKey, Shift: event.shiftKey };
    const modifiers = spell(Object.entries(held).flatMap(([name, isDown]) => (isDown ? [name] : [])));
    const binding = this.#bindings.find(
      (each) =>
        (each.modifiers ?? modifiers) === modifiers &&
        (each.key ?? event.key).toLowerCase() === event.key.toLowerCase(),
    );
    if (binding?.listener(event, { modifiers, key: event.key, vkey: event.key }) === false) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
}

export interface Overlay {
  scope: Scope;
  close(): void;
}

/** The open dialogs and menus, oldest first. Only the last one gets the keyboard. */
export const overlays = new Set<Overlay>();

export class Keymap extends Strict {
  static isModEvent(event?: Api.UserEvent | null): Api.PaneType | boolean {
    if (event && 'button' in event && event.button === 1) return 'tab';
    if (!event?.ctrlKey) return false;
    if (!event.altKey) return 'tab';
    return event.shiftKey ? 'window' : 'split';
  }
}
