import { memoize } from '../../base/lazy';
import { isMarkdown, isWithin, parentOf } from '../../base/paths';
import type { ControlPlane } from '../config/control-plane';
import { mayHoldOwnFiles } from '../config/system-folders';
import { isOffLimits } from './access';
import type { CorpusContents } from './corpus';
import { isInArchive, isMarkerFile } from './do-not-ingest';

/** What a file's path alone says about it. */
export interface PathInfo {
  readonly path: string;
  /** Whether it lies in an archive, or below a marker file. */
  readonly isHeldBack: boolean;
  /** Whether it lies in a folder of records or logs, where the person may keep notes too. */
  readonly mayBeOwn: boolean;
  readonly isUndoData: boolean;
}

export interface PathInfoTable {
  /** The notes that may be searched. */
  readonly searchable: readonly PathInfo[];
  readonly of: (path: string) => PathInfo;
}

const remembered = new WeakMap<CorpusContents['files'], { rules: string; pathInfo: PathInfoTable }>();

/**
 * The result is cached until the files or the rules change, since classifying every path costs more than searching
 * every note.
 */
export function pathInfoIn(contents: CorpusContents, control: ControlPlane): PathInfoTable {
  const rules = JSON.stringify([
    control.routes,
    control.folders,
    control.exclude,
    control.obsidian.ignoreFilters,
  ]);
  const known = remembered.get(contents.files);
  if (known?.rules === rules) return known.pathInfo;
  const pathInfo = classify(contents, control);
  remembered.set(contents.files, { rules, pathInfo });
  return pathInfo;
}

function classify({ files, links }: CorpusContents, control: ControlPlane): PathInfoTable {
  const marked = [...files, ...links].filter(isMarkerFile).map(parentOf);
  const infoAt = (path: string) => ({
    isHeldBack: isInArchive(control, path) || marked.some((folder) => isWithin(path, folder)),
    mayBeOwn: mayHoldOwnFiles(control.folders, path),
    isUndoData: mayHoldOwnFiles(control.folders, path, 'undo'),
  });
  // A note is classified by its folder, unless an archive route names a single note.
  const ofFolder = memoize(infoAt);
  const routesNote = control.routes.some(({ path }) => isMarkdown(path) && isInArchive(control, path));
  const of = (path: string) => ({ path, ...(routesNote ? infoAt(path) : ofFolder(parentOf(path))) });

  const hasExclusions = control.exclude.length + control.obsidian.ignoreFilters.length > 0;
  const isKnowledge = (path: string) => !control.isIgnored(path) && !isOffLimits(control, path);
  const notes = files.filter(isMarkdown);
  return { searchable: (hasExclusions ? notes.filter(isKnowledge) : notes).map(of), of };
}
