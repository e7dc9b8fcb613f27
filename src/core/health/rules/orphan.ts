import { memoizeWeakly } from '../../base/lazy';
import { parentOf } from '../../base/paths';
import { isFolderNote } from '../folder-habits';
import type { ClassifiedNote } from '../links/inbound-links';
import { listedByBaseTest } from '../links/listed-by-base';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { unlinkedNotes } from './unlinked-notes';

const baseTestOf = memoizeWeakly(listedByBaseTest);

/** Reports notes that nothing links to, and that no Base lists. */
export const orphan: HealthRule = { checkNotes };

async function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): Promise<RuleFinding[]> {
  const { health } = state.t;
  const unlinked = unlinkedNotes(state, notes, { inIndex: false });
  if (unlinked.length === 0) return [];
  const isListed = await baseTestOf(state);
  return unlinked
    .filter((note) => !isListed(note))
    .map(({ path }) => ({
      severity: 'info',
      path,
      message: health.orphan,
      // `not-in-index` says better what is to be done.
      minor: !isMeantToBeLinked(state, path) || state.habits.indexLacking(path) !== undefined,
      cause: health.causes.unlinkedIn(parentOf(path)),
      fixes: [{ kind: 'archive' }],
    }));
}

/** Most unlinked notes are so by choice. It takes a link that was lost, or a folder whose other notes all have one. */
function isMeantToBeLinked({ witnessed, habits }: VaultState, path: string): boolean {
  return witnessed.orphan?.has(path) || (habits.around(path).areLinked && !isFolderNote(path));
}
