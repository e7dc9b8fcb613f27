import type { EditorView } from '@codemirror/view';
import { strike } from '../ui/gestures';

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
