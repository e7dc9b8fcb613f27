import { phraseOf } from '../../base/errors';
import { bareLines } from '../../base/patch/patch';
import { changedRanges } from '../../base/patch/make-patch';
import { nameOf } from '../../base/paths';
import { decodeText } from '../../base/text/decode';
import type { Context } from '../../vault/context';
import type { ScannedFile } from '../../vault/ports';
import type { Unreadable } from '../../vault/unreadable';
import { ABSENT, FOLDER, unreadHash } from '../change';
import type { FileRow } from '../store/format';
import type { History } from '../store/history';
import { saveHistory } from '../store/open-history';
import { PACK_BYTES, readText } from '../store/packs';
import { isUnchanged, type Differences } from './compare';
import { copyTest } from './scope';

/** A file that has another hash than the history knows. */
export interface Found {
  readonly row: FileRow;
  readonly before: string;
}

interface Reading {
  readonly isOwn: (path: string) => boolean;
  /** Whether a file that the history does not know was there all along. */
  readonly isOld: (path: string, file: ScannedFile | undefined) => boolean;
}

/**
 * Reads the files that may have changed, and keeps their copies. Whatever is no change is recorded on the way, and saved
 * pack by pack, so that a first snapshot which is interrupted goes on where it stopped.
 */
export async function readSuspects(
  context: Context,
  history: History,
  differences: Differences,
  { isOwn, isOld }: Reading,
) {
  const { files, codec } = context;
  const { suspects, missing } = differences;
  const getsCopy = copyTest(context, history);
  // A file that looks like a missing one may have moved, and must show as a change for that to be found.
  const mayHaveMoved = new Set(missing.flatMap((path) => [nameOf(path), history.hashAt(path)]));
  const [found, unreadable]: [Found[], Unreadable[]] = [[], []];
  let batch = { files: [] as FileRow[], stamps: [] as FileRow[] };
  let batchBytes = 0;

  for (const [index, [path, file]] of suspects.entries()) {
    await context.progress?.('copying', index + 1, suspects.length);
    const known = history.files.get(path);
    const before = known?.[1] ?? ABSENT;
    let bytes: Uint8Array | null | undefined;
    try {
      bytes = file && getsCopy(path, file.size) ? await files.readBytes(path) : undefined;
    } catch (error) {
      // A file that is locked or half replaced just now is no sign of a change.
      unreadable.push({ path, message: phraseOf(error)(context.t) });
      continue;
    }
    if (bytes === null) continue;
    const hash = !file ? FOLDER : bytes ? await codec.hash(bytes) : unreadHash(file.size);
    const row: FileRow = file
      ? [path, hash, file.size, Math.round(file.modifiedAt), file.changedAt ?? 0]
      : [path, hash];
    if (file && bytes && !history.hasCopy(hash)) {
      history.keep(hash, { path, at: file.modifiedAt, bytes });
      batchBytes += bytes.length;
    }

    if (hash === before) {
      if (known && file && file.changedAt !== 0 && !isUnchanged(known, file)) batch.stamps.push(row);
    } else if (
      known
        ? // Whether it is kept may change while the file does not.
          before === unreadHash(file?.size ?? 0) ||
          (!bytes && known[2] === file?.size) ||
          (bytes && isOwn(path) && (await isBookkeeping(context, history, known, bytes)))
        : (isOwn(path) || isOld(path, file)) &&
          !(file && (mayHaveMoved.has(hash) || mayHaveMoved.has(nameOf(path))))
    )
      batch.files.push(row);
    else found.push({ row, before });

    if (batchBytes >= PACK_BYTES) {
      history.record(batch);
      await saveHistory(context, history);
      [batch, batchBytes] = [{ files: [], stamps: [] }, 0];
    }
  }
  history.record(batch);
  return { found, unreadable };
}

/** The product adds lines to its own files all day, and only the note of a scheduler's last import is rewritten. */
async function isBookkeeping(context: Context, history: History, [, hash, size]: FileRow, bytes: Uint8Array) {
  if (size !== undefined && (await context.codec.hash(bytes.subarray(0, size))) === hash) return true;
  const [before = '', after] = [await readText(context, history, hash), decodeText(bytes)];
  if ([before, after].every((text) => /^---\r?\nsignoff: source\r?\n/.test(text))) return true;
  return changedRanges(bareLines(before), bareLines(after)).every(({ start, end }) => start === end);
}
