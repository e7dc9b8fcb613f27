import type { ControlPlane } from '../control/control-plane';
import type { Context } from '../operation';
import { formatEntryLine, parseEntryLines } from '../text/entry-line';
import { timestampIn } from '../text/time';
import { isWithin, joinPath } from '../vault/paths';

/** The files that lay in a record route before set-up are history: they are taken in only when chosen. */
export interface History {
  readonly folders: ReadonlySet<string>;
  readonly digests: ReadonlySet<string>;
}

export const HISTORY_INTRO =
  'Jobs and handoffs dropped into these folders are taken in. The files listed as `earlier` were there before, and are taken in only when you choose them.';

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

export function historyLines(
  { clock, control }: Context,
  folder: string,
  earlier: readonly { path: string; digest: string }[],
): string[] {
  const at = timestampIn(clock.now(), control.policy.timezone);
  return [
    formatEntryLine({ at, action: 'folder', text: '', fields: { path: folder } }),
    ...earlier.map(({ path, digest }) =>
      formatEntryLine({ at, action: 'earlier', text: '', fields: { path, digest } }),
    ),
  ];
}
