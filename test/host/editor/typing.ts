import type { EditorView } from '@codemirror/view';

/** In a pop-out, events are made by that window's constructors. */
const realmOf = (el: HTMLElement) => el.win as typeof window;

/** Sends the events of one key. `insert` does what the browser would, unless the key was handled. */
function strike(el: HTMLElement, key: string, insert?: () => void): void {
  const { KeyboardEvent, InputEvent } = realmOf(el);
  const init = { key, data: key, inputType: 'insertText', bubbles: true, cancelable: true };
  if (el.dispatchEvent(new KeyboardEvent('keydown', init)) && insert) {
    el.dispatchEvent(new InputEvent('beforeinput', init));
    el.dispatchEvent(new InputEvent('input', init));
    insert();
  }
  el.dispatchEvent(new KeyboardEvent('keyup', init));
}

/** Selects a range and types over it, a key at a time. With no text, it presses Backspace on the selection. */
export function typeInEditor(cm: EditorView, text: string, from: number, to: number): void {
  cm.focus();
  cm.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  if (text === '' && to > from) strike(cm.contentDOM, 'Backspace');
  for (const character of text) {
    strike(cm.contentDOM, character === '\n' ? 'Enter' : character, () =>
      cm.dispatch(cm.state.replaceSelection(character), { userEvent: 'input.type', scrollIntoView: true }),
    );
  }
}

/** Types over what an input or an editable element holds, and then presses Enter. */
export function enterInField(el: HTMLElement, text: string): void {
  const put = (value: string) => (el.instanceOf(HTMLInputElement) ? (el.value = value) : el.setText(value));
  el.focus();
  let typed = '';
  put(typed);
  for (const character of text) {
    put((typed += character));
    strike(el, character, () => undefined);
  }
  strike(el, 'Enter');
}
