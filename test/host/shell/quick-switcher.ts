import type { App } from '../app';
import { FuzzySuggestModal } from '../ui/suggest-modal';
import type { TFile } from '../vault/files';

export class QuickSwitcher extends FuzzySuggestModal<TFile> {
  constructor(app: App) {
    super(app);
    this.emptyStateText = 'No notes found.';
    this.setPlaceholder('Find a note...');
  }

  getItems(): TFile[] {
    return this.app.vault.getMarkdownFiles();
  }

  getItemText(file: TFile): string {
    return file.path.replace(/\.md$/, '');
  }

  onChooseItem(file: TFile): void {
    void this.app.workspace.getLeaf().openFile(file);
  }
}
