import type * as Api from 'obsidian';
import type { App } from '../app';
import { Strict, type Modelled } from '../strict';
import { ask } from '../ui/ask';
import type { TAbstractFile } from './files';
import { LinkUpdater } from './link-updater';

/** The wording of both dialogs is a guess. */
export class FileManager extends Strict implements Modelled<Api.FileManager> {
  readonly #app: App;
  #lastRename: Promise<unknown> = Promise.resolve();

  constructor(app: App) {
    super();
    this.#app = app;
  }

  /** Follows the user's preference, of which this is the harshest: to delete for good. */
  trashFile(file: TAbstractFile): Promise<void> {
    return this.#app.vault.removeForGood(file);
  }

  async promptForDeletion(file: TAbstractFile): Promise<boolean> {
    const title = 'children' in file ? 'Delete folder' : 'Delete file';
    const lines = [`Are you sure you want to delete "${file.name}"?`, 'It will be permanently deleted.'];
    if (
      this.#app.quirks.promptDelete &&
      (await ask(this.#app, title, lines, ['Delete', 'Cancel'])) !== 'Delete'
    )
      return false;
    await this.trashFile(file);
    return true;
  }

  /** The file moves first. While the question about links is open, this call and every later one wait. */
  renameFile(file: TAbstractFile, newPath: string): Promise<void> {
    const rename = this.#lastRename.then(() => this.#rename(file, newPath));
    this.#lastRename = Promise.allSettled([rename]);
    return rename;
  }

  async #rename(file: TAbstractFile, newPath: string): Promise<void> {
    const { activity, metadataCache, vault } = this.#app;
    await activity.track(metadataCache.indexer.runNow());
    const updater = new LinkUpdater(this.#app, file);
    await vault.rename(file, newPath);
    const stale = updater.staleLinks();
    const files = new Set(stale.map(({ source }) => source)).size;
    if (files > 0 && (await this.#mayUpdate(stale.length, files))) await updater.update(stale);
  }

  async #mayUpdate(links: number, files: number): Promise<boolean> {
    const { quirks } = this.#app;
    if (quirks.alwaysUpdateLinks) return true;
    const lines = ['Do you want to update internal links?', `Links: ${links}. Files: ${files}.`];
    const answer = await ask(this.#app, 'Update links', lines, [
      'Always update',
      'Just once',
      'Do not update',
    ]);
    quirks.alwaysUpdateLinks = answer === 'Always update';
    return quirks.alwaysUpdateLinks || answer === 'Just once';
  }
}
