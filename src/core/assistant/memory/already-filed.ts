import { SignoffError } from '../../base/errors';
import { loadRecords } from '../../records/load-records';
import { changeOf } from '../../review/proposals/change';
import { rolledProposals } from '../../review/proposals/month-note';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { isOffLimits } from '../../vault/search/access';
import { hashOf } from '../../writes/journal/reverse';

export interface Duplicate {
  readonly outcome: 'duplicate';
  /** Of the proposal in which it waits. Null when it is in the note. */
  readonly id: string | null;
  readonly path: string;
  readonly link: string;
  readonly message: string;
}

interface Search {
  readonly notes: readonly string[];
  /** A note that is only proposed counts too, if it would lie here. */
  readonly isNear?: (path: string) => boolean;
  readonly holdsIt: (text: string) => boolean;
}

/** Refuses what the person has rejected, as `propose` cannot: with another date it is another change. */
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
