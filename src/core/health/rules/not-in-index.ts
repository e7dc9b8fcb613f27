import { memoize } from '../../base/lazy';
import { isMarkdown, nameOf } from '../../base/paths';
import type { ClassifiedNote } from '../links/inbound-links';
import { meantBy } from '../links/unresolved-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { reasonToKeep } from './archivable';
import { isDrawing, isEntryPoint } from './unlinked-notes';

/** Reports notes that are missing from an index which lists nearly all others of their folder. */
export const notInIndex: HealthRule = { checkNotes };

async function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): Promise<RuleFinding[]> {
  const { health } = state.t;
  const misnamedIn = memoize((index) => {
    const note = state.index.notes.get(index);
    return new Set(note && meantBy(state, note));
  });
  const textOf = memoize(state.read);
  const findings: RuleFinding[] = [];
  for (const { note, kind } of state.index.complete ? notes : []) {
    const { path } = note;
    const index = kind ? undefined : state.habits.indexLacking(path);
    if (!index || !isMarkdown(path) || isEntryPoint(path) || reasonToKeep(state, path)) continue;
    if (isDrawing(note)) continue;
    // The index has an entry for it, which `broken-link` reports.
    if (misnamedIn(index).has(path)) continue;
    // So it has if the name stands there in a link that Markdown does not take, as for a space in its address.
    if ((await textOf(index))?.includes(`${nameOf(path)})`)) continue;
    findings.push({
      severity: 'info',
      path,
      subject: index,
      message: health.notInIndex(index),
      cause: health.causes.notInIndex(index),
      fixes: [{ kind: 'open', path: index }],
    });
  }
  return findings;
}
