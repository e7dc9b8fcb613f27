import { normalizeVaultPath } from '../../base/paths';
import type { LinkResolver } from '../../markdown/links/link-resolver';
import type { Note, Properties } from '../../markdown/note-index';
import type { NoteKind } from '../../vault/layout/note-kinds';

/** A note with its kind, which is worked out once for a scan. */
export interface ClassifiedNote {
  readonly note: Note;
  readonly kind: NoteKind | undefined;
}

/** The links that lead to one file. */
export interface Inbound {
  /** How many other notes and canvases link to it, not counting indexes. */
  notes: number;
  /** The paths of the indexes that link to it. */
  readonly indexes: string[];
}

/**
 * Matches a property value that is a plain path. It needs a folder or an extension, since a bare word may be only a
 * word.
 */
const PLAIN_PATH = /^(?!\[\[)[^:/]*(?:\.md$|\/)/;
/** Properties whose values may have slashes or match a note's name, but never mean a file. */
const NOT_PATHS = ['tags', 'aliases'];

export class InboundLinks extends Map<string, Inbound> {
  constructor(
    private readonly conflictCopies: ReadonlyMap<string, string>,
    private readonly resolve: LinkResolver,
  ) {
    super();
  }

  add(classified: ClassifiedNote): void {
    for (const target of this.targetsOf(classified)) {
      let entry = this.get(target);
      if (!entry) this.set(target, (entry = { notes: 0, indexes: [] }));
      if (classified.kind === 'index') entry.indexes.push(this.sourceOf(classified));
      else entry.notes++;
    }
  }

  /** Takes back an `add` of the same note. */
  remove(classified: ClassifiedNote): void {
    for (const target of this.targetsOf(classified)) {
      const entry = this.get(target);
      if (!entry) continue;
      if (classified.kind === 'index')
        entry.indexes.splice(entry.indexes.indexOf(this.sourceOf(classified)), 1);
      else entry.notes--;
      if (entry.notes + entry.indexes.length === 0) this.delete(target);
    }
  }

  /**
   * Lists the files that a note links to. Links from logs and records do not count, since those mention whatever was
   * touched.
   */
  targetsOf(classified: ClassifiedNote): string[] {
    const { note, kind } = classified;
    const targets: string[] = [];
    if (kind === 'own' || kind === 'logs') return targets;
    const source = this.sourceOf(classified);
    for (const target in note.resolved) if (target !== source) targets.push(target);
    for (const path of pathsIn(note.properties)) {
      const target = this.resolve(path, note.path);
      if (target !== null && target !== source && !(target in note.resolved)) targets.push(target);
    }
    return targets;
  }

  private sourceOf({ note }: ClassifiedNote): string {
    return this.conflictCopies.get(note.path) ?? note.path;
  }
}

function pathsIn(values: object, paths: string[] = []): string[] {
  for (const key in values) {
    const value = (values as Properties)[key];
    if (typeof value === 'string') {
      if (PLAIN_PATH.test(value) && !NOT_PATHS.includes(key)) paths.push(normalizeVaultPath(value));
    } else if (typeof value === 'object' && value !== null && !NOT_PATHS.includes(key)) {
      pathsIn(value, paths);
    }
  }
  return paths;
}
