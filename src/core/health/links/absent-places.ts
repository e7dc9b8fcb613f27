import { lazy, memoize } from '../../base/lazy';
import { comparablePath, extensionOf, parentOf } from '../../base/paths';
import { isRelative } from '../../markdown/links/link-syntax';
import type { VaultTree } from '../../markdown/note-index';
import { follow } from './unresolved-links';

/** What a vault lacks as a whole, which explains many dead links at once. */
export interface AbsentPlaces {
  /** The outermost folder of a link's path that is nowhere in the vault. */
  readonly folderOf: (target: string) => string | undefined;
  /** Whether the folder that a link names is neither in the vault's root nor beside its note. */
  readonly lacksFolderOf: (target: string, source: string) => boolean;
  /** Whether the vault has no file at all of the link's type. */
  readonly lacksTypeOf: (target: string) => boolean;
}

/** Whether a link has a folder. In a term such as `P/E` or `TCP/IP`, the slash starts none. */
export function hasFolder(target: string): boolean {
  return target.replace(/\b[A-Z]{1,3}\/[A-Z]{1,3}\b/, '').includes('/');
}

export function absentPlaces({ files, folders }: VaultTree): AbsentPlaces {
  // A link may leave out the start of a path.
  const paths = lazy(() => folders.map((path) => `/${comparablePath(path)}`));
  const isThere = memoize((folder) => paths().some((path) => path.endsWith(`/${comparablePath(folder)}`)));
  const extensions = lazy(() => new Set(files.map(extensionOf)));
  return {
    folderOf(target) {
      const names =
        isRelative(target) || !hasFolder(target) ? [] : target.split('/').filter(Boolean).slice(0, -1);
      return names.map((_, at) => names.slice(0, at + 1).join('/')).find((folder) => !isThere(folder));
    },
    lacksFolderOf: (target, source) =>
      target.includes('/') &&
      ['', parentOf(source)].every((base) => {
        const folder = follow(base, parentOf(target));
        return folder !== '' && !paths().includes(`/${comparablePath(folder ?? '')}`);
      }),
    lacksTypeOf: (target) => !extensions().has(extensionOf(target)),
  };
}
