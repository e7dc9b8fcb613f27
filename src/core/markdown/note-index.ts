import type { Secret } from '../base/secrets/find-secrets';
import type { LinkResolver } from './links/link-resolver';

/** How often a note links to each target. */
export type LinkCounts = Readonly<Record<string, number>>;

export type Properties = Readonly<Record<string, unknown>>;

/** A Markdown note or a canvas: a file that can link to others. */
export interface Note {
  readonly path: string;
  readonly properties: Properties;
  /** By vault path, like one row of Obsidian's `resolvedLinks`. A link to the note's own heading counts. */
  readonly resolved: LinkCounts;
  /** By link text without subpath or `.md`, like one row of Obsidian's `unresolvedLinks`. */
  readonly unresolved: LinkCounts;
  /** Set when the file could be read only in part, or not at all. */
  readonly damage?: Damage;
}

export interface Damage {
  readonly part: 'properties' | 'canvas' | 'file';
  /** The parser's or the system's own words. */
  readonly cause: string;
  readonly line?: number;
}

/** What the vault holds, outside dot folders and `node_modules`. Paths are NFC and use forward slashes. */
export interface VaultTree {
  readonly files: readonly string[];
  readonly folders: readonly string[];
}

/** The plugin fills this from Obsidian's cache, and the command by scanning text. */
export interface NoteIndex extends VaultTree {
  readonly notes: ReadonlyMap<string, Note>;
  /** By path, for the notes that hold any, as far as the host has read their text. */
  readonly secrets: ReadonlyMap<string, readonly Secret[]>;
  /** False while the host is still indexing, when a note that seems unlinked may not be. */
  readonly complete: boolean;
  /** The resolver for `files`, if one was built to fill the index. */
  readonly resolve?: LinkResolver;
  /** Brings one of `notes` up to date, where the host stays and knows of edits. Gives the secrets in it. */
  readonly reread?: (path: string) => Promise<readonly Secret[]>;
  /** Epoch milliseconds. A function, because it costs a system call and few notes need it. */
  modifiedAt(path: string): number | undefined;
}
