import type { Line, Range, Text } from '@codemirror/state';
import { Decoration } from '@codemirror/view';
import type * as Api from 'obsidian';
import { parseNote } from '../metadata/parse-note';
import { TASK } from '../workspace/tasks';
import { CheckboxWidget, RenderedWidget, type Canvas } from './widgets';

export interface Markup {
  range: Range<Decoration>;
  /** With the cursor here, the source is shown instead. */
  sourceWithin?: { from: number; to: number };
}

const HIDDEN = Decoration.replace({});
const STYLED = /(`+)[^`]+\1|(\*\*)[^*]+\2/g;

const lineStyle = ({ from }: Line, cls: string): Markup => ({
  range: Decoration.line({ class: cls }).range(from),
});

function* inlineMarkup(line: Line): Generator<Markup> {
  const [task, beforeBox = '', status] = TASK.exec(line.text) ?? [];
  const bullet = /^[\s>]*(?=[-*+] )/.exec(line.text)?.[0].length;
  if (task) {
    const [from, to] = [line.from + (bullet ?? beforeBox.length), line.from + task.length];
    const range = Decoration.replace({ widget: new CheckboxWidget(status !== ' ') }).range(from, to);
    yield { range, sourceWithin: { from: from + 1, to } };
  } else if (bullet !== undefined) {
    yield {
      range: Decoration.mark({ class: 'list-bullet' }).range(line.from + bullet, line.from + bullet + 1),
    };
  }
  for (const { 0: whole, 1: ticks, index } of line.text.matchAll(STYLED)) {
    const [from, to, width] = [line.from + index, line.from + index + whole.length, ticks?.length ?? 2];
    yield { range: Decoration.mark({ class: ticks ? 'cm-inline-code' : 'cm-strong' }).range(from, to) };
    yield { range: HIDDEN.range(from, from + width), sourceWithin: { from, to } };
    yield { range: HIDDEN.range(to - width, to), sourceWithin: { from, to } };
  }
}

function* sectionMarkup({ type, position }: Api.SectionCache, doc: Text, canvas: Canvas): Generator<Markup> {
  const [from, to] = [position.start.offset, position.end.offset];
  const language = type === 'code' ? /^[`~]+\s*(\S*)/.exec(doc.lineAt(from).text)?.[1] : undefined;
  if (
    ['table', 'html', 'callout', 'thematicBreak'].includes(type) ||
    canvas.app.codeBlockProcessors.has(language ?? '')
  ) {
    const widget = new RenderedWidget(canvas, doc.sliceString(from, to), true);
    const range = Decoration.replace({ widget, block: true }).range(from, to);
    yield { range, sourceWithin: { from: from + 1, to: to - 1 } };
    return;
  }
  for (let number = position.start.line + 1; number <= position.end.line + 1; number += 1) {
    const line = doc.line(number);
    const level = type === 'heading' ? /^#+(?= )/.exec(line.text)?.[0].length : undefined;
    if (level) {
      yield lineStyle(line, `HyperMD-header HyperMD-header-${level}`);
      yield { range: HIDDEN.range(line.from, line.from + level + 1), sourceWithin: line };
    }
    if (type === 'code') yield lineStyle(line, 'HyperMD-codeblock');
    else yield* inlineMarkup(line);
  }
}

/** What live preview draws over a note. Class names are convention, not API. */
export function findMarkup(doc: Text, canvas: Canvas): Markup[] {
  const { sections = [], links = [], embeds = [], frontmatterPosition } = parseNote(doc.toString());
  const markup = sections.flatMap((section) =>
    section.type === 'yaml' ? [] : [...sectionMarkup(section, doc, canvas)],
  );
  if (frontmatterPosition) {
    markup.push({ range: Decoration.replace({ block: true }).range(0, frontmatterPosition.end.offset) });
  }
  for (const { original, position } of [...links, ...embeds]) {
    const [from, to] = [position.start.offset, position.end.offset];
    if (doc.sliceString(from, to) !== original || original.includes('\n')) continue;
    const range = Decoration.replace({ widget: new RenderedWidget(canvas, original, false) }).range(from, to);
    markup.push({ range, sourceWithin: { from, to } });
  }
  return markup;
}
