import { memoizeWeakly } from '../../base/lazy';
import { parentOf } from '../../base/paths';
import type { Note } from '../../markdown/note-index';
import { isFolderNote } from '../folder-habits';
import type { ClassifiedNote } from '../links/inbound-links';
import { listedByBaseTest } from '../links/listed-by-base';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { unlinkedNotes } from './unlinked-notes';

/** Matches notes that are found by their date, or that a program loads, or that every repository has. */
const NEEDS_NO_LINK =
  /(?:^|\/)(?:\d+[ _.-]+)?(?:prompts?|[^/]+-prompts|skills|agents|commands|drawings?|excalidraw|提示词|提示詞)\/|\d{4}-\d\d-\d\d[^/]*$|(?:^|\/)(?:contributing|changelog|licen[cs]e|code_of_conduct)\.md$/i;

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
    .map((note) => {
      const { path } = note;
      const { areLinked } = state.habits.around(path);
      return {
        severity: 'info',
        path,
        message: health.orphan,
        minor: !areLinked || isByDesign(note) || isReportedOtherwise(state, note),
        cause: health.causes.unlinkedIn(parentOf(path)),
        fixes: [{ kind: 'archive' }],
      };
    });
}

function isByDesign({ path, properties, resolved }: Note): boolean {
  const showsBase = Object.keys(resolved).some((file) => file.endsWith('.base'));
  return showsBase || NEEDS_NO_LINK.test(path) || isFolderNote(path) || 'excalidraw-plugin' in properties;
}

/** `not-in-index` and `empty-note` say better what is to be done. */
function isReportedOtherwise({ habits }: VaultState, { path, traits }: Note): boolean {
  return habits.indexLacking(path) !== undefined || traits?.size === 0;
}
