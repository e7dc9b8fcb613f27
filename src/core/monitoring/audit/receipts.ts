import { MINUTE } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { appendLines, listRotatedNotes, readLines } from '../../vault/line-store';
import { auditStore, formatVersion, lineOf, toVersion } from './lists';
import type { Version } from './version';

/** Stands for any content, where a file's is not known: an attachment's, or that of a note that was moved. */
export const ANY = '*';

/** Notes can sync before their receipts. */
export const GRACE_MS = 15 * MINUTE;

/** A record that the person made, or accepted, one version of a file. */
export interface EditReceipt {
  readonly path: string;
  readonly at: number;
  readonly version: Version;
  /** The hash that the person started from, if it is known. The receipt does not vouch for that earlier version. */
  readonly before?: string;
  /** The `shortHash` of each version that was saved on the way, since a sync or a run may have caught one. */
  readonly via: readonly string[];
}

/** The plugin leaves `Receipts` for edits in Obsidian, and `Accepted` holds each "that was me". */
type Kind = 'Receipts' | 'Accepted';

export function saveReceipts(context: Context, kind: Kind, receipts: readonly EditReceipt[]): Promise<void> {
  const lines = receipts.map(({ at, path, version, before, via }) =>
    lineOf(at, 'mine', { path, is: formatVersion(version), before, via: via.join(' ') }),
  );
  return appendLines(context, auditStore(context, kind), lines);
}

/** Loads the receipts of every device, back to `since`. */
export async function loadReceipts(context: Context, kind: Kind, since: number): Promise<EditReceipt[]> {
  const receipts: EditReceipt[] = [];
  const done = new Set<string>();
  const store = auditStore(context, kind);
  for (const note of (await listRotatedNotes(context.files, store)).reverse()) {
    if (done.has(note.device)) continue;
    for (const line of await readLines(context.files, store, note.path)) {
      const [path, at] = [line.first('path'), Date.parse(line.at)];
      if (at < since) done.add(note.device);
      else if (path) {
        const via = line.first('via')?.split(' ') ?? [];
        receipts.push({ path, at, version: toVersion(line.first('is')), before: line.first('before'), via });
      }
    }
  }
  return receipts;
}

/**
 * Returns how long a change goes unreported while its receipt may be syncing. That is no time at all where no plugin
 * has ever left one.
 */
export async function graceIn(context: Context): Promise<number> {
  return (await listRotatedNotes(context.files, auditStore(context, 'Receipts'))).length > 0 ? GRACE_MS : 0;
}
