import { fill } from './fields';

/** Sends mouse events, made by the constructors of the element's own window. */
export function sendMouse(el: HTMLElement, ...types: string[]): void {
  const { MouseEvent } = el.win as typeof window;
  for (const type of types) el.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true }));
}

/** Every event of a click, where `el.click()` sends only the last. */
export function click(el: HTMLElement): void {
  sendMouse(el, 'pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click');
}

export function clickLabelled(selector: string, label: string): void {
  const found = [...activeDocument.querySelectorAll<HTMLElement>(selector)].find(
    (el) => el.getText() === label,
  );
  if (!found) throw new Error(`There is no "${label}" among ${selector}.`);
  click(found);
}

/** Sends the events of one key. `insert` does what the browser would, unless the key was handled. */
export function strike(el: HTMLElement, key: string, insert?: () => void): void {
  const { KeyboardEvent, InputEvent } = el.win as typeof window;
  const init = { key, data: key, inputType: 'insertText', bubbles: true, cancelable: true };
  if (el.dispatchEvent(new KeyboardEvent('keydown', init)) && insert) {
    el.dispatchEvent(new InputEvent('beforeinput', init));
    el.dispatchEvent(new InputEvent('input', init));
    insert();
  }
  el.dispatchEvent(new KeyboardEvent('keyup', init));
}

/** Types over what an input or an editable element holds, and then presses Enter. */
export function enterInField(el: HTMLElement, text: string): void {
  el.focus();
  let typed = '';
  fill(el, typed);
  for (const character of text) {
    fill(el, (typed += character));
    strike(el, character, () => undefined);
  }
  strike(el, 'Enter');
}
