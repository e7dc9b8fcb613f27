import type { LinkResolver } from '../notes/link-resolver';
import type { Properties } from '../notes/note-index';
import { tidyPath } from '../vault/paths';
import type { KnownNote } from './vault-state';

/** Who links to a file. */
export interface Inbound {
  /** How many other notes and canvases do, not counting indexes. */
  notes: number;
  /** The first, by path, of the indexes that do. */
  index?: string;
}

/** Neither a link nor an address, and with a folder or an extension: a bare word is only a word. */
const PLAIN_PATH = /^(?!\[\[)[^:/]*(?:\.md$|\/)/;
/** Their values have slashes and may match a note's name, but never mean a file. */
const NOT_PATHS = ['tags', 'aliases'];

/** Logs and records mention whatever was touched, so their links say nothing about a note's place. */
export function findInboundLinks(
  notes: readonly KnownNote[],
  conflictCopies: ReadonlyMap<string, string>,
  resolve: LinkResolver,
): Map<string, Inbound> {
  const inbound = new Map<string, Inbound>();
  const add = (target: string, source: string, isIndex: boolean) => {
    if (target === source) return;
    let entry = inbound.get(target);
    if (!entry) inbound.set(target, (entry = { notes: 0, index: undefined }));
    if (!isIndex) entry.notes++;
    else if (entry.index === undefined || source < entry.index) entry.index = source;
  };

  for (const { note, kind } of notes) {
    if (kind === 'own' || kind === 'logs') continue;
    const source = conflictCopies.get(note.path) ?? note.path;
    for (const target in note.resolved) add(target, source, kind === 'index');
    for (const path of pathsIn(note.properties)) {
      const target = resolve(path, note.path);
      if (target !== null && !(target in note.resolved)) add(target, source, kind === 'index');
    }
  }
  return inbound;
}

function pathsIn(values: object, paths: string[] = []): string[] {
  for (const key in values) {
    const value = (values as Properties)[key];
    if (typeof value === 'string') {
      if (PLAIN_PATH.test(value) && !NOT_PATHS.includes(key)) paths.push(tidyPath(value));
    } else if (typeof value === 'object' && value !== null && !NOT_PATHS.includes(key)) {
      pathsIn(value, paths);
    }
  }
  return paths;
}
