import { memoizeWeakly } from '../../base/lazy';
import { parentOf } from '../../base/paths';
import type { Note } from '../../markdown/note-index';
import { isFolderNote } from '../folder-habits';
import type { ClassifiedNote } from '../links/inbound-links';
import { listedByBaseTest } from '../links/listed-by-base';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { unlinkedNotes } from './unlinked-notes';

const HUB_LINKS = 10;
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
    .map((note) => ({
      severity: 'info',
      path: note.path,
      message: health.orphan,
      // `not-in-index` says better what is to be done.
      minor: !isMeantToBeLinked(state, note) || state.habits.indexLacking(note.path) !== undefined,
      cause: health.causes.unlinkedIn(parentOf(note.path)),
      fixes: [{ kind: 'archive' }],
    }));
}

/** Most unlinked notes are so by choice. It takes a link that was lost, or a folder whose other notes all have one. */
function isMeantToBeLinked({ witnessed, habits }: VaultState, { path, resolved }: Note): boolean {
  // A note that shows a Base, or leads to many beside it, is a place to start from.
  const targets = Object.keys(resolved);
  const isHub =
    targets.some((each) => each.endsWith('.base')) ||
    targets.filter((each) => parentOf(each) === parentOf(path)).length >= HUB_LINKS;
  return witnessed.orphan?.has(path) || (habits.around(path).areLinked && !isFolderNote(path) && !isHub);
}
