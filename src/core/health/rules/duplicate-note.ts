import { memoize } from '../../base/lazy';
import { compareText, parentOf } from '../../base/paths';
import type { Note } from '../../markdown/note-index';
import { isFolderNote } from '../folder-habits';
import { isLeftAsItIs } from '../left-as-it-is';
import type { ClassifiedNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { archiveFix } from './archivable';
import { isDrawing } from './unlinked-notes';

/** Reports a note that has the same text as another, or nearly the name of another in its folder. */
export const duplicateNote: HealthRule = { checkNotes };

async function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): Promise<RuleFinding[]> {
  const { health } = state.t;
  const originalOf = originalFinder(state);
  const findings: RuleFinding[] = [];
  for (const classified of notes) {
    const { note } = classified;
    const { path } = note;
    const namesake = state.namesakes.get(path);
    const hasLookalikes = state.relations.lookalikesOf(note).length > 1;
    if ((!namesake && !hasLookalikes) || !mayBeDuplicate(classified)) continue;
    const original = hasLookalikes ? await originalOf(note) : undefined;
    const subject = original ?? namesake;
    if (subject === undefined) continue;
    findings.push({
      severity: 'info',
      path,
      subject,
      message: original ? health.sameText(subject) : health.sameName(subject),
      cause: original
        ? health.causes.copies(parentOf(path), parentOf(original))
        : health.causes.namesakes(parentOf(path)),
      fixes: [{ kind: 'open', path: subject }, ...archiveFix(state, path)],
    });
  }
  return findings;
}

/** Days and drawings start as copies of a template, and each agent or folder may need its own copy of some instructions. */
function mayBeDuplicate({ note, kind }: ClassifiedNote): boolean {
  return kind !== 'daily' && kind !== 'templates' && !isDrawing(note) && !isFolderNote(note.path);
}

/** Of notes with the same text, that with the shortest path is the original. A raw source is the original of no tended note. */
function originalFinder(state: VaultState): (note: Note) => Promise<string | undefined> {
  const textOf = memoize(state.read);
  const classify = (note: Note) => ({ note, kind: state.kindOf(note) });
  const inOrder = new Map<readonly string[], ClassifiedNote[]>();
  return async (note) => {
    const paths = state.relations.lookalikesOf(note);
    const others =
      inOrder.get(paths) ??
      [...paths]
        .sort((a, b) => a.length - b.length || compareText(a, b))
        .flatMap((path) => state.index.notes.get(path) ?? [])
        .map(classify)
        .filter(mayBeDuplicate);
    inOrder.set(paths, others);
    const isUntended = isLeftAsItIs(classify(note));
    for (const other of others) {
      if (other.note.path === note.path) break;
      if (isLeftAsItIs(other) !== isUntended) continue;
      const text = await textOf(note.path);
      if (text !== null && text === (await textOf(other.note.path))) return other.note.path;
    }
    return undefined;
  };
}
