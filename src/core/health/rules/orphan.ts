import type { ClassifiedNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { unlinkedNotes } from './unlinked-notes';

/** Reports notes that nothing links to. */
export const orphan: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  return unlinkedNotes(state, notes, { inIndex: false }).map((path) => ({
    severity: 'info',
    path,
    message: state.t.health.orphan,
    fixes: [{ kind: 'archive' }],
  }));
}
