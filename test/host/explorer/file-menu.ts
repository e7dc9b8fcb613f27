import type { App } from '../app';
import { Menu } from '../ui/menu';
import { TFolder, type TAbstractFile } from '../vault/files';
import { askToDelete, MoveDialog, newFolder, newNote } from './file-actions';

/** The file tree's context menu. Guess: plugins' items come after the app's. */
export function fileMenu(app: App, file: TAbstractFile, startRenaming: () => void): Menu {
  const menu = new Menu();
  const add = (title: string, icon: string, act: () => void) =>
    menu.addItem((item) => item.setTitle(title).setIcon(icon).onClick(act));
  if (file instanceof TFolder) {
    add('New note', 'square-pen', () => newNote(app, file));
    add('New folder', 'folder-plus', () => newFolder(app, file));
  }
  if (file.parent) {
    add(`Move ${file instanceof TFolder ? 'folder' : 'file'} to...`, 'folder-tree', () =>
      new MoveDialog(app, file).open(),
    );
    add('Rename...', 'pen-line', startRenaming);
    add('Delete', 'trash', () => askToDelete(app, file));
  }
  app.workspace.trigger('file-menu', menu, file, 'file-explorer-context-menu');
  return menu;
}
