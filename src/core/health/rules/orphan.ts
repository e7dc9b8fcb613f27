import type { HealthRule, RuleFinding } from '../rule';
import { unlinkedNotes } from '../unlinked-notes';
import type { KnownNote, VaultState } from '../vault-state';

/** Reports notes that nothing links to. */
export const orphan: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly KnownNote[]): RuleFinding[] {
  return unlinkedNotes(state, notes, { inIndex: false }).map((path) => ({
    severity: 'info',
    path,
    message: state.t.health.orphan,
    remedies: [{ kind: 'archive' }],
  }));
}
