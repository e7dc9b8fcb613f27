import { isMarkdown, parentOf } from '../../base/paths';
import type { ClassifiedNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { reasonToKeep } from './archivable';
import { isEntryPoint } from './unlinked-notes';

/** Reports notes that are missing from an index which lists nearly all others of their folder. */
export const notInIndex: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  const { health } = state.t;
  const findings: RuleFinding[] = [];
  for (const { note, kind } of state.index.complete ? notes : []) {
    const { path } = note;
    const index = kind ? undefined : state.habits.indexLacking(path);
    if (!index || !isMarkdown(path) || isEntryPoint(path) || reasonToKeep(state, path)) continue;
    findings.push({
      severity: 'info',
      path,
      subject: index,
      message: health.notInIndex(index),
      cause: health.causes.notInIndex(index, parentOf(path)),
      fixes: [{ kind: 'open', path: index }],
    });
  }
  return findings;
}
