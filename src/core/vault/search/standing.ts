import { memoize } from '../../base/lazy';
import { comparablePath, isMarkdown, isWithin, parentOf } from '../../base/vault/paths';
import type { ControlPlane } from '../config/control-plane';
import { isInSystemFolder } from '../config/system-folders';
import type { Contents } from './corpus';
import { isInArchive, isMarkerFile } from './do-not-ingest';
import { isOutOfReach } from './reach';

/** What a file's path alone says about it. */
export interface Standing {
  readonly path: string;
  /** In an archive, or below a marker file. */
  readonly isHeldBack: boolean;
  /** In a folder of records, logs or undo data, where the person may keep notes too. */
  readonly isInOwnPlace: boolean;
  readonly isUndoData: boolean;
}

export interface Standings {
  /** The notes that may be searched. */
  readonly searchable: readonly Standing[];
  readonly of: (path: string) => Standing;
}

const remembered = new WeakMap<Contents['files'], { rules: string; standings: Standings }>();

/** Kept until the files or the rules change, since judging every path costs more than searching every note. */
export function standingsIn(contents: Contents, control: ControlPlane): Standings {
  const rules = JSON.stringify([control.routes, control.exclude, control.obsidian.ignoreFilters]);
  const known = remembered.get(contents.files);
  if (known?.rules === rules) return known.standings;
  const standings = judge(contents, control);
  remembered.set(contents.files, { rules, standings });
  return standings;
}

function judge({ files, links }: Contents, control: ControlPlane): Standings {
  const marked = [...files, ...links].filter(isMarkerFile).map(parentOf);
  const standingAt = (path: string) => ({
    isHeldBack: isInArchive(control, path) || marked.some((folder) => isWithin(path, folder)),
    isInOwnPlace: isInSystemFolder(control.folders, path),
    isUndoData: isWithin(comparablePath(path), comparablePath(control.folders.undo)),
  });
  // A note stands as its folder does, unless a route names that very note.
  const ofFolder = memoize(standingAt);
  const routesNote = control.routes.some(({ path }) => isMarkdown(path) && isInArchive(control, path));
  const of = (path: string) => ({ path, ...(routesNote ? standingAt(path) : ofFolder(parentOf(path))) });

  const hasExclusions = control.exclude.length + control.obsidian.ignoreFilters.length > 0;
  const isKnowledge = (path: string) => !control.isIgnored(path) && !isOutOfReach(control, path);
  const notes = files.filter(isMarkdown);
  return { searchable: (hasExclusions ? notes.filter(isKnowledge) : notes).map(of), of };
}
