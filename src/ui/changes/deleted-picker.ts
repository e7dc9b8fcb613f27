import { Picker } from '../dialogs/picker';
import type { UiContext } from '../ui-context';
import { openReview } from './open-review';

class DeletedPicker extends Picker<string> {
  constructor(private readonly ui: UiContext) {
    super(ui.app);
    this.setPlaceholder(ui.t.reviewTab.findDeleted);
    this.emptyStateText = ui.t.reviewTab.noneDeleted;
  }

  /** The last to be deleted comes first. */
  getItems(): string[] {
    const files = this.ui.monitor.snapshot.overview?.sets.flatMap((set) => set.files) ?? [];
    return [
      ...new Set(
        files.flatMap(({ kind, path }) => (kind === 'deleted' && !this.ui.exists(path) ? path : [])),
      ),
    ];
  }

  getItemText(path: string): string {
    return path;
  }

  onChooseItem(path: string): void {
    openReview(this.ui, { history: path });
  }
}

/** Finds a deleted file, and shows what it held with Restore. */
export function findDeleted(ui: UiContext): void {
  ui.attempt(async () => {
    await ui.recorder.flush();
    await ui.monitor.refresh();
    new DeletedPicker(ui).open();
  });
}
