import { SignoffError } from '../../base/errors';
import { hashOf } from '../../base/hash';
import { loadRecords } from '../../records/load-records';
import { changeOf } from '../../review/proposals/change';
import { rolledProposals } from '../../review/proposals/month-note';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { isOffLimits } from '../../vault/search/access';

export interface Duplicate {
  readonly outcome: 'duplicate';
  /** The id of the pending proposal that holds the entry. Null when the entry is already in the note. */
  readonly id: string | null;
  readonly path: string;
  readonly link: string;
  readonly message: string;
}

interface Search {
  readonly notes: readonly string[];
  /** Other paths at which a proposal counts too, such as a proposed new note in the same folder. */
  readonly isNear?: (path: string) => boolean;
  readonly holdsIt: (text: string) => boolean;
}

/**
 * Finds an entry that is already filed or proposed, and throws if the person has rejected it. `propose` cannot tell,
 * because the same entry with another date is a different change.
 */
export async function findFiled(
  context: Context,
  { notes, isNear, holdsIt }: Search,
): Promise<Duplicate | undefined> {
  const { files, control, t } = context;
  for (const path of new Set(notes)) {
    const text = isOffLimits(control, path) ? null : await files.read(path).catch(() => null);
    if (text && holdsIt(text))
      return {
        outcome: 'duplicate',
        id: null,
        path,
        link: linkTo(context, path),
        message: t.memory.known(path),
      };
  }
  const { records } = await loadRecords(context, { kinds: ['proposal'], omitOld: ['applied'] });
  const all = [...(await rolledProposals(context, '**reject**')), ...records];
  for (const { id, status, payload, last, path: proposalPath } of all.reverse()) {
    const { path, patch, base } = changeOf(payload);
    if (!(notes.includes(path) || isNear?.(path)) || !patch.hunks.some(({ after }) => holdsIt(after)))
      continue;
    if (status === 'pending')
      return {
        outcome: 'duplicate',
        id,
        path,
        link: linkTo(context, proposalPath),
        message: t.proposals.alreadyProposed(path, id),
      };
    if (status === 'rejected' && base === (hashOf(await files.read(path)) ?? null))
      throw new SignoffError('refused', (t) => t.proposals.rejectedBefore(id, last.why));
  }
  return undefined;
}
