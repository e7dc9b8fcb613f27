import { PERSON } from '../../base/caller';
import type { Context } from '../../vault/context';
import { isInSystemFolder } from '../../vault/config/system-folders';
import { shortHash } from '../../writes/log/receipts';
import { hasOtherDevice } from '../attribute';
import type { Actor, Change } from '../change';
import type { History } from '../store/history';
import { isForgotten } from './scope';

export const IN_EDITOR: Actor = { by: PERSON, basis: 'editor' };

/** A version of an open file that the plugin caught as it was saved. It may be gone from the disk by the next snapshot. */
export interface SavedVersion {
  readonly hash: string;
  readonly bytes: Uint8Array;
  readonly at: number;
  readonly isPersons: boolean;
  /** The hashes of the versions that it replaces, which the same author saved just before. */
  readonly via: readonly string[];
}

/** Records the versions that a file had after `before`, the oldest first. The history must know the file. */
export async function recordSavedVersions(
  context: Context,
  history: History,
  path: string,
  before: string,
  versions: readonly SavedVersion[],
): Promise<void> {
  const { control, ids, clock } = context;
  if (isForgotten(control, path)) return;
  const isOwn = isInSystemFolder(control.folders, path);
  const changes: Change[] = [];
  for (const { hash, bytes, at, isPersons, via } of versions) {
    const last = changes.at(-1)?.after ?? before;
    // A snapshot tells the product's own additions to a record from damage.
    if (hash === last || (isOwn && !isPersons)) continue;
    history.keep(hash, { path, at, bytes });
    const origin = isPersons
      ? { actor: IN_EDITOR, via: via.length > 0 ? via.map(shortHash) : undefined }
      : { waits: (await hasOtherDevice(context, history)) || undefined };
    const seenAt = clock.now().getTime();
    changes.push({
      id: ids.next(),
      path,
      before: last,
      after: hash,
      at: Math.min(at, seenAt),
      seenAt,
      isOwn: isOwn || undefined,
      ...origin,
    });
  }
  history.record({ changes });
}
