import type { VaultTree } from '../markdown/note-index';
import type { Context } from './context';

/** A file or folder that an answer could not take into account. */
export interface Unreadable {
  readonly path: string;
  readonly message: string;
}

/** The folders of a listing that could not be opened, apart from those that the person wants left out. */
export function lockedFolders({ control, t }: Context, { locked = [] }: VaultTree): Unreadable[] {
  return locked
    .filter((path) => !control.isIgnored(path))
    .map((path) => ({ path, message: t.files.folderUnreadable(path) }));
}
