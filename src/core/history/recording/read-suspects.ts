import { phraseOf } from '../../base/errors';
import type { Context } from '../../vault/context';
import type { ScannedFile } from '../../vault/ports';
import type { Unreadable } from '../../vault/unreadable';
import { FOLDER, unreadHash } from '../change';
import type { FileRow } from '../store/format';
import type { History } from '../store/history';
import { saveHistory } from '../store/open-history';
import { PACK_BYTES } from '../store/pack-file';
import { isUnchanged, type Differences } from './compare';
import { copyTest } from './scope';

/** A file that has another hash than the history knows. */
export interface Found {
  readonly row: FileRow;
  readonly before: string;
}

/**
 * Reads the files that may have changed, and keeps their copies. Whatever `isNoChange` is recorded on the way, and saved
 * pack by pack, so that a first snapshot which is interrupted goes on where it stopped.
 */
export async function readSuspects(
  context: Context,
  history: History,
  suspects: Differences['suspects'],
  isNoChange: (found: Found, bytes?: Uint8Array) => Promise<boolean>,
): Promise<{ found: Found[]; unreadable: Unreadable[] }> {
  const getsCopy = copyTest(context, history);
  const [found, unreadable]: [Found[], Unreadable[]] = [[], []];
  let batch = { files: [] as FileRow[], stamps: [] as FileRow[] };
  let batchBytes = 0;

  for (const [index, [path, file]] of suspects.entries()) {
    await context.progress?.('copying', index + 1, suspects.length);
    const read = await readFile(context, path, file, getsCopy).catch((error: unknown) => {
      // A file that is locked or half replaced just now is no sign of a change.
      unreadable.push({ path, message: phraseOf(error)(context.t) });
    });
    if (!read) continue;
    const { row, bytes } = read;
    const [, hash] = row;
    if (file && bytes && !history.hasCopy(hash)) {
      history.keep(hash, { path, at: file.modifiedAt, bytes });
      batchBytes += bytes.length;
    }

    const [known, before] = [history.files.get(path), history.hashAt(path)];
    if (hash === before) {
      if (known && file && file.changedAt !== 0 && !isUnchanged(known, file)) batch.stamps.push(row);
    } else if (await isNoChange({ row, before }, bytes)) batch.files.push(row);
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

/** Gives undefined for a file that has gone since the scan, and no `bytes` for one that gets no copy. */
async function readFile(
  { files, codec }: Context,
  path: string,
  file: ScannedFile | undefined,
  getsCopy: (path: string, size: number) => boolean,
): Promise<{ row: FileRow; bytes?: Uint8Array } | undefined> {
  if (!file) return { row: [path, FOLDER] };
  const bytes = getsCopy(path, file.size) ? await files.readBytes(path) : undefined;
  if (bytes === null) return undefined;
  const hash = bytes ? await codec.hash(bytes) : unreadHash(file.size);
  return { row: [path, hash, file.size, Math.round(file.modifiedAt), file.changedAt ?? 0], bytes };
}
