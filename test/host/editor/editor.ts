import { redo, undo } from '@codemirror/commands';
import type { Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type * as Api from 'obsidian';
import { Strict, type Modelled } from '../strict';

const clamp = (value: number, most: number) => Math.max(0, Math.min(value, most));

/** Lines count from 0. Guess: a position past the end of a line or of the note means that end. */
export class Editor extends Strict implements Modelled<Api.Editor> {
  /** `cm` is not in the typings, though the app has it too. */
  constructor(readonly cm: EditorView) {
    super();
  }

  get #doc(): Text {
    return this.cm.state.doc;
  }

  getValue(): string {
    return this.#doc.toString();
  }

  setValue(content: string): void {
    this.cm.dispatch({ changes: { from: 0, to: this.#doc.length, insert: content } });
  }

  getLine(line: number): string {
    return this.#doc.line(line + 1).text;
  }

  setLine(line: number, text: string): void {
    this.replaceRange(text, { line, ch: 0 }, { line, ch: Infinity });
  }

  lineCount(): number {
    return this.#doc.lines;
  }

  lastLine(): number {
    return this.#doc.lines - 1;
  }

  getRange(from: Api.EditorPosition, to: Api.EditorPosition): string {
    return this.#doc.sliceString(this.posToOffset(from), this.posToOffset(to));
  }

  replaceRange(insert: string, from: Api.EditorPosition, to = from, origin?: string): void {
    const changes = { from: this.posToOffset(from), to: this.posToOffset(to), insert };
    this.cm.dispatch({ changes, userEvent: origin });
  }

  getSelection(): string {
    return this.getRange(this.getCursor('from'), this.getCursor('to'));
  }

  somethingSelected(): boolean {
    return !this.cm.state.selection.main.empty;
  }

  replaceSelection(replacement: string, origin?: string): void {
    this.cm.dispatch(this.cm.state.replaceSelection(replacement), { userEvent: origin });
  }

  getCursor(side: 'from' | 'to' | 'head' | 'anchor' = 'head'): Api.EditorPosition {
    return this.offsetToPos(this.cm.state.selection.main[side]);
  }

  setCursor(position: Api.EditorPosition | number, ch = 0): void {
    this.setSelection(typeof position === 'number' ? { line: position, ch } : position);
  }

  listSelections(): Api.EditorSelection[] {
    return [{ anchor: this.getCursor('anchor'), head: this.getCursor('head') }];
  }

  setSelection(anchor: Api.EditorPosition, head = anchor): void {
    const selection = { anchor: this.posToOffset(anchor), head: this.posToOffset(head) };
    this.cm.dispatch({ selection, scrollIntoView: true });
  }

  scrollIntoView({ from }: Api.EditorRange, center = false): void {
    const effects = EditorView.scrollIntoView(this.posToOffset(from), { y: center ? 'center' : 'nearest' });
    this.cm.dispatch({ effects });
  }

  focus(): void {
    this.cm.focus();
  }

  blur(): void {
    this.cm.contentDOM.blur();
  }

  hasFocus(): boolean {
    return this.cm.hasFocus;
  }

  undo(): void {
    undo(this.cm);
  }

  redo(): void {
    redo(this.cm);
  }

  posToOffset({ line, ch }: Api.EditorPosition): number {
    if (line > this.lastLine()) return this.#doc.length;
    const { from, length } = this.#doc.line(Math.max(line, 0) + 1);
    return from + clamp(ch, length);
  }

  offsetToPos(offset: number): Api.EditorPosition {
    const within = clamp(offset, this.#doc.length);
    const { number, from } = this.#doc.lineAt(within);
    return { line: number - 1, ch: within - from };
  }
}
