import { normalizeVaultPath } from '../../base/vault/paths';
import type { LinkResolver } from '../../markdown/link-resolver';
import type { Note, Properties } from '../../markdown/note-index';
import type { NoteKind } from '../../vault/layout/note-kinds';

/** A note with its kind, which is worked out once for a scan. */
export interface KnownNote {
  readonly note: Note;
  readonly kind: NoteKind | undefined;
}

/** Who links to a file. */
export interface Inbound {
  /** How many other notes and canvases do, not counting indexes. */
  notes: number;
  /** The indexes that do. */
  readonly indexes: string[];
}

/** Neither a link nor an address, and with a folder or an extension: a bare word is only a word. */
const PLAIN_PATH = /^(?!\[\[)[^:/]*(?:\.md$|\/)/;
/** Their values have slashes and may match a note's name, but never mean a file. */
const NOT_PATHS = ['tags', 'aliases'];

export class InboundLinks extends Map<string, Inbound> {
  constructor(
    private readonly conflictCopies: ReadonlyMap<string, string>,
    private readonly resolve: LinkResolver,
  ) {
    super();
  }

  add(known: KnownNote): void {
    for (const target of this.targetsOf(known)) {
      let entry = this.get(target);
      if (!entry) this.set(target, (entry = { notes: 0, indexes: [] }));
      if (known.kind === 'index') entry.indexes.push(this.sourceOf(known));
      else entry.notes++;
    }
  }

  /** Takes back an `add` of the same note. */
  remove(known: KnownNote): void {
    for (const target of this.targetsOf(known)) {
      const entry = this.get(target);
      if (!entry) continue;
      if (known.kind === 'index') entry.indexes.splice(entry.indexes.indexOf(this.sourceOf(known)), 1);
      else entry.notes--;
      if (entry.notes + entry.indexes.length === 0) this.delete(target);
    }
  }

  /** Logs and records mention whatever was touched, so their links say nothing about a note's place. */
  targetsOf(known: KnownNote): string[] {
    const { note, kind } = known;
    const targets: string[] = [];
    if (kind === 'own' || kind === 'logs') return targets;
    const source = this.sourceOf(known);
    for (const target in note.resolved) if (target !== source) targets.push(target);
    for (const path of pathsIn(note.properties)) {
      const target = this.resolve(path, note.path);
      if (target !== null && target !== source && !(target in note.resolved)) targets.push(target);
    }
    return targets;
  }

  private sourceOf({ note }: KnownNote): string {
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
