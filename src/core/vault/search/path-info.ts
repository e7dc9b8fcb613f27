import { memoize } from '../../base/lazy';
import { comparablePath, isMarkdown, isWithin, parentOf } from '../../base/paths';
import type { ControlPlane } from '../config/control-plane';
import { isInSystemFolder } from '../config/system-folders';
import { isOffLimits } from './access';
import type { CorpusContents } from './corpus';
import { isInArchive, isMarkerFile } from './do-not-ingest';

/** What a file's path alone says about it. */
export interface PathInfo {
  readonly path: string;
  /** In an archive, or below a marker file. */
  readonly isHeldBack: boolean;
  /** In a folder of records, logs or undo data, where the person may keep notes too. */
  readonly isInSystemFolder: boolean;
  readonly isUndoData: boolean;
}

export interface PathInfoTable {
  /** The notes that may be searched. */
  readonly searchable: readonly PathInfo[];
  readonly of: (path: string) => PathInfo;
}

const remembered = new WeakMap<CorpusContents['files'], { rules: string; standings: PathInfoTable }>();

/** Kept until the files or the rules change, since judging every path costs more than searching every note. */
export function pathInfoIn(contents: CorpusContents, control: ControlPlane): PathInfoTable {
  const rules = JSON.stringify([control.routes, control.exclude, control.obsidian.ignoreFilters]);
  const known = remembered.get(contents.files);
  if (known?.rules === rules) return known.standings;
  const standings = judge(contents, control);
  remembered.set(contents.files, { rules, standings });
  return standings;
}

function judge({ files, links }: CorpusContents, control: ControlPlane): PathInfoTable {
  const marked = [...files, ...links].filter(isMarkerFile).map(parentOf);
  const standingAt = (path: string) => ({
    isHeldBack: isInArchive(control, path) || marked.some((folder) => isWithin(path, folder)),
    isInSystemFolder: isInSystemFolder(control.folders, path),
    isUndoData: isWithin(comparablePath(path), comparablePath(control.folders.undo)),
  });
  // A note stands as its folder does, unless a route names that very note.
  const ofFolder = memoize(standingAt);
  const routesNote = control.routes.some(({ path }) => isMarkdown(path) && isInArchive(control, path));
  const of = (path: string) => ({ path, ...(routesNote ? standingAt(path) : ofFolder(parentOf(path))) });

  const hasExclusions = control.exclude.length + control.obsidian.ignoreFilters.length > 0;
  const isKnowledge = (path: string) => !control.isIgnored(path) && !isOffLimits(control, path);
  const notes = files.filter(isMarkdown);
  return { searchable: (hasExclusions ? notes.filter(isKnowledge) : notes).map(of), of };
}
