import { memoize } from '../../base/lazy';
import { isMarkdown } from '../../base/paths';
import type { ClassifiedNote } from '../links/inbound-links';
import { meantBy } from '../links/unresolved-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { reasonToKeep } from './archivable';
import { isDrawing, isEntryPoint } from './unlinked-notes';

/** Reports notes that are missing from an index which lists nearly all others of their folder. */
export const notInIndex: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  const { health } = state.t;
  const misnamedIn = memoize((index) => {
    const note = state.index.notes.get(index);
    return new Set(note && meantBy(state, note));
  });
  const findings: RuleFinding[] = [];
  for (const { note, kind } of state.index.complete ? notes : []) {
    const { path } = note;
    const index = kind ? undefined : state.habits.indexLacking(path);
    if (!index || !isMarkdown(path) || isEntryPoint(path) || reasonToKeep(state, path)) continue;
    if (isDrawing(note)) continue;
    // The index has an entry for it, which `broken-link` reports.
    if (misnamedIn(index).has(path)) continue;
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
