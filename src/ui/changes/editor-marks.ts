import { StateEffect, StateField, type Extension } from '@codemirror/state';
import { layer, ViewPlugin, type EditorView, type LayerMarker } from '@codemirror/view';
import { debounce, editorInfoField, setTooltip } from 'obsidian';
import { unreviewedChangesTo, unreviewedLines } from '../../core/app/changes/unreviewed-lines';
import { openContext } from '../../core/app/perform';
import type { UiContext } from '../ui-context';
import { openReview } from './open-review';

/** An outside change reaches the editor and the history at about the same time. */
const REDRAW_MS = 300;

/** Positions in the document. They are equal where lines were only removed. */
interface Mark {
  readonly set: string;
  readonly from: number;
  readonly to: number;
  readonly isRemoval: boolean;
}

const setMarks = StateEffect.define<readonly Mark[]>();

const marksField = StateField.define<readonly Mark[]>({
  create: () => [],
  update(marks, { effects, changes, docChanged }) {
    for (const effect of effects) if (effect.is(setMarks)) return effect.value;
    return docChanged
      ? marks.map((mark) => ({
          ...mark,
          from: changes.mapPos(mark.from, 1),
          to: changes.mapPos(mark.to, -1),
        }))
      : marks;
  },
});

/** Marks the lines that someone else changed and the person has not reviewed. A mark opens that change. */
export function editorMarks(ui: UiContext): Extension {
  return [marksField, ViewPlugin.define((view) => new MarkUpdater(ui, view)), marginLayer(ui)];
}

const pathIn = ({ state }: EditorView) => state.field(editorInfoField, false)?.file?.path;

class MarkUpdater {
  private readonly soon = debounce(() => void this.refresh().catch(() => undefined), REDRAW_MS, true);
  private readonly unsubscribe;
  private isDestroyed = false;

  constructor(
    private readonly ui: UiContext,
    private readonly view: EditorView,
  ) {
    this.unsubscribe = ui.monitor.subscribe(this.soon);
    this.soon();
  }

  update({ docChanged }: { docChanged: boolean }): void {
    if (docChanged) this.soon();
  }

  destroy(): void {
    this.isDestroyed = true;
    this.soon.cancel();
    this.unsubscribe();
  }

  private async refresh(): Promise<void> {
    const { ui, view } = this;
    const [path, { doc }] = [pathIn(view), view.state];
    const changes =
      path && ui.settings().markUnreviewed
        ? unreviewedChangesTo(ui.monitor.snapshot.overview?.sets ?? [], path)
        : [];
    if (changes.length === 0 && view.state.field(marksField).length === 0) return;
    const lines =
      changes.length > 0 ? await unreviewedLines(await openContext(ui.session), changes, doc.toString()) : [];
    // Typing meanwhile has asked for another look.
    if (this.isDestroyed || view.state.doc !== doc) return;
    const lineAt = (index: number) => doc.line(Math.min(index + 1, doc.lines));
    const marks = lines.map(({ set, start, end }) => ({
      set,
      from: lineAt(start).from,
      to: end > start ? lineAt(end - 1).to : lineAt(start).from,
      isRemoval: end === start,
    }));
    view.dispatch({ effects: setMarks.of(marks) });
  }
}

/** A gutter of its own would push the text of every note aside, so the marks are drawn over the margin. */
function marginLayer(ui: UiContext): Extension {
  return layer({
    above: true,
    class: 'signoff-marks',
    update: (update) =>
      update.geometryChanged ||
      update.viewportChanged ||
      update.state.field(marksField) !== update.startState.field(marksField),
    markers(view) {
      const { from, to } = view.viewport;
      // A measurement may still be pending when the plugin is switched off.
      const marks = (view.state.field(marksField, false) ?? []).filter(
        (mark) => mark.to >= from && mark.from <= to && mark.from <= mark.to,
      );
      if (marks.length === 0) return [];
      const [scroller, content] = [view.scrollDOM, view.contentDOM].map((el) => el.getBoundingClientRect());
      const left = (content?.left ?? 0) - (scroller?.left ?? 0) + view.scrollDOM.scrollLeft;
      const origin = view.documentTop - (scroller?.top ?? 0) + view.scrollDOM.scrollTop;
      return marks.map((mark) => {
        const { top } = view.lineBlockAt(mark.from);
        const height = mark.isRemoval ? 0 : view.lineBlockAt(mark.to).bottom - top;
        return new MarginMarker(ui, view, mark, { left, top: origin + top, height });
      });
    },
  });
}

class MarginMarker implements LayerMarker {
  constructor(
    private readonly ui: UiContext,
    private readonly view: EditorView,
    private readonly mark: Mark,
    private readonly place: Readonly<Record<'left' | 'top' | 'height', number>>,
  ) {}

  eq({ mark, place }: MarginMarker): boolean {
    return mark.set === this.mark.set && JSON.stringify(place) === JSON.stringify(this.place);
  }

  draw(): HTMLElement {
    const { ui, view, mark, place } = this;
    const el = createDiv({ cls: ['signoff-mark', ...(mark.isRemoval ? ['is-removal'] : [])] });
    el.setCssProps(
      Object.fromEntries(Object.entries(place).map(([name, pixels]) => [`--signoff-${name}`, `${pixels}px`])),
    );
    setTooltip(el, ui.t.reviewTab.unreviewed);
    el.addEventListener('mousedown', (event) => event.preventDefault());
    el.addEventListener('click', () => openReview(ui, { set: mark.set, file: pathIn(view) }));
    return el;
  }
}
