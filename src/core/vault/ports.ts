import { SignoffError } from '../base/errors';
import type { LinkResolver } from '../markdown/links/link-resolver';
import type { NoteIndex, VaultTree } from '../markdown/note-index';

export interface FileStat {
  /** Epoch milliseconds. */
  readonly modifiedAt: number;
  readonly size: number;
}

export interface Located {
  /** In its stored spelling, as far as it exists, and with symlinks followed where the host can see them. */
  readonly path: string;
  /** The longest part of `path` that exists. */
  readonly existing: string;
  readonly kind?: 'file' | 'folder';
}

/**
 * The vault's files. Paths are relative to its root, with forward slashes.
 * A failure is a `SignoffError` that names the file and the cause.
 */
export interface VaultFiles {
  /** The text as stored, BOM and line ends included; null only when there is no such file. */
  read(path: string): Promise<string | null>;
  /** The same, to base a change on: unsaved edits are saved first, and a file that is not UTF-8 is refused. */
  readForEdit(path: string): Promise<string | null>;
  /** Refuses a path that leads out of the vault. */
  locate(path: string): Promise<Located>;
  /** The vault path for a full path on the disk, if that lies in the vault. Only where agents run. */
  fromDisk?(file: string): string | undefined;
  /** One of Obsidian's own settings files, by name; null when it is absent. */
  readSettings(name: string): Promise<string | null>;
  /** Null when there is no such file. A folder is no file. */
  stat(path: string): Promise<FileStat | null>;
  /** Everything below a folder (`''` is the root), in no order; empty when the folder is missing. */
  list(folder: string): Promise<VaultTree>;
  /** The names of the files directly in the root. */
  listRoot(): Promise<string[]>;
  /** Makes missing parents. Fails with `conflict` when the path is taken. */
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
  /** Leaves links alone and makes missing parents. Fails with `conflict` when the destination is taken. */
  move(from: string, to: string): Promise<void>;
  /** Only for a file that the product or an undone write made. A working file is kept out of the person's trash. */
  remove(path: string, options?: { isWorkingFile: boolean }): Promise<void>;
  /** Leaves a folder that holds anything, even a hidden file, and never fails. */
  removeIfEmpty(folder: string): Promise<void>;
  /** The texts of the files directly in a folder, from the disk itself: an index may trail the other program. */
  peek(folder: string): Promise<string[]>;
  /** Gives another program a moment, of random length, to finish its write. */
  giveWay(): Promise<void>;
  /** Runs `work` while no other writer of this program does. Not re-entrant. */
  exclusive<T>(work: () => Promise<T>): Promise<T>;
}

export interface Clock {
  now(): Date;
}

interface Ids {
  /** Eight lower-case letters and digits, at random. */
  next(): string;
  /** Stands for this installation in logs and trails. Never synced. */
  device(): string;
}

/** Daily-note names are written in moment's tokens, so each host brings its moment. */
interface DayNames {
  /** `day` is `YYYY-MM-DD`. */
  format(day: string, pattern: string): string;
  matches(name: string, pattern: string): boolean;
}

export type LongTask =
  'reading' | 'records' | 'log' | 'checking' | 'hashing' | 'rolling' | 'archiving' | 'expiring';

/** Is told how far long work has come. It may wait, to let the host draw. */
export type Progress = (task: LongTask, done: number, total: number) => Promise<void> | void;

export interface ProgressOptions {
  readonly progress?: Progress;
  /** How many notes long work may handle between two calls of `progress`. */
  readonly sliceSize?: number;
}

/** All that the core needs from its host. */
export interface Ports extends ProgressOptions {
  /** As `obsidian://` links know it. */
  readonly vaultName: string;
  readonly files: VaultFiles;
  readonly clock: Clock;
  readonly ids: Ids;
  readonly dayNames: DayNames;
  /** Reads every note in the command, so only operations about the whole vault call it. */
  readonly index: (progress?: Progress) => Promise<NoteIndex>;
  /** Where the host has one at hand. Otherwise one is built from a listing of the whole vault. */
  readonly resolveLink?: LinkResolver;
}

type Moment = (
  text: string,
  pattern: string,
  strict: boolean,
) => { isValid(): boolean; format(pattern: string): string };

export function dayNamesWith(moment: Moment): DayNames {
  return {
    format: (day, pattern) => moment(day, 'YYYY-MM-DD', true).format(pattern),
    matches: (name, pattern) => moment(name, pattern, true).isValid(),
  };
}

/** `cause` is in the system's words, which start with its code where the host is a desktop. */
export function fileFailure(path: string, cause: string): SignoffError {
  const code = /\b(?:ENOSPC|EDQUOT|EROFS)\b/.exec(cause)?.[0];
  return new SignoffError('io', ({ files }) =>
    code === undefined
      ? files.failed(path, cause)
      : (code === 'EROFS' ? files.readOnlyDisk : files.diskFull)(path, code),
  );
}
