import { SignoffError } from '../base/errors';
import { MAX_READ_MEGABYTES } from '../base/limits';
import type { LinkResolver } from '../markdown/links/link-resolver';
import type { NoteIndex, VaultTree } from '../markdown/note-index';

/** The folder at the vault's root for what the product keeps that is no note. */
export const HIDDEN_FOLDER = '.signoff';
export const PART = '.part';

export interface FileStat {
  /** When it was last changed, in epoch milliseconds. */
  readonly modifiedAt: number;
  readonly size: number;
}

export interface ScannedFile extends FileStat {
  /**
   * A time that no program can set back, where the host has one. It is 0 for a file so fresh that it could change again
   * without that time moving.
   */
  readonly changedAt?: number;
}

export interface Scan extends Omit<VaultTree, 'files'> {
  readonly files: ReadonlyMap<string, ScannedFile>;
  /** The files of which iCloud has left only a placeholder, where the host can see those. */
  readonly evicted?: readonly string[];
}

export interface Located {
  /** The path in its stored spelling, as far as it exists, and with symlinks followed where the host can see them. */
  readonly path: string;
  /** The longest part of `path` that exists. */
  readonly existing: string;
  readonly kind?: 'file' | 'folder';
}

/**
 * The vault's files. Paths are relative to its root, with forward slashes.
 * A failure is a `SignoffError` that names the file and the cause. Whatever reads a file first refuses one that is
 * larger than `MAX_READ_BYTES`.
 */
export interface VaultFiles {
  /** Reads the text as stored, BOM and line ends included. Gives null only when there is no such file. */
  read(path: string): Promise<string | null>;
  /**
   * Reads a file that is about to be changed. Unsaved edits are saved first, and a file that is not UTF-8 is refused.
   */
  readForEdit(path: string): Promise<string | null>;
  /** Finds what a path really names. Refuses one that leads out of the vault. */
  locate(path: string): Promise<Located>;
  /**
   * Turns a full path on the disk into a vault path, if it lies in the vault. Only a host in which agents run has this.
   */
  fromDisk?(file: string): string | undefined;
  /** Reads one of Obsidian's own settings files by name. Gives null when it is absent. */
  readSettings(name: string): Promise<string | null>;
  /** Gives null when the path is missing or is a folder. */
  stat(path: string): Promise<FileStat | null>;
  /** Lists everything below a folder (`''` is the root), in no order. A missing folder is empty. */
  list(folder: string): Promise<VaultTree>;
  /** Lists the names of the files directly in the root. Fails if the vault is gone, which stops every operation. */
  listRoot(): Promise<string[]>;
  /** Creates a file and any missing parent folders. Fails with `conflict` when the path is taken. */
  create(path: string, text: string): Promise<void>;
  /** Does nothing when the folder is there. */
  createFolder(path: string): Promise<void>;
  /**
   * Replaces the text, whole or not at all. `edit` gets the text as it is now, and may throw to leave it so.
   * Fails with `not-found` when the file is missing, and with `refused` when it is not UTF-8.
   */
  update(path: string, edit: (text: string) => string): Promise<void>;
  /** Adds to the end of a file that exists. */
  append(path: string, text: string): Promise<void>;
  /**
   * Moves a file or a folder without updating links, and makes missing parents. Fails with `conflict` when the
   * destination is taken.
   */
  move(from: string, to: string): Promise<void>;
  /**
   * Deletes a file, which must be one that the product or an undone write made. A working file bypasses the person's
   * trash.
   */
  remove(path: string, options?: { isWorkingFile: boolean }): Promise<void>;
  /** Removes a folder unless it holds anything, even a hidden file. It never fails. */
  removeIfEmpty(folder: string): Promise<void>;
  /** Gives another program a moment, of random length, to finish its write. */
  giveWay(): Promise<void>;
  /** Runs `work` while no other writer of this program does. Not re-entrant. */
  exclusive<T>(work: () => Promise<T>): Promise<T>;

  /** Lists the whole vault with each file's size and times. */
  scan(progress?: Progress): Promise<Scan>;
  /** Reads from the disk itself, which an index may trail. Gives null only when there is no such file. */
  readBytes(path: string): Promise<Uint8Array | null>;
  /** Fails with `conflict` unless the file holds `expected`, where null means that there must be none. */
  writeBytes(path: string, bytes: Uint8Array, expected: Uint8Array | null): Promise<void>;
  /** Whether a file or folder that a listing lacks is really gone, and not just evicted, locked or unmounted. */
  isGone(path: string): Promise<boolean>;

  /* The paths below are inside `HIDDEN_FOLDER`, which Obsidian neither indexes nor syncs. */

  /** The names of the files directly in a folder. A write that was cut short leaves a name that ends in `PART`. */
  listHidden(folder: string): Promise<string[]>;
  readHidden(path: string): Promise<Uint8Array | null>;
  /** Makes missing parents, and does nothing if the file exists: a hidden file never changes once it is written. */
  createHidden(path: string, bytes: Uint8Array): Promise<void>;
  /** Makes missing parents. */
  moveHidden(from: string, to: string): Promise<void>;
  /** When a file came to be on this disk, in epoch milliseconds. A copy has another time. */
  birthOfHidden(path: string): Promise<number | undefined>;
  /** Does nothing if the file is missing. */
  removeHidden(path: string): Promise<void>;
}

/** Node's own code for these is several times faster, and the plugin must do them in slices. */
export interface Codec {
  /** Gives what `textHash` gives for the text of these bytes. */
  hash(bytes: Uint8Array): Promise<string>;
  gzip(bytes: Uint8Array, level: 0 | 1): Promise<Uint8Array>;
  gunzip(bytes: Uint8Array): Promise<Uint8Array>;
}

export interface Clock {
  now(): Date;
}

interface Ids {
  /** Gives eight random lower-case letters and digits. */
  next(): string;
  /** Gives the id of this installation for logs and trails. It is never synced. */
  device(): string;
}

/** Daily-note names are written in moment's tokens, so each host brings its moment. */
export interface DayNames {
  /** `day` is `YYYY-MM-DD`. */
  format(day: string, pattern: string): string;
  matches(name: string, pattern: string): boolean;
  /** The same, with days and months named in each of moment's locales. English is the first. */
  inEveryLanguage(): Promise<DayNames[]>;
}

/** The files of this machine that lie outside the vault. Their content never passes this port. */
export interface OutsideFiles {
  /** The machine's name. */
  machine(): string;
  /**
   * Gives null when there is no such file, and undefined when this machine cannot tell. `mark` changes when the content
   * does. It is keyed with a secret of the machine, so that nobody can test a guess at the content against it.
   */
  look(path: string): Promise<{ readonly modifiedAt: number; readonly mark?: string } | null | undefined>;
}

export type LongTask =
  'reading' | 'records' | 'log' | 'checking' | 'comparing' | 'copying' | 'undoing' | 'rolling' | 'archiving';

/** Receives the progress of long work. It may wait, to let the host draw. */
export type Progress = (task: LongTask, done: number, total: number) => Promise<void> | void;

export interface ProgressOptions {
  readonly progress?: Progress;
  /** Lets the host draw, between steps that are not worth counting. It throws if the work is no longer wanted. */
  readonly pace?: () => Promise<void> | void;
  /** How many notes long work may handle between two calls of `progress`. */
  readonly sliceSize?: number;
}

/** All that the core needs from its host. */
export interface Ports extends ProgressOptions {
  /** The vault's name, as `obsidian://` links give it. */
  readonly vaultName: string;
  readonly files: VaultFiles;
  /** Only the command has this. */
  readonly outside?: OutsideFiles;
  readonly codec: Codec;
  readonly isPhone?: boolean;
  readonly clock: Clock;
  readonly ids: Ids;
  readonly dayNames: DayNames;
  /**
   * Gives the index of all notes. The command must read every note for it, so only operations about the whole vault
   * call it.
   */
  readonly index: (progress?: Progress) => Promise<NoteIndex>;
  /** The host's own link resolver, if it has one. Otherwise one is built from a listing of the whole vault. */
  readonly resolveLink?: LinkResolver;
}

interface Moment {
  (
    text: string,
    pattern: string,
    locale: string | undefined,
    strict: boolean,
  ): { isValid(): boolean; format(pattern: string): string };
  locales(): string[];
}

/** Where notes fit several languages, as `novembre` does, one that many of Obsidian's users have is the better guess. */
const LIKELY_LOCALES = 'en zh-cn zh-tw vi en-gb de fr es ru ja ko pt-br it pl nl'.split(' ');

export function dayNamesWith(moment: Moment, withLocales: () => Promise<Moment>, locale?: string): DayNames {
  return {
    format: (day, pattern) => moment(day, 'YYYY-MM-DD', locale, true).format(pattern),
    matches: (name, pattern) => moment(name, pattern, locale, true).isValid(),
    async inEveryLanguage() {
      const full = await withLocales();
      const locales = new Set([...LIKELY_LOCALES, ...full.locales()]);
      return [...locales].map((each) => dayNamesWith(full, withLocales, each));
    },
  };
}

export function tooLargeToRead(path: string): SignoffError {
  return new SignoffError('refused', (t) => t.files.tooLarge(path, MAX_READ_MEGABYTES));
}

/**
 * Makes the error for a failed file operation. `cause` is the system's message, which on a desktop starts with its
 * error code.
 */
export function fileFailure(path: string, cause: string): SignoffError {
  const code = /\b(?:ENOSPC|EDQUOT|EROFS)\b/.exec(cause)?.[0];
  return new SignoffError('io', ({ files }) =>
    code === undefined
      ? files.failed(path, cause)
      : (code === 'EROFS' ? files.readOnlyDisk : files.diskFull)(path, code),
  );
}
