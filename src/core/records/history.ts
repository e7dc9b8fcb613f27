import type { ControlPlane } from '../control/control-plane';
import type { Context } from '../operation';
import { parseEntryLines } from '../text/entry-line';
import { isWithin, joinPath } from '../vault/paths';

/** The files that lay in a record route before set-up are history: they are taken in only when chosen. */
export interface History {
  readonly folders: ReadonlySet<string>;
  readonly digests: ReadonlySet<string>;
}

export function historyPath({ places }: Pick<ControlPlane, 'places'>): string {
  return joinPath(places.signoff, 'Drop folders.md');
}

export async function loadHistory({ files, control }: Context): Promise<History> {
  const lines = parseEntryLines((await files.read(historyPath(control))) ?? '');
  const values = (action: string, field: string) =>
    new Set(lines.filter((line) => line.action === action).flatMap((line) => line.all(field)));
  return { folders: values('folder', 'path'), digests: values('earlier', 'digest') };
}

/** A folder of the user's own that set-up has not seen may hold years of files, none of them news. */
export function isWatched(control: ControlPlane, history: History, folder: string): boolean {
  return history.folders.has(folder) || isWithin(folder, control.places.signoff);
}
