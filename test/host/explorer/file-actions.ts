import type { App } from '../app';
import { joinPath, parentOf } from '../paths';
import { Notice } from '../ui/notice';
import { FuzzySuggestModal } from '../ui/suggest-modal';
import { TFile, withDescendants, type TAbstractFile, type TFolder } from '../vault/files';

const pathIn = (folder: TFolder, name: string) => joinPath(folder.isRoot() ? '' : folder.path, name);

/** Not counted as the host's activity, since it may wait for the person's answer. */
function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => new Notice(error instanceof Error ? error.message : String(error)));
}

/** The name that the person sees and edits. A file keeps its extension. */
export function titleOf(file: TAbstractFile): string {
  return file instanceof TFile ? file.basename : file.name;
}

export function retitle({ fileManager }: App, file: TAbstractFile, title: string): void {
  const name = title.trim() + file.name.slice(titleOf(file).length);
  if (/^$|^\.|[\\/]/.test(title.trim()))
    new Notice('A name cannot be empty, start with a dot, or contain a slash.');
  else attempt(fileManager.renameFile(file, joinPath(parentOf(file.path), name)));
}

export function moveInto({ fileManager }: App, file: TAbstractFile, folder: TFolder): void {
  if (!withDescendants(file).includes(folder))
    attempt(fileManager.renameFile(file, pathIn(folder, file.name)));
}

export function askToDelete({ fileManager }: App, file: TAbstractFile): void {
  attempt(fileManager.promptForDeletion(file));
}

function untitledIn({ vault }: App, folder: TFolder, extension: string): string {
  for (let number = 0; ; number += 1) {
    const path = pathIn(folder, `Untitled${number > 0 ? ` ${number}` : ''}${extension}`);
    if (!vault.getAbstractFileByPath(path)) return path;
  }
}

/** The note is made empty and opened. Giving it a title is then a rename. */
export function newNote(app: App, folder: TFolder): void {
  attempt(
    app.vault
      .create(untitledIn(app, folder, '.md'), '')
      .then((file) => app.workspace.getLeaf().openFile(file)),
  );
}

export function newFolder(app: App, folder: TFolder): void {
  attempt(app.vault.createFolder(untitledIn(app, folder, '')));
}

export class MoveDialog extends FuzzySuggestModal<TFolder> {
  readonly #app: App;
  readonly #file: TAbstractFile;

  constructor(app: App, file: TAbstractFile) {
    super(app);
    this.#app = app;
    this.#file = file;
    this.setPlaceholder('Type a folder');
  }

  getItems(): TFolder[] {
    const own = new Set(withDescendants(this.#file));
    return this.#app.vault.getAllFolders(true).filter((folder) => !own.has(folder));
  }

  getItemText(folder: TFolder): string {
    return folder.path;
  }

  onChooseItem(folder: TFolder): void {
    moveInto(this.#app, this.#file, folder);
  }
}
