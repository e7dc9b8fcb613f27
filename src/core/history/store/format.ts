import { concatBytes } from '@noble/hashes/utils.js';
import { SignoffError } from '../../base/errors';
import { decodeText, encodeText } from '../../base/text/decode';
import type { Ports } from '../../vault/ports';
import type { Change, ChangeMarks, Effect, Evidence } from '../change';

/*
 * A replica's folder holds index files and packs, and neither ever changes once it is written. An index file is gzipped
 * JSON, a `Part` to a line. Reading them in order gives the history. A checkpoint holds all of it, and replaces the
 * index files before it.
 */

export const HISTORY_FORMAT = 1;

/** A path, its hash, and its size, time and `changedAt` when it had that hash. */
export type FileRow = readonly [
  path: string,
  hash: string,
  size?: number,
  modifiedAt?: number,
  changedAt?: number,
];

export interface Pack {
  readonly name: string;
  readonly bytes: number;
  /** `hash:size` for each copy, with spaces between them. */
  readonly copies: string;
}

/** The versions that stand for a log entry of 0.2.0, which kept only a patch to undo it. */
export type Alias = readonly [entry: string, before: string, after: string, at: number];

export interface Settings {
  /** When the first snapshot began. */
  readonly startedAt?: number;
  /** Whether every file has been recorded once. Until then an unknown file is no new one. */
  readonly isComplete?: boolean;
  /** Set on a history that was taken over from another replica, until this disk has been compared with it. */
  readonly isInherited?: boolean;
  /** Where the route map and the instructions last were. */
  readonly controlFiles?: readonly string[];
  /** The exclusions that the last snapshot obeyed. */
  readonly excluded?: readonly string[];
  /** The files and folders that have been there all along, but could not be read yet. */
  readonly unseen?: readonly string[];
  /** When the last checkpoint was written, and the size of all packs then. */
  readonly compactedAt?: number;
  readonly compactedBytes?: number;
}

/** Its members are applied in the order in which they were given. */
export interface Part {
  /** Only in a file's first part. `times` are the clock's readings, and a checkpoint names the files that it `replaces`. */
  readonly header?: {
    readonly format: number;
    readonly times: readonly number[];
    readonly replaces?: readonly string[];
  };
  readonly packs?: readonly Pack[];
  readonly lostPacks?: readonly string[];
  /** Changes as a checkpoint keeps them. They are already in order, and say nothing of the files as they are now. */
  readonly past?: readonly Change[];
  /** The product's own writes, whose earlier version is certain. */
  readonly writes?: readonly Change[];
  /** What a snapshot found, compared with the version that it knew. */
  readonly changes?: readonly Change[];
  /** Files as they are now, with no change to show for it. */
  readonly files?: readonly FileRow[];
  /** New sizes and times for files that still have this hash. */
  readonly stamps?: readonly FileRow[];
  readonly marks?: readonly (readonly [id: string, marks: ChangeMarks])[];
  readonly effects?: readonly (readonly [key: string, effect: Effect])[];
  readonly evidence?: readonly Evidence[];
  readonly aliases?: readonly Alias[];
  /** The hashes that files have in the history that this one was taken from, and not yet here. `''` ends the wait. */
  readonly awaited?: readonly (readonly [path: string, hash: string])[];
  readonly settings?: Settings;
}

const ROWS_IN_A_LINE = 500;
const INDEX_NAME = /^(\d+)-\w+(\.all)?\.jsonl\.gz$/;
/** A checkpoint is written twice, since all that came before is lost with it. */
export const SPARE = '.spare';

export function indexName(serial: number, id: string, isCheckpoint: boolean): string {
  return `${String(serial).padStart(8, '0')}-${id}${isCheckpoint ? '.all' : ''}.jsonl.gz`;
}

export function readIndexName(name: string): { serial: number; isCheckpoint: boolean } | undefined {
  const [, serial, all] = INDEX_NAME.exec(name) ?? [];
  return serial === undefined ? undefined : { serial: Number(serial), isCheckpoint: all !== undefined };
}

/** Long lists are spread over several lines, so that a phone can draw between one and the next. */
export async function encodeIndex({ codec, pace }: Ports, parts: readonly Part[]): Promise<Uint8Array> {
  const lines: Uint8Array[] = [];
  const add = (line: object) =>
    lines.push(encodeText(`${lines.length > 0 ? '\n' : ''}${JSON.stringify(line)}`));
  for (const part of parts) {
    for (const [name, value] of Object.entries(part) as [keyof Part, unknown][]) {
      if (!Array.isArray(value)) add({ [name]: value });
      else
        for (let at = 0; at < value.length; at += ROWS_IN_A_LINE) {
          add({ [name]: value.slice(at, at + ROWS_IN_A_LINE) });
          await pace?.();
        }
    }
  }
  return codec.gzip(concatBytes(...lines), 1);
}

/** Gives undefined for a damaged file. */
export async function decodeIndex({ codec, pace }: Ports, bytes: Uint8Array): Promise<Part[] | undefined> {
  const unzipped = await codec.gunzip(bytes).catch(() => new Uint8Array());
  const parts: Part[] = [];
  for (let start = 0; start < unzipped.length;) {
    const feed = unzipped.indexOf(10, start);
    const end = feed < 0 ? unzipped.length : feed;
    try {
      parts.push(JSON.parse(decodeText(unzipped.subarray(start, end))) as Part);
    } catch {
      return undefined;
    }
    start = end + 1;
    await pace?.();
  }
  const format = parts[0]?.header?.format;
  if (format && format > HISTORY_FORMAT) throw new SignoffError('refused', (t) => t.history.newerFormat);
  return format ? parts : undefined;
}
