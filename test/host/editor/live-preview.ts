import {
  EditorSelection,
  EditorState,
  StateEffect,
  StateField,
  type Extension,
  type Text,
} from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import { readFrontmatter } from '../metadata/frontmatter';
import { findMarkup, type Markup } from './markup';
import type { Canvas } from './widgets';

const focusChanged = StateEffect.define<boolean>();

/** Where the text begins, after properties that the table shows in its place. */
export function bodyStart(doc: Text): number {
  if (doc.line(1).text !== '---') return 0;
  const { lineCount, properties } = readFrontmatter(doc.toJSON());
  return properties ? Math.min(doc.line(lineCount).to + 1, doc.length) : 0;
}

/** Neither the cursor nor Backspace gets into the hidden properties. */
const outOfProperties = [
  EditorState.transactionFilter.of((transaction) => {
    if (!transaction.isUserEvent('select')) return transaction;
    const start = bodyStart(transaction.newDoc);
    const { anchor, head, from } = transaction.newSelection.main;
    const selection = EditorSelection.single(Math.max(anchor, start), Math.max(head, start));
    return from < start ? [transaction, { selection }] : transaction;
  }),
  EditorState.changeFilter.of(
    (transaction) =>
      !transaction.isUserEvent('delete.backward') || [0, bodyStart(transaction.startState.doc)],
  ),
];

interface Preview {
  markup: Markup[];
  hasFocus: boolean;
  decorations: DecorationSet;
}

function draw(markup: Markup[], hasFocus: boolean, { selection: { main } }: EditorState): Preview {
  const shown = markup.filter(
    ({ sourceWithin }) =>
      !hasFocus || !sourceWithin || main.to < sourceWithin.from || main.from > sourceWithin.to,
  );
  return {
    markup,
    hasFocus,
    decorations: Decoration.set(
      shown.map(({ range }) => range),
      true,
    ),
  };
}

/** The text stays lines of the editor. Markup is drawn over it, and gives way to its source where the cursor is. */
export function livePreview(canvas: Canvas): Extension {
  const preview = StateField.define<Preview>({
    create: (state) => draw(findMarkup(state.doc, canvas), false, state),
    update(before, { docChanged, selection, effects, state }) {
      const hasFocus = effects.find((effect) => effect.is(focusChanged))?.value ?? before.hasFocus;
      if (!docChanged && !selection && hasFocus === before.hasFocus) return before;
      return draw(docChanged ? findMarkup(state.doc, canvas) : before.markup, hasFocus, state);
    },
    provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
  });
  return [
    preview,
    outOfProperties,
    EditorView.focusChangeEffect.of((_, hasFocus) => focusChanged.of(hasFocus)),
  ];
}
