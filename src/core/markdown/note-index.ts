import type { Secret } from '../base/secrets/find-secrets';
import type { LinkResolver } from './links/link-resolver';

/** How often a note links to each target. */
export type LinkCounts = Readonly<Record<string, number>>;

export type Properties = Readonly<Record<string, unknown>>;

/** A Markdown note or a canvas: a file that can link to others. */
export interface Note {
  readonly path: string;
  readonly properties: Properties;
  /** Links by vault path, like one row of Obsidian's `resolvedLinks`. A link to the note's own heading counts. */
  readonly resolved: LinkCounts;
  /** Broken links by their text without subpath or `.md`, like one row of Obsidian's `unresolvedLinks`. */
  readonly unresolved: LinkCounts;
  /** Its links to headings and blocks, each as `target#subpath`. */
  readonly subpaths?: readonly string[];
  /** It is absent if the file could not be read. */
  readonly traits?: FileTraits;
  /** Set when the file could be read only in part, or not at all. */
  readonly damage?: Damage;
}

/** What a host can tell about a note's file at little cost. */
export interface FileTraits {
  readonly size: number;
  /** Equal for notes with the same bytes, and seldom for others. Each host works it out in its own way. */
  readonly fingerprint: number;
  /** The first line that holds a file reader's line number. Only a host that has read the text knows it. */
  readonly numberedLine?: number;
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
  /** Those of `folders` that could not be opened, if any. What they hold is missing. */
  readonly locked?: readonly string[];
}

/** The plugin fills this from Obsidian's cache, and the command by scanning text. */
export interface NoteIndex extends VaultTree {
  readonly notes: ReadonlyMap<string, Note>;
  /** The secrets in each note that has any, by path. It covers only the notes whose text the host has read so far. */
  readonly secrets: ReadonlyMap<string, readonly Secret[]>;
  /** False while the host is still indexing, when a note that seems unlinked may not be. */
  readonly complete: boolean;
  /** The resolver for `files`, if one was built to fill the index. */
  readonly resolve?: LinkResolver;
  /**
   * Reads one of `notes` again, and gives the secrets in it. Only a long-running host that learns of edits has this.
   */
  readonly reread?: (path: string) => Promise<readonly Secret[]>;
  /** Gives the headings and `^blocks` of a note, where the host knows them without reading it. */
  readonly anchorsOf?: (path: string) => readonly string[];
  /**
   * Gives a file's time in epoch milliseconds. It is a function because it costs a system call and few notes need it.
   */
  modifiedAt(path: string): number | undefined;
}
