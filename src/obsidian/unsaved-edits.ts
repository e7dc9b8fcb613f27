import { Component, MarkdownView, type Workspace } from 'obsidian';
import { withoutBom } from '../core/base/text/decode';

/** The editor saves about two seconds after a keystroke. */
const UNSAVED_FOR_MS = 5000;

/** Gets what the person has just typed onto the disk, before a change to that note is worked out. */
export class UnsavedEdits extends Component {
  private readonly typedAt = new WeakMap<object, number>();

  constructor(private readonly workspace: Workspace) {
    super();
  }

  override onload(): void {
    this.registerEvent(
      this.workspace.on('editor-change', (_editor, view) => this.typedAt.set(view, Date.now())),
    );
  }

  /**
   * Saves the note's views that were just typed in. Any other may be behind the disk, and saving it would undo an
   * agent's write.
   */
  async save(path: string): Promise<void> {
    for (const { view } of this.workspace.getLeavesOfType('markdown')) {
      const isUnsaved = Date.now() - (this.typedAt.get(view) ?? 0) < UNSAVED_FOR_MS;
      if (!isUnsaved || !(view instanceof MarkdownView) || view.file?.path !== path) continue;
      this.typedAt.delete(view);
      // An editor that only took in a change from outside raises the same event as typing.
      const known = await view.app.vault.cachedRead(view.file);
      if (asInEditor(known) !== view.getViewData()) await view.save();
    }
  }
}

/** A file's text as an editor holds it. */
export function asInEditor(text: string): string {
  return withoutBom(text).replace(/\r\n?/g, '\n');
}
